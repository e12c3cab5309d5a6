//! Cuts and joins blocks of lines into blocks of sentences, keeping their rows and comments.

use std::collections::HashMap;

use super::block::{Block, Id, Row, comment_parts};

/// A row, and the index of the block that it came from.
type Moved = (usize, Row);

/// `ends` says of each word in turn whether a sentence ends with it.
pub(super) fn regroup(lines: Vec<Block>, ends: impl IntoIterator<Item = bool>) -> Vec<Block> {
    let mut ends = ends.into_iter();
    let mut groups: Vec<(Vec<String>, Vec<Moved>)> = Vec::new();
    let mut ended = true;
    for (origin, Block { mut comments, rows, .. }) in lines.into_iter().enumerate() {
        let mut covered = 0;
        for row in rows {
            // Marks stay with the sentence before them, and CoNLL-U cannot cut a multiword token.
            let starts_token = match row.id {
                Id::Range(_, last) => std::mem::replace(&mut covered, last) < last,
                Id::Word(id) => row.is_word() && id > covered,
                Id::Empty(..) => false,
            };
            if groups.is_empty() || (ended && starts_token) {
                groups.push(Default::default());
                ended = false;
            }
            ended |= row.is_word() && ends.next().unwrap_or(false);
            if let Some((kept, moved)) = groups.last_mut() {
                kept.append(&mut comments);
                moved.push((origin, row));
            }
        }
    }
    let block = |(comments, moved)| Block { comments: rename(comments), rows: renumber(moved), line: 0 };
    groups.into_iter().map(block).collect()
}

/// A line's id and text are not the sentence's, so they are kept under other names.
fn rename(comments: Vec<String>) -> Vec<String> {
    let mut in_paragraph = false;
    let renamed = |comment: String| match comment_parts(&comment) {
        ("sent_id", id) => line_comment("id", id),
        ("text", text) => line_comment("text", text),
        // UD allows a sentence only one.
        (key, id) if key.starts_with("newpar") && std::mem::replace(&mut in_paragraph, true) => {
            line_comment(key, id)
        }
        _ => comment,
    };
    comments.into_iter().map(renamed).collect()
}

fn line_comment(key: &str, value: &str) -> String {
    if value.is_empty() { format!("# line_{key}") } else { format!("# line_{key} = {value}") }
}

/// Numbers the rows from 1. An arc whose head went to another sentence is left without a head.
fn renumber(moved: Vec<Moved>) -> Vec<Row> {
    let (mut words, mut elided) = (0, 0);
    let mut new_ids = HashMap::new();
    for (origin, row) in &moved {
        let id = match row.id {
            Id::Range(first, last) => Id::Range(words + 1, words + 1 + last - first),
            Id::Word(_) => {
                (words, elided) = (words + 1, 0);
                Id::Word(words)
            }
            Id::Empty(..) => {
                elided += 1;
                Id::Empty(words, elided)
            }
        };
        new_ids.insert((*origin, row.id), id);
    }
    let renumbered = |(origin, mut row): Moved| {
        let new_id = |id| if id == Id::Word(0) { Some(id) } else { new_ids.get(&(origin, id)).copied() };
        row.id = new_id(row.id).unwrap_or(row.id);
        row.head = match row.head.map(Id::Word).and_then(new_id) {
            Some(Id::Word(head)) => Some(head),
            _ => None,
        };
        let enhanced = row.deps.split_terminator('|').filter_map(|arc| {
            let (head, relation) = arc.split_once(':')?;
            Some(format!("{}:{relation}", new_id(Id::parse(head)?)?))
        });
        row.deps = enhanced.collect::<Vec<_>>().join("|");
        row
    };
    moved.into_iter().map(renumbered).collect()
}
