//! Which transitions lead to a known tree.

use anvaya::internals::classic::transition::{Action, State};

use crate::karaka::Tree;

/// A tree without crossing arcs, as transitions build. Words count from 1, and index 0 is unused.
pub struct Gold {
    pub heads: Vec<usize>,
    pub relations: Vec<usize>,
}

impl Gold {
    /// Lifts each arc that crosses another to its head's head, the shortest first.
    pub fn new(tree: &Tree) -> Self {
        let from_one = |values: &[usize]| [&[0], values].concat();
        let mut gold = Self { heads: from_one(&tree.heads), relations: from_one(&tree.relations) };
        while let Some(word) = (1..gold.heads.len())
            .filter(|&word| gold.spans_a_stranger(word))
            .min_by_key(|&word| word.abs_diff(gold.heads[word]))
        {
            gold.heads[word] = gold.heads[gold.heads[word]];
        }
        gold
    }

    /// Whether a word between this one and its head does not descend from that head.
    fn spans_a_stranger(&self, word: usize) -> bool {
        let head = self.heads[word];
        let descends = |between: usize| {
            let ancestors = std::iter::successors(Some(between), |&word| Some(self.heads[word]));
            ancestors.take(self.heads.len()).any(|ancestor| ancestor == head)
        };
        head != 0 && !(word.min(head) + 1..word.max(head)).all(descends)
    }

    /// The static oracle of arc-eager transitions: the next action, from a state without mistakes.
    pub fn eager_action(&self, state: &State) -> Action {
        let (top, first) = (state.stacked(0), state.buffered(0));
        let is_done = || (state.next..self.heads.len()).all(|word| self.heads[word] != top);
        if top == 0 {
            Action::Shift
        } else if self.heads[top] == first {
            Action::Left(self.relations[top])
        } else if first != 0 && self.heads[first] == top {
            Action::Right(self.relations[first])
        } else if state.slots[top].arc.is_some() && is_done() {
            Action::Reduce
        } else {
            Action::Shift
        }
    }

    /// The dynamic oracle of arc-hybrid transitions: how many more heads an action puts out of reach.
    pub fn hybrid_cost(&self, state: &State, action: Action) -> usize {
        let (top, below, first) = (state.stacked(0), state.stacked(1), state.next);
        let orphans = || (first..self.heads.len()).filter(|&word| self.heads[word] == top).count();
        match action {
            Action::Left(_) => orphans() + usize::from(self.heads[top] == below || self.heads[top] > first),
            Action::Right(_) => orphans() + usize::from(self.heads[top] >= first),
            Action::Shift | Action::Reduce => {
                let head = self.heads[first];
                let is_buried = head != top && (head == 0 || state.stack.contains(&head));
                state.stack.iter().filter(|&&word| self.heads[word] == first).count() + usize::from(is_buried)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use anvaya::internals::Node;
    use anvaya::internals::classic::{l2s, yap};

    use super::*;

    /// Every tree of so many words, by brute force.
    fn trees(words: usize) -> impl Iterator<Item = Tree> {
        let digits =
            move |number: usize| (0..words as u32).map(move |at| number / (words + 1).pow(at) % (words + 1));
        (0..(words + 1).pow(words as u32)).filter_map(move |number| {
            let heads: Vec<usize> = digits(number).collect();
            let top = |word: usize| (0..words).fold(word, |at, _| if at == 0 { 0 } else { heads[at - 1] });
            let is_tree =
                (1..=words).all(|word| top(word) == 0) && heads.iter().filter(|&&at| at == 0).count() == 1;
            let relations = heads.iter().map(|&head| head.min(1)).collect();
            is_tree.then(|| Tree { nodes: vec![Node::default(); words], heads, relations })
        })
    }

    fn crosses(heads: &[usize]) -> bool {
        let spans = || (1..).zip(heads).map(|(word, &head)| (head.min(word), head.max(word)));
        spans().any(|one| spans().any(|other| one.0 < other.0 && other.0 < one.1 && one.1 < other.1))
    }

    fn one_of_each_movement(mut actions: Vec<Action>) -> Vec<Action> {
        actions.dedup_by_key(|action| action.movement());
        actions
    }

    fn heads(state: &State) -> Vec<usize> {
        state.arcs().map(|arc| arc.0).collect()
    }

    #[test]
    fn lifting_changes_just_the_trees_whose_arcs_cross() {
        for tree in (1..=5).flat_map(trees) {
            let lifted = &Gold::new(&tree).heads[1..];
            assert!(!crosses(lifted));
            assert_eq!(lifted != tree.heads, crosses(&tree.heads));
        }
    }

    #[test]
    fn the_static_oracle_builds_every_projective_tree() {
        for tree in (1..=5).flat_map(trees).filter(|tree| !crosses(&tree.heads)) {
            let (gold, mut state) = (Gold::new(&tree), State::new(tree.heads.len()));
            while !state.is_final() {
                let action = gold.eager_action(&state);
                assert!(yap::actions(&state).contains(&action));
                yap::apply(&mut state, action);
            }
            assert!(state.arcs().eq(tree.heads.into_iter().zip(tree.relations)));
        }
    }

    /// The fewest wrong heads of any way on from `state`, checking the oracle all along each.
    fn least_loss(
        state: &State,
        sentence: &l2s::Sentence,
        gold: &Gold,
        ends: &mut BTreeSet<Vec<usize>>,
    ) -> usize {
        if state.is_final() {
            ends.insert(heads(state));
            return heads(state).iter().zip(&gold.heads[1..]).filter(|(found, right)| found != right).count();
        }
        let loss = |action| {
            let mut next = state.clone();
            l2s::apply(&mut next, action);
            (action, least_loss(&next, sentence, gold, ends))
        };
        let losses: Vec<_> = one_of_each_movement(sentence.actions(state)).into_iter().map(loss).collect();
        let least = losses.iter().map(|loss| loss.1).min().unwrap();
        for (action, loss) in losses {
            assert_eq!(gold.hybrid_cost(state, action), loss - least, "{action:?} for {:?}", gold.heads);
        }
        least
    }

    #[test]
    fn the_dynamic_oracle_equals_brute_force_in_every_state() {
        for words in 1..=5 {
            let projective: Vec<Tree> = trees(words).filter(|tree| !crosses(&tree.heads)).collect();
            let mut ends = BTreeSet::new();
            for tree in &projective {
                let sentence = l2s::Sentence::new(&tree.nodes, false);
                assert_eq!(least_loss(&State::new(words), &sentence, &Gold::new(tree), &mut ends), 0);
            }
            assert_eq!(ends, projective.into_iter().map(|tree| tree.heads).collect());
        }
    }
}
