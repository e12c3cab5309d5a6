//! Arc-eager transitions, scored by a perceptron and searched with a beam.
//!
//! An arc joins the stack's top and the buffer's first word. A word takes a head on its left as soon as
//! it is read, and stays on the stack for its own dependents. The root comes last, as a verb mostly does,
//! and takes each word that is left without a head.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use serde::{Deserialize, Serialize};

use super::RELATIONS;
use super::sparse::Keys;
use super::symbols::{Features, Symbols, prospects};
use super::transition::{Action, State, distance};
use crate::nn::normalise;
use crate::sort::sort_by;
use crate::syntax::graph::{LEAST_OTHER_HEAD, MOST_OTHER_HEADS};
use crate::syntax::{Link, Node, Parse};

pub const BEAM: usize = 16;
/// Turns the last beam's scores into probabilities.
const TEMPERATURE: f32 = 700.0;
/// About how often a head is right when the whole beam has it: the beam forgets its early doubts.
const CERTAINTY: f32 = 0.84;
/// A feature has a weight for each action, and one for each movement, which all its relations share.
pub const COLUMNS: usize = Action::COUNT + 4;

pub fn columns(action: Action) -> [usize; 2] {
    [action.index(), Action::COUNT + action.movement()]
}

pub fn actions(state: &State) -> Vec<Action> {
    let top = state.stacked(0);
    let has_head = state.slots[top].arc.is_some();
    if state.buffered(0) == 0 {
        return vec![if has_head { Action::Reduce } else { Action::Left(0) }];
    }
    let mut actions = Vec::with_capacity(Action::COUNT);
    actions.push(Action::Shift);
    if top != 0 {
        actions.extend((1..RELATIONS).map(Action::Right));
        if has_head { actions.push(Action::Reduce) } else { actions.extend((1..RELATIONS).map(Action::Left)) }
    }
    actions
}

pub fn apply(state: &mut State, action: Action) {
    let (top, first) = (state.stacked(0), state.buffered(0));
    match action {
        Action::Left(relation) => state.attach(top, first, relation),
        Action::Right(relation) => state.attach(first, top, relation),
        Action::Shift | Action::Reduce => {}
    }
    match action {
        Action::Shift | Action::Right(_) => state.shift(),
        Action::Reduce | Action::Left(_) => drop(state.stack.pop()),
    }
}

pub struct Sentence {
    words: Vec<Symbols>,
    prospects: Vec<u64>,
}

impl Sentence {
    pub fn new(nodes: &[Node]) -> Self {
        let words = Symbols::of_sentence(nodes);
        Self { prospects: prospects(&words), words }
    }

    pub fn features(&self, state: &State) -> Vec<u32> {
        let (top, first) = (state.stacked(0), state.buffered(0));
        let [s0, s1] = [0, 1].map(|depth| &self.words[state.stacked(depth)]);
        let [b0, b1, b2] = [0, 1, 2].map(|ahead| &self.words[state.buffered(ahead)]);
        let (stacked, buffered) = (&state.slots[top], &state.slots[first]);
        let (agreement, distance) = (s0.agreement(b0), distance(top, first));
        let mut features = Features::new();

        for word in [s0, s1, b0, b1, b2] {
            [word.form, word.lemma, word.kind, word.class].into_iter().for_each(|view| features.add([view]));
        }
        for (at, word, other) in [(top, s0, b0), (first, b0, s0)] {
            features.add([word.grammar()]);
            features.add([word.shape, word.class]);
            features.add([word.shape, agreement]);
            features.add([word.lemma, agreement]);
            features.add([word.form, other.class]);
            features.add([word.lemma, other.class]);
            features.add([word.grammar(), other.class]);
            features.add([word.kind, other.role]);
            features.add([word.role, distance]);
            features.add([word.role, self.prospects[at]]);
            features.add([word.role, other.class, self.prospects[at]]);
        }
        features.add([s0.lemma, b0.lemma]);
        features.add([s0.role, b0.role]);
        features.add([s0.kind, b0.kind, agreement]);
        features.add([s0.class, b0.class, agreement]);
        features.add([s0.class, b0.class, distance]);
        features.add([agreement, distance]);
        features.add([agreement, self.prospects[first]]);
        features.add([b0.role, b1.role]);
        features.add([b0.class, b1.class, b2.class]);
        features.add([s0.class, b0.class, b1.role]);
        features.add([s1.class, s0.class, b0.role]);
        features.add([s1.role, s0.role]);
        features.add([agreement, s0.agreement(b1), b0.agreement(b1)]);
        features.add([agreement, s1.agreement(b0), s1.agreement(s0)]);
        features.add([b0.class, state.stack.len().min(4) as u64, state.relation(top).min(1)]);

        let head = stacked.arc.map_or(0, |arc| arc.0);
        features.add([state.relation(top), state.relation(head)]);
        features.add([state.relation(top), b0.role]);
        features.add([self.words[head].class, s0.class, b0.class]);
        // Which relations a word already has says more than where they stand, when order is free.
        for (side, word, other) in
            [(&stacked.left, s0, b0), (&stacked.right, s0, b0), (&buffered.left, b0, s0)]
        {
            let [outer, inner] = side.outermost;
            features.add([self.words[outer].role, word.class]);
            features.add([state.relation(outer), state.relation(inner)]);
            features.add([state.relation(outer), word.class, other.class]);
            features.add([self.words[outer].agreement(other), agreement]);
            features.add([side.count.min(4).into(), word.role]);
            features.add([side.frame.into(), word.role]);
            features.add([side.frame.into(), other.class]);
        }
        features.add([buffered.left.frame.into(), b0.lemma]);
        for (word, other) in [(s0, b0), (b0, s0)] {
            features.add([word.tagged, other.class]);
            features.add([word.ending]);
        }
        features.add([s0.substance, b0.substance, agreement]);
        features.0
    }
}

#[derive(Clone)]
pub struct Path {
    pub state: State,
    pub actions: Vec<Action>,
    pub score: i64,
}

impl Path {
    pub fn start(words: usize) -> Self {
        Self { state: State::new(words), actions: Vec::new(), score: 0 }
    }
}

/// The `width` best paths that are one action longer, the best first. `weigh` adds a feature's weights.
pub fn advance(
    beam: &[Path],
    width: usize,
    sentence: &Sentence,
    weigh: impl Fn(u32, &mut [i64; COLUMNS]),
) -> Vec<Path> {
    let mut candidates = Vec::with_capacity(beam.len() * Action::COUNT);
    for path in beam {
        let mut weights = [0; COLUMNS];
        sentence.features(&path.state).into_iter().for_each(|feature| weigh(feature, &mut weights));
        for action in actions(&path.state) {
            let score = path.score + columns(action).iter().map(|&column| weights[column]).sum::<i64>();
            candidates.push((score, path, action));
        }
    }
    let mut ranked: BinaryHeap<_> =
        candidates.iter().enumerate().map(|(place, &(score, ..))| (score, Reverse(place))).collect();
    let extend = |(score, Reverse(place)): (i64, Reverse<usize>)| {
        let (_, path, action) = candidates[place];
        let mut state = path.state.clone();
        apply(&mut state, action);
        Path { state, actions: [&path.actions[..], &[action]].concat(), score }
    };
    std::iter::from_fn(|| ranked.pop()).take(width).map(extend).collect()
}

#[derive(Serialize, Deserialize)]
pub struct Body {
    pub features: Keys,
    /// For each feature, the columns in which it has a weight.
    pub weights: Vec<Vec<(u8, i16)>>,
}

pub struct Yap(HashMap<u32, Vec<(u8, i16)>>);

impl Yap {
    pub fn load(Body { features, weights }: Body) -> Option<Self> {
        weights.iter().flatten().all(|&(column, _)| usize::from(column) < COLUMNS).then_some(())?;
        features.with(weights.into_iter()).map(Self)
    }
}

impl Parse for Yap {
    fn parse(&self, nodes: &[Node], _: &[Option<usize>]) -> Vec<Vec<Link>> {
        let weigh = |feature, sums: &mut [i64; COLUMNS]| {
            for &(column, weight) in self.0.get(&feature).into_iter().flatten() {
                sums[usize::from(column)] += i64::from(weight);
            }
        };
        let (sentence, start) = (Sentence::new(nodes), vec![Path::start(nodes.len())]);
        let beam = (0..2 * nodes.len()).fold(start, |beam, _| advance(&beam, BEAM, &sentence, weigh));
        let mut shares: Vec<(&Path, f32)> =
            beam.iter().map(|path| (path, (path.score - beam[0].score) as f32 / TEMPERATURE)).collect();
        normalise(&mut shares, |path| &mut path.1);

        let mut links = vec![Vec::<Link>::new(); nodes.len()];
        for (path, share) in shares {
            for (links, (head, relation)) in links.iter_mut().zip(path.state.arcs()) {
                match links.iter_mut().find(|link| link.head == head) {
                    Some(link) => link.confidence += CERTAINTY * share,
                    None => links.push(Link { head, relation, confidence: CERTAINTY * share }),
                }
            }
        }
        for links in &mut links {
            let chosen = links[0].head;
            links.retain(|link| link.head == chosen || link.confidence >= LEAST_OTHER_HEAD);
            sort_by(&mut links[1..], |a, b| b.confidence.total_cmp(&a.confidence));
            links.truncate(1 + MOST_OTHER_HEADS);
        }
        links
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::{bucket, mix};

    fn best_score(state: &State, sentence: &Sentence, weight: &impl Fn(u32, usize) -> i64) -> i64 {
        if state.is_final() {
            return 0;
        }
        let features = sentence.features(state);
        let total = |action| {
            let mut next = state.clone();
            apply(&mut next, action);
            let weights = features.iter().flat_map(|&feature| columns(action).map(|at| weight(feature, at)));
            weights.sum::<i64>() + best_score(&next, sentence, weight)
        };
        actions(state).into_iter().map(total).max().unwrap()
    }

    #[test]
    fn a_wide_beam_equals_brute_force_and_a_narrow_one_keeps_its_best() {
        for (words, seed) in [(1, 0), (2, 1), (2, 2), (3, 3), (3, 4)] {
            let weight = |feature: u32, column: usize| {
                bucket(mix(mix(seed, feature.into()), column as u64), 201) as i64 - 100
            };
            let weigh = |feature, sums: &mut [i64; COLUMNS]| {
                sums.iter_mut().enumerate().for_each(|(column, sum)| *sum += weight(feature, column));
            };
            let sentence = Sentence::new(&vec![Node::default(); words]);
            let mut beam = vec![Path::start(words)];
            for _ in 0..2 * words {
                let narrow = advance(&beam, 5, &sentence, weigh);
                beam = advance(&beam, usize::MAX, &sentence, weigh);
                assert_eq!(narrow.len(), beam.len().min(5));
                assert!(narrow.iter().zip(&beam).all(|(narrow, wide)| narrow.actions == wide.actions));
            }
            assert!(beam.iter().all(|path| path.state.is_final()));
            assert_eq!(beam[0].score, best_score(&State::new(words), &sentence, &weight));
        }
    }
}
