//! How strongly a word is tied to its neighbours on each side. A sentence tends to end where the ties
//! to the left are strong and those to the right weak.

use serde::{Deserialize, Serialize};

/// The farthest neighbour that counts.
pub const LINK_REACH: usize = 5;
const LEVELS: f32 = 127.0;

/// For each word, its links to the left and to the right, each divided by its length and summed.
/// `strength` is given the earlier word first.
pub fn link_sums(words: usize, strength: impl Fn(usize, usize) -> f32) -> Vec<[f32; 2]> {
    let mut sums = vec![[0.0; 2]; words];
    for first in 0..words {
        for second in first + 1..words.min(first + LINK_REACH + 1) {
            let weighted = strength(first, second) / (second - first) as f32;
            sums[first][1] += weighted;
            sums[second][0] += weighted;
        }
    }
    sums
}

/// The normalised pointwise mutual information (PMI) of lemmas that often stand near each other.
#[derive(Default, Serialize, Deserialize)]
pub struct Associations {
    /// For each lemma, its partners of no smaller id, in order.
    partners: Vec<Vec<(u16, i8)>>,
}

impl Associations {
    /// From pairs in order, the smaller id first, each with a strength between -1 and 1.
    #[cfg(any(test, feature = "training"))]
    pub fn new(pairs: impl IntoIterator<Item = (u16, u16, f32)>) -> Self {
        let mut partners = Vec::new();
        for (first, second, strength) in pairs {
            partners.resize(usize::from(first) + 1, Vec::new());
            partners[usize::from(first)].push((second, (strength * LEVELS).round() as i8));
        }
        Self { partners }
    }

    fn strength(&self, a: u16, b: u16) -> Option<f32> {
        let partners = self.partners.get(usize::from(a.min(b)))?;
        let found = partners.binary_search_by_key(&a.max(b), |partner| partner.0).ok()?;
        Some(f32::from(partners[found].1) / LEVELS)
    }

    pub fn links(&self, lemmas: &[u16]) -> Vec<[f32; 2]> {
        link_sums(lemmas.len(), |first, second| self.strength(lemmas[first], lemmas[second]).unwrap_or(0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_weakens_with_distance_and_ends_at_five_words() {
        let links = Associations::new([(1, 2, 1.0), (1, 4, -1.0)]).links(&[2, 9, 1, 9, 9, 9, 9, 4, 2]);
        assert_eq!(
            [links[0], links[2], links[7], links[8]],
            [[0.0, 0.5], [0.5, -0.2], [-0.2, 0.0], [0.0; 2]]
        );
    }
}
