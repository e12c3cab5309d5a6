//! Arc-hybrid transitions, chosen one at a time by a small network that has learned to search.
//!
//! An arc pops the stack's top, under either the buffer's first word or the word below it. The root
//! lies below the stack, and takes the last word that is left.

use super::sparse::{Layers, Network};
use super::symbols::{Features, Symbols, prospects};
use super::transition::{Action, State, distance};
use super::{RELATIONS, rules};
use crate::nn::normalise;
use crate::syntax::{Link, Node, Parse};

/// Makes the network's probabilities true.
const TEMPERATURE: f32 = 1.7;

/// The head and relation that an action gives the stack's top.
pub fn arc(state: &State, action: Action) -> Option<(usize, usize)> {
    match action {
        Action::Left(relation) => Some((state.buffered(0), relation)),
        Action::Right(relation) => Some((state.stacked(1), relation)),
        Action::Shift | Action::Reduce => None,
    }
}

pub fn apply(state: &mut State, action: Action) {
    match arc(state, action) {
        Some((head, relation)) => {
            state.attach(state.stacked(0), head, relation);
            state.stack.pop();
        }
        None => state.shift(),
    }
}

pub struct Sentence {
    words: Vec<Symbols>,
    prospects: Vec<u64>,
    /// Whether arcs must keep the rules of case.
    constrained: bool,
}

impl Sentence {
    pub fn new(nodes: &[Node], constrained: bool) -> Self {
        let words = Symbols::of_sentence(nodes);
        Self { prospects: prospects(&words), words, constrained }
    }

    /// There is at least one, unless the state is final.
    pub fn actions(&self, state: &State) -> Vec<Action> {
        let (top, below, first) = (state.stacked(0), state.stacked(1), state.buffered(0));
        let relations = |head: usize| {
            let (dependent, head) = (&self.words[top], &self.words[head]);
            (1..RELATIONS)
                .filter(move |&relation| !self.constrained || rules::allow(dependent, head, relation))
        };
        let mut actions = Vec::with_capacity(Action::COUNT);
        if first != 0 {
            actions.push(Action::Shift);
        }
        if first != 0 && top != 0 {
            actions.extend(relations(first).map(Action::Left));
        }
        if below != 0 {
            actions.extend(relations(below).map(Action::Right));
        } else if first == 0 && top != 0 {
            actions.push(Action::Right(0));
        }
        actions
    }

    pub fn features(&self, state: &State) -> Vec<u32> {
        let (top, below, first) = (state.stacked(0), state.stacked(1), state.buffered(0));
        let [s0, s1, s2] = [0, 1, 2].map(|depth| &self.words[state.stacked(depth)]);
        let [b0, b1, b2] = [0, 1, 2].map(|ahead| &self.words[state.buffered(ahead)]);
        let mut features = Features::new();
        for word in [s0, s1, s2, b0, b1, b2] {
            [word.role, word.kind, word.class].into_iter().for_each(|view| features.add([view]));
        }
        for at in [top, below, first] {
            let (word, slot) = (&self.words[at], &state.slots[at]);
            let views = [word.form, word.lemma, word.shape, word.grammar(), self.prospects[at]];
            views.into_iter().for_each(|view| features.add([view]));
            for side in [&slot.left, &slot.right] {
                features.add([state.relation(side.outermost[0])]);
                features.add([self.words[side.outermost[0]].role]);
                features.add([side.frame.into()]);
            }
        }
        for (head, distance) in [(b0, distance(top, first)), (s1, distance(below, top))] {
            features.add([distance]);
            features.add([s0.role, head.role]);
            features.add([s0.class, head.lemma]);
            features.add([s0.class, head.class, s0.agreement(head)]);
        }
        for (one, other) in [(s0, b0), (s0, s1), (s0, b1), (s0, b2), (s1, b0), (b0, b1)] {
            features.add([one.agreement(other)]);
        }
        features.add([s0.agreement(&self.words[state.slots[first].left.outermost[0]])]);
        for word in [s0, s1, b0] {
            [word.tagged, word.ending, word.substance, word.length]
                .into_iter()
                .for_each(|view| features.add([view]));
        }
        features.0
    }
}

pub struct L2s {
    network: Network,
    constrained: bool,
}

impl L2s {
    pub fn load(layers: Layers, constrained: bool) -> Option<Self> {
        Some(Self { network: Network::load(layers, Action::COUNT)?, constrained })
    }
}

impl Parse for L2s {
    fn parse(&self, nodes: &[Node], _: &[Option<usize>]) -> Vec<Vec<Link>> {
        let (sentence, mut state) = (Sentence::new(nodes, self.constrained), State::new(nodes.len()));
        // A word's head is right if each move was that was made with the word on top of the stack.
        let mut confidences = vec![1.0f32; nodes.len() + 1];
        while !state.is_final() {
            let scores = self.network.scores(&[sentence.features(&state)]);
            let scored = |action: Action| (action, scores[[0, action.index()]] / TEMPERATURE);
            let mut actions: Vec<(Action, f32)> = sentence.actions(&state).into_iter().map(scored).collect();
            normalise(&mut actions, |action| &mut action.1);
            let (best, _) =
                actions.iter().fold(actions[0], |best, &next| if next.1 > best.1 { next } else { best });
            let alike = actions.iter().filter(|(action, _)| action.movement() == best.movement());
            confidences[state.stacked(0)] *= alike.map(|action| action.1).sum::<f32>().min(1.0);
            apply(&mut state, best);
        }
        let link = |((head, relation), &confidence)| vec![Link { head, relation, confidence }];
        state.arcs().zip(&confidences[1..]).map(link).collect()
    }
}
