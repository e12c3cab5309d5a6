//! The best path through a lattice.

/// A step from one state to a later one.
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
    fn a_gap_leaves_no_path() {
        assert!(best_path(&[Edge { from: 1, to: 2, gain: 1.0 }], 2).is_empty());
    }
}
