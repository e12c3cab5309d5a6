//! A sentence with all that a format needs to write it, so that a text need not be whole to be written.

use crate::{Aside, AsideKind, Line, Sentence, Word};

/// Some of a text's lines.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    /// The index of the first in the whole text.
    pub first: usize,
    pub lines: &'a [Line],
}

impl<'a> Lines<'a> {
    pub fn get(self, index: usize) -> Option<&'a Line> {
        self.lines.get(index.checked_sub(self.first)?)
    }
}

pub(super) struct Excerpt<'a> {
    pub source: &'a str,
    /// At least those from the word before to the word after.
    pub lines: Lines<'a>,
    /// The asides since the start of the sentence before.
    pub asides: &'a [Aside],
    pub sentence: &'a Sentence,
    /// The sentence's place in the text, from 1.
    pub number: usize,
    pub before: Option<&'a Word>,
    pub after: Option<&'a Word>,
}

/// The titles, notes and translations among `asides`.
pub(super) fn notes<'a>(source: &'a str, asides: &'a [Aside]) -> impl Iterator<Item = &'a str> {
    let foreign = asides.iter().filter(|aside| aside.kind == AsideKind::Foreign);
    foreign.filter_map(|aside| source.get(aside.span.start..aside.span.end))
}
