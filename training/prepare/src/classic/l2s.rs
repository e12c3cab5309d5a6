//! Learning to search: the parser rolls in to a state, deviates from it by each action, and rolls out
//! to the end. What each deviation loses is that action's cost.

use anvaya::internals::classic::l2s::{Sentence, apply, arc};
use anvaya::internals::classic::sparse::Layers;
use anvaya::internals::classic::transition::{Action, State};
use fastrand::Rng;

use super::learner::{Learner, Mask, Vocabulary};
use super::oracle::Gold;
use crate::karaka::Tree;

const EPOCHS: usize = 14;
const RATE: f32 = 0.025;
const FEATURE_DROPOUT: f32 = 0.35;
const UNIT_DROPOUT: f32 = 0.2;
/// How often a feature must occur to get a row.
const LEAST_COUNT: usize = 5;
/// The share of the roll-in that follows the network, once it has had a few epochs.
const OWN_STEPS: f32 = 0.9;
/// How often the roll-outs follow the network, for each step of the roll-in that does.
const OWN_ROLL_OUTS: f32 = 0.5;
/// The lead in score that is asked for each unit of loss.
const MARGIN: f32 = 0.5;
/// The loss for a wrong head. A right head with a wrong relation loses 1.
const WRONG_HEAD: usize = 2;

struct Example {
    sentence: Sentence,
    gold: Gold,
}

impl Example {
    fn start(&self) -> State {
        State::new(self.gold.heads.len() - 1)
    }

    fn is_mislabelled(&self, state: &State, action: Action) -> bool {
        let top = state.stacked(0);
        arc(state, action)
            .is_some_and(|arc| arc.0 == self.gold.heads[top] && arc.1 != self.gold.relations[top])
    }

    /// The reference policy. Of actions that cost the same, it prefers a right arc, and then a shift.
    fn reference(&self, state: &State) -> Action {
        let actions = self.sentence.actions(state);
        let relation = self.gold.relations[state.stacked(0)];
        let labelled = |alike: &[Action]| {
            let is_right = |action: &&Action| arc(state, **action).is_some_and(|arc| arc.1 == relation);
            *alike.iter().find(is_right).unwrap_or(&alike[0])
        };
        let choices = actions.chunk_by(|a, b| a.movement() == b.movement()).map(labelled);
        choices.min_by_key(|&action| self.gold.hybrid_cost(state, action)).expect("the state is not final")
    }

    fn roll_out(&self, mut state: State, mut policy: impl FnMut(&State) -> Action) -> usize {
        while !state.is_final() {
            let action = policy(&state);
            apply(&mut state, action);
        }
        let gold = self.gold.heads[1..].iter().zip(&self.gold.relations[1..]);
        let loss = |(found, (&head, &relation)): ((usize, usize), _)| {
            if found.0 == head { usize::from(found.1 != relation) } else { WRONG_HEAD }
        };
        state.arcs().zip(gold).map(loss).sum()
    }
}

fn best(actions: &[Action], scores: &[f32; Action::COUNT]) -> Action {
    *actions.iter().max_by(|a, b| scores[a.index()].total_cmp(&scores[b.index()])).expect("there are actions")
}

/// The gradient of a softmax loss that asks the cheapest actions to beat each other one by its extra cost.
fn gradient(costs: &[(Action, usize)], scores: &[f32; Action::COUNT]) -> [f32; Action::COUNT] {
    let least = costs.iter().map(|cost| cost.1).min().unwrap_or(0);
    let raised =
        |&(action, cost): &(Action, usize)| scores[action.index()] + MARGIN * (cost - least).min(4) as f32;
    let mut gradient = [0.0; Action::COUNT];
    for (most, sign) in [(usize::MAX, 1.0), (least, -1.0)] {
        let among = || costs.iter().filter(|cost| cost.1 <= most);
        let highest = among().map(raised).fold(f32::MIN, f32::max);
        let weights: Vec<f32> = among().map(|cost| (raised(cost) - highest).exp()).collect();
        let sum: f32 = weights.iter().sum();
        among().zip(weights).for_each(|(cost, weight)| gradient[cost.0.index()] += sign * weight / sum);
    }
    gradient
}

struct Trainer {
    vocabulary: Vocabulary,
    learner: Learner<{ Action::COUNT }>,
}

impl Trainer {
    /// Each action's loss. Arcs that differ only in their relation share one roll-out.
    fn costs(
        &self,
        example: &Example,
        state: &State,
        scores: &[f32; Action::COUNT],
        own: Option<&Mask>,
    ) -> Vec<(Action, usize)> {
        let sentence = &example.sentence;
        let policy = |state: &State| match own {
            Some(mask) => {
                let rows = self.vocabulary.rows(&sentence.features(state));
                best(&sentence.actions(state), &self.learner.scores(&rows, mask))
            }
            None => example.reference(state),
        };
        let mut costs = Vec::new();
        for alike in sentence.actions(state).chunk_by(|a, b| a.movement() == b.movement()) {
            let (tried, mut next) = (best(alike, scores), state.clone());
            apply(&mut next, tried);
            let mislabelling = |action| usize::from(example.is_mislabelled(state, action));
            let loss = example.roll_out(next, policy) - mislabelling(tried);
            costs.extend(alike.iter().map(|&action| (action, loss + mislabelling(action))));
        }
        costs
    }

    /// `own_steps` is the share of the roll-in that follows the network, and not the reference.
    fn learn(&mut self, example: &Example, own_steps: f32, rng: &mut Rng) {
        let (mask, whole) = (Mask::new(FEATURE_DROPOUT, UNIT_DROPOUT, rng), Mask::new(0.0, 0.0, rng));
        let mut state = example.start();
        while !state.is_final() {
            let actions = example.sentence.actions(&state);
            let mut action = actions[0];
            if actions.len() > 1 {
                let rows = self.vocabulary.rows(&example.sentence.features(&state));
                let scores = self.learner.scores(&rows, &mask);
                let own = (rng.f32() < OWN_ROLL_OUTS * own_steps).then_some(&whole);
                let costs = self.costs(example, &state, &scores, own);
                self.learner.learn(&rows, &mask, &gradient(&costs, &scores));
                action =
                    if rng.f32() < own_steps { best(&actions, &scores) } else { example.reference(&state) };
            }
            apply(&mut state, action);
        }
    }
}

pub fn train(trees: &[Tree], constrained: bool, rng: &mut Rng) -> Layers {
    let example =
        |tree: &Tree| Example { sentence: Sentence::new(&tree.nodes, constrained), gold: Gold::new(tree) };
    let mut examples: Vec<Example> = trees.iter().map(example).collect();
    let mut seen = Vec::new();
    for example in &examples {
        example.roll_out(example.start(), |state| {
            seen.extend(example.sentence.features(state));
            example.reference(state)
        });
    }
    let vocabulary = Vocabulary::new(seen.into_iter(), LEAST_COUNT);
    let mut trainer = Trainer { learner: Learner::new(&vocabulary, RATE, rng), vocabulary };
    for epoch in 0..EPOCHS {
        rng.shuffle(&mut examples);
        let own_steps = OWN_STEPS.min(epoch as f32 / 4.0);
        examples.iter().for_each(|example| trainer.learn(example, own_steps, rng));
        trainer.learner.end_epoch(epoch, EPOCHS);
    }
    trainer.learner.layers(&trainer.vocabulary)
}
