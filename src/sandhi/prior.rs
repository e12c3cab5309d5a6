//! Roughly the log of a word's share of the corpus.

use super::lattice::Origin;
use crate::lexicon::Entry;

const HALF_OCTAVE: f32 = std::f32::consts::LN_2 / 2.0;

/// For a form of this level.
#[inline]
pub(super) fn seen(level: u8) -> f32 {
    -16.0 + HALF_OCTAVE * f32::from(level)
}

/// For a form that the corpus lacks, of a stem of this level.
#[inline]
pub(super) fn unseen(stem_level: u8) -> f32 {
    -18.0 + 0.4 * HALF_OCTAVE * f32::from(stem_level)
}

/// Known words cost about this much a letter. Any less, and one unknown word would hide several.
#[inline]
pub(super) fn unknown(length: usize) -> f32 {
    -9.0 - 1.6 * length as f32
}

#[inline]
pub(super) fn of(origin: Origin, entry: &Entry, length: usize) -> f32 {
    match (origin, entry.frequency.all) {
        (Origin::Guess(_), _) => unknown(length),
        (_, 0) => unseen(entry.stem_frequency.all),
        (_, level) => seen(level),
    }
}
