//! How much more often than by chance two words stand close together in the corpus.
//!
//! *vanam* often comes just before a form of *gam*, and an ablative before a form of *bhī*. That tells
//! of a link between them in any sentence, wherever they stand in it.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::sparse::Keys;
use super::symbols::{Symbols, key};

/// The views that are counted together: of an earlier word, and of a later one.
pub const PAIRINGS: [(usize, usize); 9] =
    [(0, 0), (1, 1), (2, 2), (0, 3), (3, 0), (1, 3), (3, 1), (1, 4), (4, 1)];

/// The pairings of two lemmas, of two tags, and of a lemma with a role.
pub(super) const TELLING: [usize; 4] = [1, 2, 5, 6];

/// A word's form, lemma, tag and role, and whether it agrees with the other word.
#[inline]
pub fn views(word: &Symbols, other: &Symbols) -> [u64; 5] {
    [word.form, word.lemma, word.grammar(), word.role, word.agrees_with(other).into()]
}

pub fn pair_key(pairing: usize, earlier: u64, later: u64) -> u32 {
    key(pairing, [earlier, later])
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Table {
    pub pairs: Keys,
    /// Each pair's pointwise mutual information, as a step from 1.
    #[serde(with = "serde_bytes")]
    pub levels: Vec<u8>,
}

pub struct Cooccurrence(HashMap<u32, u8>);

impl Cooccurrence {
    pub fn load(Table { pairs, levels }: Table) -> Option<Self> {
        pairs.with(levels.into_iter()).map(Self)
    }

    /// For each pairing, the level of one word before another; 0 if the corpus seldom has that.
    pub(super) fn levels(&self, earlier: &Symbols, later: &Symbols) -> [u64; PAIRINGS.len()] {
        let (earlier, later) = (views(earlier, later), views(later, earlier));
        std::array::from_fn(|pairing| {
            let key = pair_key(pairing, earlier[PAIRINGS[pairing].0], later[PAIRINGS[pairing].1]);
            self.0.get(&key).map_or(0, |&level| level.into())
        })
    }
}
