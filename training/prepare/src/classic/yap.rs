//! The averaged perceptron, updated as soon as the right path falls off the beam.

use anvaya::internals::classic::transition::{Action, State};
use anvaya::internals::classic::yap::{BEAM, Body, COLUMNS, Path, Sentence, advance, apply, columns};
use fastrand::Rng;
use foldhash::HashMap;

use super::learner::dropout;
use super::oracle::Gold;
use crate::karaka::Tree;

const EPOCHS: usize = 14;
/// The share of the features that are hidden in each sentence.
const DROPOUT: f32 = 0.3;
/// A smaller mean weight is left out of the pack.
const LEAST_WEIGHT: f64 = 1.0;
/// A pack's weights count in parts of an update, so many to one.
const PRECISION: f64 = 2.0;

struct Weight {
    column: u8,
    value: i32,
    /// The sum of each change times when it was made, from which the mean follows.
    dated: i64,
}

#[derive(Default)]
struct Perceptron {
    weights: HashMap<u32, Vec<Weight>>,
    sentences: i64,
}

impl Perceptron {
    /// Changes the weights along a path, after the actions that it shares with its rival.
    fn update(
        &mut self,
        sentence: &Sentence,
        mut state: State,
        path: &[Action],
        shared: usize,
        change: i32,
        is_dropped: impl Fn(u32) -> bool,
    ) {
        for (step, &action) in path.iter().enumerate() {
            let features = if step < shared { Vec::new() } else { sentence.features(&state) };
            for feature in features.into_iter().filter(|&feature| !is_dropped(feature)) {
                let weights = self.weights.entry(feature).or_default();
                for column in columns(action).map(|column| column as u8) {
                    let at = weights.iter().position(|weight| weight.column == column).unwrap_or_else(|| {
                        weights.push(Weight { column, value: 0, dated: 0 });
                        weights.len() - 1
                    });
                    weights[at].value += change;
                    weights[at].dated += i64::from(change) * self.sentences;
                }
            }
            apply(&mut state, action);
        }
    }

    fn learn(&mut self, tree: &Tree, is_dropped: impl Fn(u32) -> bool) {
        let (sentence, gold, start) =
            (Sentence::new(&tree.nodes), Gold::new(tree), Path::start(tree.nodes.len()));
        let (mut beam, mut right) = (vec![start.clone()], start.clone());
        let weigh = |feature, sums: &mut [i64; COLUMNS]| {
            if !is_dropped(feature) {
                for weight in self.weights.get(&feature).into_iter().flatten() {
                    sums[usize::from(weight.column)] += i64::from(weight.value);
                }
            }
        };
        while !right.state.is_final() && beam.iter().any(|path| path.actions == right.actions) {
            let action = gold.eager_action(&right.state);
            apply(&mut right.state, action);
            right.actions.push(action);
            beam = advance(&beam, BEAM, &sentence, weigh);
        }
        let shared =
            beam[0].actions.iter().zip(&right.actions).take_while(|(one, other)| one == other).count();
        self.update(&sentence, start.state.clone(), &right.actions, shared, 1, &is_dropped);
        self.update(&sentence, start.state, &beam[0].actions, shared, -1, &is_dropped);
        self.sentences += 1;
    }

    fn averaged(self) -> Body {
        let mean = |weight: &Weight| {
            let mean = f64::from(weight.value) - weight.dated as f64 / self.sentences as f64;
            (mean.abs() >= LEAST_WEIGHT).then(|| (weight.column, (mean * PRECISION).round() as i16))
        };
        let means =
            |(&feature, weights): (&u32, &Vec<Weight>)| (feature, weights.iter().filter_map(mean).collect());
        let mut rows: Vec<(u32, Vec<(u8, i16)>)> = self.weights.iter().map(means).collect();
        rows.retain(|row| !row.1.is_empty());
        rows.sort();
        Body {
            features: super::keys(rows.iter().map(|row| row.0)),
            weights: rows.into_iter().map(|row| row.1).collect(),
        }
    }
}

pub fn train(trees: &[Tree], rng: &mut Rng) -> Body {
    let mut trees: Vec<&Tree> = trees.iter().collect();
    let mut perceptron = Perceptron::default();
    for _ in 0..EPOCHS {
        rng.shuffle(&mut trees);
        for tree in &trees {
            perceptron.learn(tree, dropout(DROPOUT, rng));
        }
    }
    perceptron.averaged()
}
