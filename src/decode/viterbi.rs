//! The best path through a lattice, and the edges that come near it.

/// A step from one state to a later one.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub from: usize,
    pub to: usize,
    pub gain: f32,
}

/// The greatest gain of a path, and its edge next to the state that it is noted for.
type Best = Option<(f32, usize)>;

/// The paths of greatest gain from state 0 to each state, and from each state to the last.
pub(crate) struct BestPaths<'a> {
    edges: &'a [Edge],
    arriving: Vec<Best>,
    leaving: Vec<Best>,
}

impl<'a> BestPaths<'a> {
    /// An edge must come after all those that lead to its first state.
    pub fn new(edges: &'a [Edge], end: usize) -> Self {
        let extend = |best: &mut [Best], index: usize, origin: usize, near: usize, far: usize| {
            let so_far = if near == origin { Some(0.0) } else { best[near].map(|best| best.0) };
            if let Some(total) = so_far.map(|so_far| so_far + edges[index].gain)
                // Of two equal paths, that by the earlier edge is kept in either direction.
                && best[far].is_none_or(|best| total > best.0 || total == best.0 && index < best.1)
            {
                best[far] = Some((total, index));
            }
        };
        let (mut arriving, mut leaving) = (vec![None; end + 1], vec![None; end + 1]);
        for (index, edge) in edges.iter().enumerate() {
            extend(&mut arriving, index, 0, edge.from, edge.to);
        }
        for (index, edge) in edges.iter().enumerate().rev() {
            extend(&mut leaving, index, end, edge.to, edge.from);
        }
        Self { edges, arriving, leaving }
    }

    /// The edges of the best path from the first state to the last; empty if there is none.
    pub fn whole(&self) -> Vec<usize> {
        let mut path: Vec<usize> = self.before(self.arriving.len() - 1).collect();
        path.reverse();
        path
    }

    /// The edges of the best path to a state, the last first.
    pub fn before(&self, state: usize) -> impl Iterator<Item = usize> {
        let steps =
            std::iter::successors(self.arriving[state], |step| self.arriving[self.edges[step.1].from]);
        steps.map(|(_, edge)| edge)
    }

    /// The edges of the best path from a state on.
    pub fn after(&self, state: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.leaving[state], |step| self.leaving[self.edges[step.1].to])
            .map(|(_, edge)| edge)
    }

    /// The gain of the best whole path that takes an edge.
    pub fn gain_through(&self, edge: usize) -> Option<f32> {
        let Edge { from, to, gain } = self.edges[edge];
        let before = if from == 0 { 0.0 } else { self.arriving[from]?.0 };
        Some(before + gain + if to + 1 == self.leaving.len() { 0.0 } else { self.leaving[to]?.0 })
    }
}

/// Tells which edges are on a path within a margin of the best.
pub(crate) struct Bounds {
    /// For each state, the greatest gain up to it, and from it on.
    gains: Vec<(f32, f32)>,
    least: f32,
}

impl Bounds {
    /// The edges are in the order of their first states, and paths end in the last of the `states`.
    pub fn new(edges: &[Edge], states: usize, margin: f32) -> Self {
        let mut gains = vec![(f32::NEG_INFINITY, f32::NEG_INFINITY); states];
        gains[0].0 = 0.0;
        gains[states - 1].1 = 0.0;
        for edge in edges {
            gains[edge.to].0 = greater(gains[edge.to].0, gains[edge.from].0 + edge.gain);
        }
        for edge in edges.iter().rev() {
            gains[edge.from].1 = greater(gains[edge.from].1, edge.gain + gains[edge.to].1);
        }
        Self { least: gains[0].1 - margin, gains }
    }

    #[inline]
    pub fn admit(&self, edge: &Edge) -> bool {
        self.gains[edge.from].0 + edge.gain + self.gains[edge.to].1 > self.least
    }
}

/// One instruction, where `f32::max` must look for NaN, and in wasm is a call.
#[inline(always)]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a < b { b } else { a }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::decode::{sequences, test_scores};

    #[test]
    fn the_path_equals_brute_force() {
        for seed in 0..20 {
            let mut score = test_scores(seed);
            let pairs = (0..5).flat_map(|from| (from + 1..=5).map(move |to| (from, to)));
            let edges: Vec<Edge> = pairs.map(|(from, to)| Edge { from, to, gain: score() }).collect();
            let gain = |visits: Vec<usize>| {
                let states: Vec<usize> =
                    (0..=5).filter(|&state| state % 5 == 0 || visits[state - 1] == 1).collect();
                let on_path = |edge: &&Edge| states.windows(2).any(|pair| pair == [edge.from, edge.to]);
                edges.iter().filter(on_path).map(|edge| edge.gain).sum::<f32>()
            };
            let paths = BestPaths::new(&edges, 5);
            let found: f32 = paths.whole().iter().map(|&edge| edges[edge].gain).sum();
            assert_eq!(found, sequences(2, 4).map(gain).fold(f32::MIN, f32::max));

            let wanted = edges.iter().position(|edge| (edge.from, edge.to) == (2, 3)).unwrap();
            let through =
                sequences(2, 4).filter(|visits| visits[1..3] == [1, 1]).map(gain).fold(f32::MIN, f32::max);
            let found: f32 =
                paths.before(2).chain([wanted]).chain(paths.after(3)).map(|edge| edges[edge].gain).sum();
            assert!((found - through).abs() + (paths.gain_through(wanted).unwrap() - through).abs() < 1e-4);
        }
    }

    #[test]
    fn only_edges_near_the_best_path_are_admitted() {
        let edges = [(0, 1, -1.0), (0, 2, -9.0), (0, 3, -4.0), (1, 3, -1.0), (2, 3, 0.0)];
        let edges = edges.map(|(from, to, gain)| Edge { from, to, gain });
        let bounds = Bounds::new(&edges, 4, 3.0);
        assert_eq!(edges.map(|edge| bounds.admit(&edge)), [true, false, true, true, false]);
    }

    #[test]
    fn a_gap_leaves_no_path() {
        assert!(BestPaths::new(&[Edge { from: 1, to: 2, gain: 1.0 }], 2).whole().is_empty());
    }
}
