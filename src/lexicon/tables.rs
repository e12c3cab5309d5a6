//! The lexicon as it is stored: columns of small numbers, which compress well and are read in one pass.

use serde::{Deserialize, Serialize};

use crate::sound::Sound;
use crate::tag::Tag;

/// In [`Tables::key_sounds`], a byte from here up ends a key.
pub const KEY_END: u8 = 128;

/// A *key* is the spelling of a stem, of a lemma, or of both. Keys are in alphabetical order, stems in
/// the order of their keys, and forms in the order of their stems.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tables {
    pub endings: Vec<Ending>,
    /// The ids of each paradigm's endings, the commonest first.
    pub common_endings: Vec<u16>,
    /// The commonest first.
    pub kinds: Vec<StemKind>,
    /// Each pair of levels that a form has, the commonest first.
    pub frequencies: Vec<Frequency>,
    /// In the order of their ids, lemmas fall into alphabetical runs, one for each level. These are their lengths.
    pub lemma_runs: Vec<u32>,
    /// For each lemma, alphabetically: four times its run, counted from the last, plus its commonest
    /// gender as a noun (0 if it is none).
    pub lemmas: Column,
    /// For each key, how many sounds it takes off the end of the key before...
    pub key_drops: Column,
    /// ...and those that it adds. Then [`KEY_END`], plus twice its number of stems, plus 1 if it is a lemma.
    #[serde(with = "serde_bytes")]
    pub key_sounds: Vec<u8>,
    /// For each stem, how many lemmas lie from its key to its lemma, as a [`zigzag`].
    pub stem_lemmas: Column,
    /// For each stem, an index into `kinds`.
    pub stem_kinds: Column,
    /// For each stem, how many of its forms the corpus has.
    pub stem_forms: Column,
    /// For each such form, how many of its paradigm's `common_endings` it skips since the form before.
    pub form_gaps: Column,
    /// For each such form, an index into `frequencies`.
    pub form_frequencies: Column,
    /// Sorted by suffix from its last sound backwards, and within one suffix the likeliest first.
    pub guesses: Vec<Guess>,
}

/// Numbers as postcard writes them, which stay so until they are read.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Column(#[serde(with = "serde_bytes")] Vec<u8>);

impl Column {
    #[cfg(any(test, feature = "training"))]
    pub fn push(&mut self, number: usize) {
        let bytes = std::mem::take(&mut self.0);
        self.0 = postcard::to_extend(&number, bytes).expect("a vector has room");
    }

    /// At least as many as its numbers, and hardly more.
    pub(super) fn bytes(&self) -> usize {
        self.0.len()
    }

    pub(super) fn numbers(&self) -> Numbers<'_> {
        Numbers(&self.0)
    }
}

pub(super) struct Numbers<'a>(&'a [u8]);

impl Numbers<'_> {
    #[inline(always)]
    pub fn take(&mut self) -> Option<usize> {
        let (number, rest) = match self.0 {
            [small @ ..128, rest @ ..] => (u32::from(*small), rest),
            bytes => postcard::take_from_bytes(bytes).ok()?,
        };
        self.0 = rest;
        Some(number as usize)
    }

    pub fn is_spent(&self) -> bool {
        self.0.is_empty()
    }
}

/// The distance between two places as a natural number: 0, -1, 1, -2 give 0, 1, 2, 3.
#[cfg(any(test, feature = "training"))]
pub fn zigzag(from: usize, to: usize) -> usize {
    if to < from { 2 * (from - to) - 1 } else { 2 * (to - from) }
}

/// The place that lies a [`zigzag`] away.
#[inline(always)]
pub(super) fn follow_zigzag(from: usize, zigzag: usize) -> usize {
    from.wrapping_add((zigzag >> 1) ^ (zigzag & 1).wrapping_neg())
}

/// How often something occurs, as a [`level`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Frequency {
    pub all: u8,
    pub epic: u8,
}

/// One cell of a paradigm. A paradigm's endings are stored together.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ending {
    /// The id of its paradigm's first ending.
    pub paradigm: u16,
    #[serde(with = "serde_bytes")]
    pub sounds: Vec<Sound>,
    /// The grammar that it adds to its stem's.
    pub tag: Tag,
}

/// How a stem inflects, and the grammar that all its forms share.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct StemKind {
    pub paradigm: u16,
    pub tag: Tag,
}

/// What a rare word that ends in `suffix` tends to be.
#[derive(Clone, Serialize, Deserialize)]
pub struct Guess {
    #[serde(with = "serde_bytes")]
    pub suffix: Vec<Sound>,
    pub tag: Tag,
    /// The lemma is the form less this many sounds, plus `append`.
    pub strip: u8,
    #[serde(with = "serde_bytes")]
    pub append: Vec<Sound>,
    /// How many rare words bear it out.
    pub level: u8,
}

/// A count on a scale of half octaves: 0, 1, 2, 3, 4 give 0, 1, 3, 4, 5.
#[inline(always)]
pub fn level(count: u64) -> u8 {
    (u64::BITS - count.min(u32::MAX.into()).pow(2).leading_zeros()) as u8
}

/// About the least count of a level.
pub(super) fn count(level: u8) -> u64 {
    level.checked_sub(1).map_or(0, |log| ((1u64 << log.min(62)) - 1).isqrt() + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_survives_being_counted_again() {
        assert_eq!([0, 1, 2, 3, 4].map(level), [0, 1, 3, 4, 5]);
        assert!((0..5000).map(level).all(|seen| level(count(seen)) == seen));
    }

    #[test]
    fn a_column_gives_back_its_distances() {
        let places = [300, 299, 301, 0, 364, 90_000];
        let mut column = Column::default();
        places.iter().for_each(|&place| column.push(zigzag(300, place)));
        let mut numbers = column.numbers();
        assert_eq!(places.map(|_| follow_zigzag(300, numbers.take().unwrap())), places);
        assert!(numbers.is_spent() && numbers.take().is_none());
    }
}
