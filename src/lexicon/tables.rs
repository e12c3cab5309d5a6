//! The lexicon as it is stored: column by column, which compresses well.

use serde::{Deserialize, Serialize};

use crate::sound::Sound;
use crate::tag::Tag;

#[derive(Default, Serialize, Deserialize)]
pub struct Tables {
    /// SLP1, one a line, the most frequent first. A lemma's id is its line.
    pub lemmas: String,
    /// For each lemma, its commonest gender as a noun; 0 if it is not a noun.
    #[serde(with = "serde_bytes")]
    pub genders: Vec<u8>,
    pub endings: Vec<Ending>,
    pub kinds: Vec<StemKind>,
    /// A finite-state map from each stem's spelling to its rank among the spellings.
    #[serde(with = "serde_bytes")]
    pub spellings: Vec<u8>,
    /// For each spelling, how many stems have it.
    pub stems_per_spelling: Vec<u32>,
    pub stem_lemmas: Vec<u32>,
    pub stem_kinds: Vec<u16>,
    /// For each stem, how many of its forms the corpus has.
    pub forms_per_stem: Vec<u32>,
    /// Each such form's ending, counted from the first ending of its stem's paradigm.
    pub form_endings: Vec<u16>,
    #[serde(with = "serde_bytes")]
    pub form_levels: Vec<u8>,
    #[serde(with = "serde_bytes")]
    pub form_epic_levels: Vec<u8>,
    /// Sorted by suffix, and within one suffix the likeliest first.
    pub guesses: Vec<Guess>,
}

/// One cell of a paradigm. A paradigm's endings are stored together.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ending {
    /// The id of its paradigm's first ending.
    pub paradigm: u16,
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
    pub suffix: Vec<Sound>,
    pub tag: Tag,
    /// The lemma is the form less this many sounds, plus `append`.
    pub strip: u8,
    pub append: Vec<Sound>,
    /// How many rare words bear it out.
    pub level: u8,
}

/// A count on a scale of half octaves: 0, 1, 2, 3, 4 give 0, 1, 3, 4, 5.
pub fn level(count: u64) -> u8 {
    (u128::from(count).pow(2).checked_ilog2()).map_or(0, |log| log as u8 + 1)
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
}
