//! Reads a CoNLL-U file into blocks, or says which line is wrong and why.

use super::Conllu;
use super::block::{BLANK, Block, Id, Row, comment_parts};
use crate::normal::nfc;
use crate::{Error, check_length};

/// A document's id is copied into the ids of its sentences and words.
const MAX_ID_BYTES: usize = 1000;

pub(super) fn blocks(text: &str) -> Result<Vec<Block>, Error> {
    check_length(text.len())?;
    let text = nfc(&text.replace("\r\n", "\n").replace('\r', "\n"));
    let mut blocks = Vec::new();
    let mut block = Block::default();
    let mut words = 0;
    // The chained blank line ends a last block that lacks its own.
    for (line, number) in text.lines().chain([""]).zip(1..) {
        let malformed = |problem| Error::Conllu { line: number, problem };
        // On any line, since files that were joined end to end have a byte-order mark in the middle.
        let line = line.trim_start_matches(['\u{feff}', ' ']);
        let comment = line.starts_with('#');
        if (comment || line.trim().is_empty()) && !block.rows.is_empty() {
            check_references(&block, words)?;
            block.rows.shrink_to_fit();
            blocks.push(std::mem::take(&mut block));
            words = 0;
        }
        if comment {
            check_comment(line).map_err(malformed)?;
            block.comments.push(line.trim_end().to_owned());
        } else if !line.trim().is_empty() {
            let row = row(line).map_err(malformed)?;
            check_order(row.id, words).map_err(malformed)?;
            words += usize::from(matches!(row.id, Id::Word(_)));
            if block.rows.is_empty() {
                block.line = number;
            }
            block.rows.push(row);
        }
    }
    match blocks.last_mut() {
        // CoNLL-U has no place for comments after the last sentence, so they join that sentence's.
        Some(last) => last.comments.append(&mut block.comments),
        None => return Err(Error::Empty),
    }
    Ok(blocks)
}

fn check_comment(line: &str) -> Result<(), String> {
    match comment_parts(line) {
        ("newdoc id", id) if id.len() > MAX_ID_BYTES => {
            Err(format!("the document's id has {} bytes, but the limit is {MAX_ID_BYTES}", id.len()))
        }
        _ => Ok(()),
    }
}

fn row(line: &str) -> Result<Row, String> {
    let mut columns: Vec<&str> = line.split('\t').map(str::trim).collect();
    while columns.len() > 10 && columns.last() == Some(&"") {
        columns.pop();
    }
    let columns = <[&str; 10]>::try_from(columns).map_err(|columns| match columns.len() {
        1 => "a CoNLL-U row has 10 columns separated by tabs, but this line has no tab".to_owned(),
        found => format!("a CoNLL-U row has 10 columns separated by tabs, but this one has {found}"),
    })?;
    let [id, form, lemma, upos, xpos, feats, head, relation, deps, misc] =
        columns.map(|column| if column == BLANK { String::new() } else { column.to_owned() });
    let id = Id::parse(&id)
        .ok_or_else(|| format!("the ID is {:?}, but must be like 3, 3-4 or 3.1", columns[0]))?;
    let head = (!head.is_empty())
        .then(|| head.parse().map_err(|_| format!("the HEAD is {head:?}, but must be a word's ID, 0 or _")))
        .transpose()?;
    if let Some(feature) = feats.split_terminator('|').find(|feature| !feature.contains('=')) {
        return Err(format!("FEATS has {feature:?}, but a feature is written like Case=Nom"));
    }
    let misc = misc.split('|').map(str::trim).filter(|entry| !entry.is_empty()).map(String::from).collect();
    Ok(Row { id, form, lemma, upos, xpos, feats, head, relation, deps, misc })
}

/// Checks a row's ID against the number of words before it.
fn check_order(id: Id, words: usize) -> Result<(), String> {
    let next = words + 1;
    match id {
        Id::Word(word) if word == next => Ok(()),
        Id::Range(first, last) if first == next && last >= first => Ok(()),
        Id::Empty(word, _) if word == words => Ok(()),
        Id::Word(1) => Err("the IDs start again at 1: put a blank line between sentences".to_owned()),
        _ => Err(format!("the ID is {id}, but word {next} comes next")),
    }
}

fn check_references(block: &Block, words: usize) -> Result<(), Error> {
    const LIMIT: usize = Conllu::MAX_SENTENCE_WORDS;
    let mut covered = 0;
    for (row, line) in block.rows.iter().zip(block.line..) {
        let beyond = |what: String| format!("{what}, but the sentence ends after word {words}");
        let problem = match (row.id, row.head) {
            (Id::Range(_, last), _) if last > words => beyond(format!("the range is {}", row.id)),
            (_, Some(head)) if head > words => beyond(format!("the HEAD is {head}")),
            _ if words == 0 => format!("the ID is {}, but the sentence has no words", row.id),
            (Id::Range(first, _), _) if first <= covered => {
                format!("the range is {}, but the one before it reaches to {covered}", row.id)
            }
            (Id::Range(first, last), _) if last - first >= LIMIT => {
                format!("the range has {} words, but the limit is {LIMIT}", last - first + 1)
            }
            (Id::Range(_, last), _) => {
                covered = last;
                continue;
            }
            _ => continue,
        };
        return Err(Error::Conllu { line, problem });
    }
    Ok(())
}

/// The models would silently take `noun` for a part of speech that they do not know.
pub(super) fn check_tags(block: &Block) -> Result<(), Error> {
    let is_misspelt =
        |row: &Row| row.is_word() && !row.upos.bytes().all(|letter| letter.is_ascii_uppercase());
    let Some(at) = block.rows.iter().position(is_misspelt) else { return Ok(()) };
    let problem = format!("the UPOS is {:?}, but must be a tag like NOUN, or _", block.rows[at].upos);
    Err(Error::Conllu { line: block.line + at, problem })
}
