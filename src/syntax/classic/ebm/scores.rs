//! The scores of all labelled arcs, the best tree that they give, and how the rules prune them.

use ndarray::Array2;

use crate::nn::{normalise, softmax};
use crate::syntax::classic::symbols::Symbols;
use crate::syntax::classic::{RELATIONS, rules};

/// The score of a pruned arc. It is finite, so that a reader may still pin one.
const PRUNED: f32 = -1e3;
/// How often the words take account of each other's arcs.
const ROUNDS: usize = 3;
/// How far a word trusts the others' arcs. Below 1, so that two words which have no other place may share one.
const TRUST: f32 = 0.9;

type Labelled = [f32; RELATIONS];

/// For each word, for the root and each word as its head, the score of each relation.
#[derive(Clone)]
pub struct Scores(pub Vec<Vec<Labelled>>);

impl Scores {
    pub(super) fn relation(&self, word: usize, head: usize) -> usize {
        let scores = &self.0[word][head];
        let better = |best: usize, next: usize| if scores[next] > scores[best] { next } else { best };
        if head == 0 { 0 } else { (2..RELATIONS).fold(1, better) }
    }

    /// `[words, words + 1]`, with `pool` making one score of those of an arc's relations.
    fn arcs(&self, pool: impl Fn(&mut [f32]) -> f32) -> Array2<f32> {
        Array2::from_shape_fn((self.0.len(), self.0.len() + 1), |(word, head)| {
            let mut scores = self.0[word][head];
            match head {
                0 => scores[0],
                _ if head == word + 1 => PRUNED,
                _ => pool(&mut scores[1..]),
            }
        })
    }

    /// Each arc's free energy with its sign turned, so that doubt about a relation does not count against a head.
    pub(super) fn pooled_arcs(&self) -> Array2<f32> {
        self.arcs(|scores| normalise(scores, |score| score))
    }

    /// Each word's head and relation in the best labelled tree, which is training's rival to the right one.
    #[cfg(any(test, feature = "training"))]
    pub fn best_tree(&self) -> Vec<(usize, usize)> {
        let arcs = self.arcs(|scores| scores.iter().copied().fold(f32::MIN, f32::max));
        let heads = crate::decode::spanning_tree::heads(arcs.view());
        heads.into_iter().enumerate().map(|(word, head)| (head, self.relation(word, head))).collect()
    }

    /// Takes out the arcs that case and agreement forbid, and those that no tree has.
    pub(super) fn prune(&mut self, words: &[Symbols]) {
        for (row, dependent) in self.0.iter_mut().zip(1..) {
            for (head, scores) in row.iter_mut().enumerate() {
                let is_allowed = |relation: usize| match (head, relation) {
                    (0, _) | (_, 0) => head == relation,
                    _ => head != dependent && rules::allow(&words[dependent], &words[head], relation),
                };
                (0..RELATIONS).filter(|&relation| !is_allowed(relation)).for_each(|at| scores[at] = PRUNED);
            }
        }
    }

    /// Weighs each arc by the chance that its head has another like it, which no score of a pair can know.
    /// The words take turns, since each one's chances depend on the others'.
    pub(super) fn weigh_siblings(&mut self) {
        let kinds: Vec<_> = (0..RELATIONS).filter_map(|at| Some((at, rules::siblings(at)?))).collect();
        // For each head and kind, the log of the chance that one word, or that every word, lacks that arc.
        let mut all_lack = Array2::<f32>::zeros((self.0.len() + 1, kinds.len()));
        let mut lacks = vec![all_lack.clone(); self.0.len()];
        for round in 0..=ROUNDS {
            for (scores, lacks) in self.0.iter_mut().zip(&mut lacks) {
                all_lack -= &*lacks;
                let mut weighed = scores.clone();
                for ((head, kind), &log_chance) in all_lack.indexed_iter().filter(|_| round > 0) {
                    let ((relation, [alone, together]), none) = (kinds[kind], libm::expf(log_chance));
                    let weight = alone * none + together * (1.0 - none).max(0.0);
                    weighed[head][relation] += libm::logf(weight.max(f32::MIN_POSITIVE));
                }
                if round == ROUNDS {
                    scores.clone_from(&weighed);
                }
                softmax(weighed.as_flattened_mut());
                for ((head, kind), lack) in lacks.indexed_iter_mut() {
                    *lack = libm::logf(1.0 - TRUST * weighed[head][kinds[kind].0]);
                }
                all_lack += &*lacks;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::decode::{is_tree, sequences, spanning_tree, test_scores};

    #[test]
    fn both_decoders_equal_brute_force() {
        for seed in 0..12 {
            let (words, mut score) = (1 + seed as usize % 3, test_scores(seed));
            let mut row = |_| (0..=words).map(|_| std::array::from_fn(|_| score())).collect();
            let scores = Scores((0..words).map(&mut row).collect());
            let total = |heads: &[usize], relations: &[usize]| {
                let fits =
                    heads.iter().zip(relations).all(|(&head, &relation)| (head == 0) == (relation == 0));
                fits.then(|| (0..words).map(|word| scores.0[word][heads[word]][relations[word]]).sum::<f32>())
            };
            let labellings = |heads: &[usize]| -> Vec<f32> {
                sequences(RELATIONS, words as u32).filter_map(|relations| total(heads, &relations)).collect()
            };
            let trees = || sequences(words + 1, words as u32).filter(|heads| is_tree(heads));

            let best = trees().flat_map(|heads| labellings(&heads)).fold(f32::MIN, f32::max);
            let (heads, relations): (Vec<_>, Vec<_>) = scores.best_tree().into_iter().unzip();
            assert!(is_tree(&heads));
            assert!((total(&heads, &relations).unwrap() - best).abs() < 1e-4);

            let mass = |heads: &[usize]| labellings(heads).into_iter().map(f32::exp).sum::<f32>();
            let likeliest = trees().max_by(|a, b| mass(a).total_cmp(&mass(b)));
            assert_eq!(Some(spanning_tree::heads(scores.pooled_arcs().view())), likeliest);
        }
    }

    fn relation(name: &str) -> usize {
        crate::karaka::RELATIONS.iter().position(|&known| known == name).unwrap()
    }

    /// The best tree before and after the siblings are weighed, for two words and a root.
    fn trees(arcs: &[(usize, usize, usize, f32)]) -> [Vec<(usize, usize)>; 2] {
        let mut scores = Scores(vec![vec![[PRUNED; RELATIONS]; 4]; 3]);
        scores.0[2][0][0] = 0.0;
        arcs.iter().for_each(|&(word, head, relation, score)| scores.0[word][head][relation] = score);
        let before = scores.best_tree();
        scores.weigh_siblings();
        [before, scores.best_tree()]
    }

    #[test]
    fn of_two_agents_the_one_with_another_place_gives_way() {
        let (agent, qualifier) = (relation("kartā"), relation("viśeṣaṇam"));
        let [before, after] = trees(&[(0, 3, agent, 5.0), (0, 2, qualifier, 4.0), (1, 3, agent, 3.0)]);
        assert_eq!(before, [(3, agent), (3, agent), (0, 0)]);
        assert_eq!(after, [(2, qualifier), (3, agent), (0, 0)]);
    }

    #[test]
    fn a_conjunct_draws_in_a_second() {
        let (conjunct, qualifier) = (relation("samuccitam"), relation("viśeṣaṇam"));
        let [before, after] = trees(&[(0, 3, conjunct, 3.7), (0, 2, qualifier, 4.0), (1, 3, conjunct, 3.0)]);
        assert_eq!(before, [(2, qualifier), (3, conjunct), (0, 0)]);
        assert_eq!(after, [(3, conjunct), (3, conjunct), (0, 0)]);
    }
}
