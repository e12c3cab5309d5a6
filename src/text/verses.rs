//! Supplies the daṇḍas that a text leaves out, and gives each line its verse's citation.
//!
//! A verse has four quarters (*pāda*), of 8 syllables in a śloka and 11 in a triṣṭubh. Its first half ends
//! in `|` and its second in `||`. Without these marks, the ids, the line breaks and the count of syllables
//! show where they belong: four lines of 8 are one verse, and four lines of 16 are two.

use super::label::Id;
use super::rows::{Row, space_after};
use crate::doc::Danda;
use crate::sound::SPACE;
use crate::stream::{MAX_LINE_LETTERS, Phrase};

pub(super) fn is_half_verse(syllables: usize) -> bool {
    matches!(syllables, 16 | 22..=24 | 28)
}

/// Whether two lines of these lengths are the quarters of one half. The epic allows a syllable too many.
pub(super) fn are_quarters(first: usize, second: usize) -> bool {
    matches!((first, second), (8, 8 | 9) | (9, 8) | (11..=13, 11..=13))
        || first == second && matches!(first, 14 | 15 | 17 | 19 | 21)
}

pub(super) fn phrases(mut rows: Vec<Row>) -> Vec<Phrase> {
    imply_dandas(&mut rows);
    let cites = cites(&rows);
    let mut phrases: Vec<Phrase> = Vec::new();
    let mut letters = Vec::new();
    let last = rows.len().saturating_sub(1);
    for (at, (row, cite)) in rows.into_iter().zip(cites).enumerate() {
        match letters.last() {
            Some(&letter) => letters.extend([space_after(letter)].into_iter().chain(row.letters)),
            None => letters = row.letters,
        }
        if row.danda.is_some() || at == last {
            let (letters, cite) = (std::mem::take(&mut letters), cite.map(str::to_owned));
            cut(Phrase { letters, danda: row.danda, danda_span: row.danda_span, cite }, &mut phrases);
        }
    }
    phrases
}

fn imply_dandas(rows: &mut [Row]) {
    let marked = rows.iter().any(|row| row.danda_span.is_some() && !row.speaker);
    let mut start = 0;
    for end in 0..rows.len() {
        let id = rows[start].id.filter(|id| id.is_structured() || !marked);
        let next = rows.get(end + 1);
        let new_verse =
            |next: Id| (next.is_structured() || !marked) && id.is_none_or(|id| id.verse != next.verse);
        let breaks = |next: &Row| {
            next.speaker
                || next.id.is_some_and(new_verse)
                || next.after_gap && id.is_none() && is_whole_verse(&rows[start..=end])
        };
        if rows[end].danda.is_none() && !next.is_none_or(breaks) {
            continue;
        }
        let more_follows = next.is_some();
        let unfinished = id.is_some_and(|id| rows[end].danda.is_none() && resumes(id, &rows[end..]));
        let stretch = &mut rows[start..=end];
        let lengths: Vec<usize> = stretch.iter().map(Row::syllables).collect();
        let metrical = is_metrical(stretch, &lengths);
        if id.is_some() || metrical || !marked && stretch.len() > 1 {
            let lettered =
                stretch.iter().all(|row| row.id.is_some_and(|id| !id.starred && !id.part.is_empty()));
            divide(stretch, &lengths, metrical, !lettered);
        } else if more_follows {
            stretch[end - start].danda.get_or_insert(Danda::Double);
        }
        if unfinished {
            rows[end].danda = Some(Danda::Single);
        }
        start = end + 1;
    }
}

fn is_whole_verse(rows: &[Row]) -> bool {
    let all = |syllables: usize| rows.iter().all(|row| row.syllables() == syllables);
    match rows.len() {
        2 => all(16) || all(22),
        4 => all(8) || all(11),
        _ => false,
    }
}

/// Whether the verse of `rows[0]` has a further line: after a starred passage, or not in this paste.
fn resumes(id: Id, rows: &[Row]) -> bool {
    if id.starred {
        return false;
    }
    let mut later = rows[1..].iter().filter(|row| !row.id.is_some_and(|id| id.starred));
    match later.next() {
        Some(next) => next.id.is_some_and(|next| next.verse == id.verse),
        None => rows[0].id.is_some_and(|id| id.part == "a"),
    }
}

/// Whether rows that only line breaks part are lines of verse, not a paragraph wrapped to fit a page.
pub(super) fn is_metrical(rows: &[Row], lengths: &[usize]) -> bool {
    let last = &rows[rows.len() - 1];
    let fits = |&at: &usize| {
        let partner = lengths.get(at ^ 1).is_some_and(|&other| are_quarters(lengths[at], other));
        is_half_verse(lengths[at]) || partner || matches!(lengths[at], 8 | 11)
    };
    rows.len() > 1
        && (rows.len() > 2 || last.danda != Some(Danda::Single) || are_quarters(lengths[0], lengths[1]))
        && last.ends_line
        && (0..rows.len()).filter(fits).count() * 4 >= rows.len() * 3
}

/// Ends each half of a verse with a daṇḍa. With `alternate` the rows may be several verses.
fn divide(rows: &mut [Row], lengths: &[usize], metrical: bool, alternate: bool) {
    // Among ślokas, two lines of 15 or 17 are faulty halves and not the quarters of a long metre.
    let longest_quarter = if lengths.contains(&16) { 13 } else { usize::MAX };
    let mut halves = Vec::new();
    let mut at = 0;
    while at < rows.len() {
        let paired = |&next: &usize| lengths[at] <= longest_quarter && are_quarters(lengths[at], next);
        at += usize::from(metrical && lengths.get(at + 1).is_some_and(paired));
        halves.push(at);
        at += 1;
        // A gap after every line says nothing, so one half alone does not end a verse.
        if rows.get(at).is_none_or(|next| alternate && next.after_gap && halves.len() > 1) {
            for (place, &row) in halves.iter().enumerate() {
                // Of an odd number of halves, the last three make one verse.
                let left = halves.len() - 1 - place;
                let ends_verse = left == 0 || alternate && place % 2 == 1 && left > 1;
                rows[row].danda.get_or_insert(if ends_verse { Danda::Double } else { Danda::Single });
            }
            halves.clear();
        }
    }
}

/// Each row's own id or number, or else that of another row of its verse.
fn cites<'a>(rows: &[Row<'a>]) -> Vec<Option<&'a str>> {
    let mut cites = Vec::with_capacity(rows.len());
    for verse in rows.split_inclusive(|row| row.danda == Some(Danda::Double)) {
        let closing = verse.iter().rev().find_map(|row| row.number);
        let mut opening = verse.iter().find_map(|row| row.id);
        for row in verse {
            // A list's number does not reach into the next paragraph.
            let lapses = |id: &Id| id.is_bare_number() && row.after_gap && !std::ptr::eq(row, &verse[0]);
            opening = row.id.or(opening.filter(|id| !lapses(id)));
            let id = opening.filter(|id| id.is_structured() || closing.is_none()).map(|id| id.verse);
            cites.push(id.or(row.number).or(closing));
        }
    }
    cites
}

/// Adds a phrase, in parts if it is overlong.
fn cut(mut phrase: Phrase, phrases: &mut Vec<Phrase>) {
    let mut rest = &phrase.letters[..];
    while rest.len() > MAX_LINE_LETTERS {
        let space = rest[..=MAX_LINE_LETTERS].iter().rposition(|letter| letter.sound == SPACE);
        let (end, next) = space.map_or((MAX_LINE_LETTERS, MAX_LINE_LETTERS), |space| (space, space + 1));
        phrases.push(Phrase {
            letters: rest[..end].to_vec(),
            danda: None,
            danda_span: None,
            cite: phrase.cite.clone(),
        });
        rest = &rest[next..];
    }
    if rest.len() < phrase.letters.len() {
        phrase.letters = rest.to_vec();
    }
    phrases.push(phrase);
}
