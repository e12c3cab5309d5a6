//! Sets aside the titles that are themselves Sanskrit, such as *atha dvitīyo 'dhyāyaḥ*, "Chapter two".
//!
//! They have no daṇḍa, so they would otherwise run into the first verse.

use super::outline::{ends_with, spells};
use super::rows::Row;
use super::verses::{are_quarters, is_half_verse};
use crate::doc::{Aside, AsideKind, Danda};

const MAX_WORDS: usize = 5;

/// What works and their parts are called.
const HEADINGS: &str = "dhyāya sarga parva kāṇḍa skandha śloka gītā stotra sūkta ṣṭaka paniṣad paniṣat purāṇa \
    mahābhārata rāmāyaṇa paṭala prakaraṇa pariccheda";

pub(super) fn set_aside<'a>(text: &str, rows: Vec<Row<'a>>, asides: &mut Vec<Aside>) -> Vec<Row<'a>> {
    // From the end, since what follows a title shows that it is one.
    let mut kept: Vec<Row> = Vec::with_capacity(rows.len());
    let mut rows = rows;
    while let Some(mut row) = rows.pop() {
        let after_verse =
            rows.last().is_none_or(|last| row.after_gap || last.danda.is_some() || is_heading(last));
        let line = row.line.filter(|_| row.ends_line && !row.speaker && after_verse && row.id.is_none());
        let Some(line) = line.filter(|_| row.words().nth(MAX_WORDS).is_none()) else {
            kept.push(row);
            continue;
        };
        let next = kept.last();
        let in_verse = is_half_verse(row.syllables())
            || next.is_some_and(|next| !next.after_gap && are_quarters(row.syllables(), next.syllables()));
        let framed = text[line.start..].starts_with(['|', '/', '।', '॥']);
        let has_name = is_heading(&row) || has_english_heading(&text[line.start..line.end]);
        let named = has_name && (row.danda_span.is_none() || framed) && !(rows.is_empty() && next.is_none());
        let apart = || {
            row.danda.is_none()
                && rows.last().is_none_or(|last| row.after_gap && last.danda == Some(Danda::Double))
                && next.is_some_and(|next| starts_verse(&row, next))
        };
        if in_verse || !(named || apart()) {
            kept.push(row);
        } else if is_blessing(&row) {
            row.danda = Some(Danda::Double);
            kept.push(row);
        } else {
            asides.push(Aside { span: line, kind: AsideKind::Foreign });
            if let Some(next) = kept.last_mut() {
                next.after_gap = true;
            }
        }
    }
    kept.reverse();
    kept
}

fn is_heading(row: &Row) -> bool {
    let Some(word) = row.words().next_back() else { return false };
    let stem = match word {
        [stem @ .., last] if matches!(last.sound, b'H' | b'M' | b'm') => stem,
        _ => word,
    };
    HEADINGS.split_whitespace().any(|heading| ends_with(stem, heading))
}

/// In *Bhagavadgītā, chapter 12* the Sanskrit outweighs the English.
fn has_english_heading(line: &str) -> bool {
    let is_heading =
        |word: &str| ["book", "canto", "chapter"].iter().any(|each| word.eq_ignore_ascii_case(each));
    line.split(|c: char| !c.is_alphabetic()).any(is_heading)
}

/// Whether `next` is whole without the short `row` before it.
fn starts_verse(row: &Row, next: &Row) -> bool {
    let completes = matches!(row.syllables() + next.syllables(), 16 | 22);
    let whole = matches!(next.syllables(), 16 | 22) && next.ends_line;
    next.speaker
        || !completes && whole && (next.after_gap || next.danda.is_some() && row.words().nth(2).is_none())
}

/// *oṃ* and *śrīgaṇeśāya namaḥ* stand where a title does, but are sentences.
fn is_blessing(row: &Row) -> bool {
    row.words().any(|word| spells(word, "oṃ") || ends_with(word, "namaḥ") || spells(word, "namo"))
}
