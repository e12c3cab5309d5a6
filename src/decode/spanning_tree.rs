//! The Chu-Liu-Edmonds algorithm: the best dependency tree, crossing arcs allowed, as verse needs.
//!
//! Each word takes its best head. A cycle among those choices is contracted into one node, which
//! then chooses as a word would; undoing the contractions breaks each cycle where its choice enters.

use ndarray::{Array2, ArrayView2};

/// Taken off every arc to the root, so that the best tree has as few of them as it can: one.
const ROOT_COST: f64 = 1e9;

/// An arc between two of the sentence's own words, with its score in the contracted graph.
#[derive(Clone, Copy)]
struct Arc {
    score: f64,
    dependent: usize,
    head: usize,
}

fn best(arcs: impl Iterator<Item = Arc>) -> Arc {
    let none = Arc { score: f64::NEG_INFINITY, dependent: 0, head: 0 };
    arcs.fold(none, |best, arc| if arc.score > best.score { arc } else { best })
}

/// Each word's head, from scores `[words, words + 1]`. Heads count from 1, and 0 is the root.
pub(crate) fn heads(scores: ArrayView2<f32>) -> Vec<usize> {
    forest(scores, ROOT_COST)
}

/// As [`heads`], but with any number of roots, each at `root_cost`.
pub(crate) fn forest(scores: ArrayView2<f32>, root_cost: f64) -> Vec<usize> {
    let size = scores.ncols();
    let mut arcs = Array2::from_shape_fn((size, size), |(dependent, head)| {
        let score = dependent.checked_sub(1).map_or(0.0, |word| f64::from(scores[[word, head]]));
        Arc { score: if head == 0 { score - root_cost } else { score }, dependent, head }
    });
    // A contracted cycle is a new node, which takes over the row and column of one of its members.
    let mut slot_of_word: Vec<usize> = (0..size).collect();
    let mut node_in_slot = slot_of_word.clone();
    let mut cycle_of_node: Vec<Option<usize>> = vec![None; size];
    let mut chosen: Vec<Arc> = vec![arcs[[0, 0]]; size];
    let mut rooted = vec![false; size];
    rooted[0] = true;

    for word in 1..size {
        let mut path = vec![slot_of_word[word]];
        while let Some(&slot) = path.last().filter(|&&slot| !rooted[slot]) {
            let others = (0..size).filter(|&other| other != slot && slot_of_word[other] == other);
            let arc = best(others.map(|other| arcs[[slot, other]]));
            chosen[node_in_slot[slot]] = arc;
            let Some(start) = path.iter().position(|&earlier| earlier == slot_of_word[arc.head]) else {
                path.push(slot_of_word[arc.head]);
                continue;
            };
            let cycle = path.split_off(start);
            for other in 0..size {
                let replacing = |&member: &usize| {
                    let arc = arcs[[member, other]];
                    Arc { score: arc.score - chosen[node_in_slot[member]].score, ..arc }
                };
                let entering = best(cycle.iter().map(replacing));
                let leaving = best(cycle.iter().map(|&member| arcs[[other, member]]));
                (arcs[[slot, other]], arcs[[other, slot]]) = (entering, leaving);
            }
            cycle.iter().for_each(|&member| cycle_of_node[node_in_slot[member]] = Some(chosen.len()));
            slot_of_word.iter_mut().filter(|known| cycle.contains(known)).for_each(|known| *known = slot);
            node_in_slot[slot] = chosen.len();
            chosen.push(arc);
            cycle_of_node.push(None);
            path.push(slot);
        }
        path.iter().for_each(|&slot| rooted[slot] = true);
    }

    for cycle in (size..chosen.len()).rev() {
        let mut enclosing = std::iter::successors(Some(chosen[cycle].dependent), |&node| cycle_of_node[node]);
        if let Some(member) = enclosing.find(|&node| cycle_of_node[node] == Some(cycle)) {
            chosen[member] = chosen[cycle];
        }
    }
    chosen[1..size].iter().map(|arc| arc.head).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::decode::{is_tree, sequences, test_scores};

    #[test]
    fn the_tree_equals_brute_force() {
        for seed in 0..150 {
            let (words, mut score) = (1 + seed as usize % 5, test_scores(seed));
            let scores = Array2::from_shape_fn((words, words + 1), |_| score());
            let total = |heads: &[usize]| {
                heads.iter().enumerate().map(|(word, &head)| scores[[word, head]]).sum::<f32>()
            };
            let trees = sequences(words + 1, words as u32).filter(|heads| is_tree(heads));
            let found = heads(scores.view());
            assert!(is_tree(&found));
            assert!((total(&found) - trees.map(|heads| total(&heads)).fold(f32::MIN, f32::max)).abs() < 1e-4);
        }
    }

    #[test]
    fn ties_still_give_a_tree() {
        assert!(is_tree(&heads(Array2::zeros((40, 41)).view())));
    }
}
