//! Groups words into tokens, the runs of letters that are written without a break.
//!
//! *pāṇḍavāś caiva* is two tokens and three words, since sandhi fused *ca* and *eva*. The one word
//! *kaś cit* is one token in spite of its space.

use std::ops::Range;

use super::excerpt::{Excerpt, Lines};
use crate::{Line, Word};

pub(super) struct Token<'a> {
    /// Indices into the sentence's words.
    pub words: Range<usize>,
    /// Its letters, with sandhi.
    pub written: &'a str,
    /// The line that it is the last token of.
    pub ends: Option<&'a Line>,
}

/// The tokens of a sentence. Where a sentence ends inside a written token, each side gets its own letters.
pub(super) fn tokens<'a>(&Excerpt { lines, sentence, after, .. }: &Excerpt<'a>) -> Vec<Token<'a>> {
    let words = &sentence.words;
    let mut start = 0;
    let token = |run: &[Word]| {
        let range = start..start + run.len();
        start = range.end;
        let next = words.get(range.end).or(after);
        let line = run[0].line;
        Token {
            words: range,
            written: written(lines, run),
            ends: lines.get(line).filter(|_| next.is_none_or(|next| next.line != line)),
        }
    };
    words.chunk_by(|left, right| joined(lines, left, right)).map(token).collect()
}

/// The letters of a run of words of one line.
pub(super) fn written<'a>(lines: Lines<'a>, run: &[Word]) -> &'a str {
    let (Some(first), Some(last)) = (run.first(), run.last()) else { return "" };
    line_text(lines, first).get(first.letters.start..last.letters.end).unwrap_or_default().trim()
}

/// Whether sandhi made one letter of the end of `left` and the start of `right`.
pub(super) fn fused(lines: Lines, left: &Word, right: &Word) -> bool {
    let shared = line_text(lines, left).get(right.letters.start..left.letters.end);
    left.line == right.line && shared.is_some_and(|shared| !shared.is_empty() && !shared.contains(' '))
}

/// Whether `right` follows `left` without a space.
pub(super) fn joined(lines: Lines, left: &Word, right: &Word) -> bool {
    let text = line_text(lines, left);
    let seam = left.letters.end;
    let touch = seam == right.letters.start
        && text
            .split_at_checked(seam)
            .is_some_and(|(head, tail)| !head.ends_with(' ') && !tail.starts_with(' '));
    left.line == right.line && (touch || fused(lines, left, right))
}

fn line_text<'a>(lines: Lines<'a>, word: &Word) -> &'a str {
    lines.get(word.line).map_or("", |line| &line.text)
}
