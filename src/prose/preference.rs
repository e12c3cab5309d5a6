//! Weighs, for each pair of units, the evidence on which comes first in prose.
//!
//! The weights were tuned on chapters 3 to 6 of the Gītā. Only sums and products are used, so that every
//! platform gives the same order.

use ndarray::Array2;

use super::rank;
use super::unit::Unit;

/// The verse's own order is right for four pairs in five.
const VERSE_ORDER: f32 = 0.5;
const COMMA_BETWEEN: f32 = 1.5;
const ENDINGS: f32 = 0.3;
const AGREEMENT: f32 = 0.7;
/// Ranks closer than this leave the order free.
const FREE_GAP: f32 = 0.5;
const WIDEST_GAP: f32 = 3.0;
/// No one pair may outweigh many others.
const STRONGEST: f32 = 2.0;

/// `[units, units]`: how much better it is for the row to come before the column than after it.
pub(super) fn preferences(units: &[Unit]) -> Array2<f32> {
    let by_tree: Vec<_> = (0..units.len()).map(|unit| rank::by_tree(units, unit)).collect();
    let by_ending: Vec<_> = units.iter().map(rank::by_ending).collect();
    let mut above_first = vec![None; units.len()];
    let mut preferences = Array2::zeros((units.len(), units.len()));
    for (a, first) in units.iter().enumerate() {
        above_first.fill(None);
        climb(units, &by_tree, a).for_each(|(ancestor, branch)| above_first[ancestor] = Some(branch));
        let mut comma_between = false;
        for (b, second) in units.iter().enumerate().skip(a + 1) {
            comma_between |= units[b - 1].ends_clause;
            let mut weight = VERSE_ORDER;
            let fork = climb(units, &by_tree, b)
                .find_map(|(ancestor, branch)| Some((above_first[ancestor]?, branch)));
            if let Some((left, right)) = fork {
                weight += gap(left.rank, right.rank) * left.confidence * right.confidence;
            }
            if comma_between {
                weight += COMMA_BETWEEN;
            } else {
                weight += ENDINGS * gap(by_ending[a], by_ending[b]);
                // A root that agrees is the predicate, not an attribute.
                if first.agreement[0].is_some()
                    && first.agreement == second.agreement
                    && first.head.and(second.head).is_some()
                {
                    weight += AGREEMENT * (rank::in_agreement(second) - rank::in_agreement(first));
                }
            }
            preferences[[a, b]] = weight.clamp(-STRONGEST, STRONGEST);
            preferences[[b, a]] = -preferences[[a, b]];
        }
    }
    preferences
}

/// The way from a unit up to one of its ancestors.
#[derive(Clone, Copy)]
struct Branch {
    /// The rank of the ancestor's dependent on that way; 0 if the unit is the ancestor itself.
    rank: Option<f32>,
    /// The probability that every arc on the way is right.
    confidence: f32,
}

/// A unit and its ancestors, the nearest first.
fn climb(units: &[Unit], ranks: &[Option<f32>], from: usize) -> impl Iterator<Item = (usize, Branch)> {
    let start = (from, Branch { rank: Some(0.0), confidence: 1.0 });
    std::iter::successors(Some(start), |&(unit, Branch { confidence, .. })| {
        Some((
            units[unit].head?,
            Branch { rank: ranks[unit], confidence: confidence * units[unit].confidence },
        ))
    })
}

/// Positive if the first rank is clearly the earlier.
fn gap(first: Option<f32>, second: Option<f32>) -> f32 {
    let Some(gap) = first.zip(second).map(|(first, second)| second - first) else { return 0.0 };
    (gap.abs() - FREE_GAP).clamp(0.0, WIDEST_GAP).copysign(gap)
}
