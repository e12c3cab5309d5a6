//! The one canonical stream that the models see: sounds, spaces and daṇḍas, each tied to the source.

use crate::doc::{Aside, Danda, Notice, Span};
use crate::script::Scheme;
use crate::sound::{Sound, Sounds};

/// The most letters in a [`Phrase`]; a longer one is cut, at a space if it has one.
pub(crate) const MAX_LINE_LETTERS: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Letter {
    pub sound: Sound,
    /// Other sounds that the spelling could stand for, as *ā* for the *a* of text without diacritics.
    /// *ṛ* here on an *r* means that this letter and the next (*ri*, *ru*) may be that one vowel.
    pub others: Sounds,
    /// Letters that one character spells, such as Devanagari *ka*, share its span.
    pub span: Span,
}

/// The letters of one [`Line`](crate::Line): at least one, with single spaces and none at either end.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Phrase {
    pub letters: Vec<Letter>,
    pub danda: Option<Danda>,
    pub danda_span: Option<Span>,
    pub cite: Option<String>,
}

/// A source, sorted into Sanskrit and the rest.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Stream {
    pub phrases: Vec<Phrase>,
    pub asides: Vec<Aside>,
    pub schemes: Vec<Scheme>,
    pub notices: Vec<Notice>,
}
