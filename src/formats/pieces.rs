//! A sentence as it is printed: its letters with sandhi, our marks, and the source's daṇḍas and verse ids.
//!
//! A mark cannot go inside a fused letter, so there the words are written apart: a comma after
//! *gacchāmi* in *gacchāmīti* gives *gacchāmi, iti*.

use std::ops::Range;

use super::excerpt::Excerpt;
use super::tokens::{fused, tokens, written};
use crate::{Danda, Punctuation, Sentence, Word};

pub(super) enum Piece<'a> {
    /// Some of the sentence's words, in IAST.
    Letters(Range<usize>, String),
    /// The mark that we add after the letters before it.
    Mark(&'static str),
    Danda(Danda),
    /// The id of the verse that has just ended.
    Cite(&'a str),
    LineEnd,
}

pub(super) fn pieces<'a>(excerpt: &Excerpt<'a>) -> Vec<Piece<'a>> {
    let &Excerpt { lines, sentence: Sentence { words, .. }, before, after, .. } = excerpt;
    let is_fused = |left: Option<&Word>, right: Option<&Word>| {
        left.zip(right).is_some_and(|(left, right)| fused(lines, left, right))
    };
    let mut pieces = Vec::new();
    for token in tokens(excerpt) {
        let mut start = token.words.start;
        for run in words[token.words.clone()].split_inclusive(|word| word.punctuation.is_some()) {
            let end = start + run.len();
            let previous = start.checked_sub(1).map_or(before, |index| words.get(index));
            let cut = is_fused(previous, run.first()) || is_fused(run.last(), words.get(end).or(after));
            let letters = if cut { apart(run) } else { written(lines, run).to_owned() };
            pieces.push(Piece::Letters(start..end, letters));
            pieces.extend(words[end - 1].punctuation.map(|mark| match mark {
                Punctuation::Comma => Piece::Mark(","),
                Punctuation::FullStop => Piece::Mark("."),
            }));
            start = end;
        }
        if let Some(line) = token.ends {
            pieces.extend(line.danda_span.and(line.danda).map(Piece::Danda));
            let next = lines.get(words[token.words.start].line + 1);
            let cite = line.cite.as_deref().filter(|_| next.is_none_or(|next| next.cite != line.cite));
            pieces.extend(cite.map(Piece::Cite));
            pieces.push(Piece::LineEnd);
        }
    }
    pieces
}

/// Words without sandhi, a compound's members joined by hyphens.
fn apart(words: &[Word]) -> String {
    let spelt =
        words.iter().flat_map(|word| [word.analysis.form.as_str(), if word.is_member() { "-" } else { " " }]);
    spelt.collect::<String>().trim_end().to_owned()
}
