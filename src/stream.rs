//! The one canonical stream that the models see: sounds, spaces and daṇḍas, each tied to the source.

use std::cmp::Reverse;

use crate::doc::{Aside, Danda, Notice, Span};
use crate::script::Scheme;
use crate::sort::sort_by_key;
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
    pub schemes: SchemeTally,
    pub notices: Vec<Notice>,
}

/// How many letters each scheme has.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct SchemeTally([usize; Scheme::ALL.len()]);

impl SchemeTally {
    pub fn add(&mut self, scheme: Scheme, letters: usize) {
        self.0[scheme as usize] += letters;
    }

    pub fn merge(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += other);
    }

    /// The schemes that have any, the commonest first.
    pub fn ranked(&self) -> Vec<Scheme> {
        let letters = |scheme: &Scheme| self.0[*scheme as usize];
        let mut schemes: Vec<Scheme> =
            Scheme::ALL.iter().copied().filter(|scheme| letters(scheme) > 0).collect();
        sort_by_key(&mut schemes, |scheme| Reverse(letters(scheme)));
        schemes
    }
}
