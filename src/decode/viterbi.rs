//! The best path through a lattice, and the edges that come near it.

/// A step from one state to a later one.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub from: usize,
    pub to: usize,
    pub gain: f32,
}

/// The edges of the path of greatest gain from state 0 to `end`; empty if there is none.
/// An edge must come after all those that lead to its first state.
pub(crate) fn best_path(edges: &[Edge], end: usize) -> Vec<usize> {
    let mut best: Vec<Option<(f32, usize)>> = vec![None; end + 1];
    for (index, edge) in edges.iter().enumerate() {
        let before = if edge.from == 0 { Some(0.0) } else { best[edge.from].map(|best| best.0) };
        if let Some(total) = before.map(|before| before + edge.gain)
            && best[edge.to].is_none_or(|best| total > best.0)
        {
            best[edge.to] = Some((total, index));
        }
    }
    let steps = std::iter::successors(best[end], |&(_, edge)| best[edges[edge].from]);
    let mut path: Vec<usize> = steps.map(|(_, edge)| edge).collect();
    path.reverse();
    path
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
            let found: f32 = best_path(&edges, 5).iter().map(|&edge| edges[edge].gain).sum();
            assert_eq!(found, sequences(2, 4).map(gain).fold(f32::MIN, f32::max));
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
        assert!(best_path(&[Edge { from: 1, to: 2, gain: 1.0 }], 2).is_empty());
    }
}
