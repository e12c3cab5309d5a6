//! The structured hinge loss: the right tree must outscore each other tree by that tree's mistakes.
//!
//! Without word order the right head is often a guess, and a plain hinge answers that by scoring all heads
//! alike. So the rival trees are found with noise in their margins, which makes the scores log odds.

use anvaya::internals::classic::RELATIONS;
use anvaya::internals::classic::cooccurrence::{Cooccurrence, Table};
use anvaya::internals::classic::ebm::{Body, Scores, features};
use anvaya::internals::classic::symbols::Symbols;
use anyhow::{Context, Result};
use fastrand::Rng;

use super::learner::{Learner, Mask, Vocabulary};
use crate::karaka::Tree;

const EPOCHS: usize = 12;
const RATE: f32 = 0.02;
const FEATURE_DROPOUT: f32 = 0.3;
const UNIT_DROPOUT: f32 = 0.2;
/// How many right arcs must have a feature for it to get a row.
const LEAST_COUNT: usize = 3;
/// The margins for a wrong head, and for a right head with a wrong relation.
const WRONG_HEAD: f32 = 0.4;
const WRONG_RELATION: f32 = 0.2;
/// How many rival trees a sentence meets at a time. A power of two, so that their shares add up exactly.
const RIVALS: usize = 4;

/// For each word and each head, its features or their rows.
type Pairs = Vec<Vec<Vec<u32>>>;

/// Evenly likely values of the Gumbel distribution.
fn jitters() -> Vec<f32> {
    (0..4096).map(|step| -(-((step as f32 + 0.5) / 4096.0).ln()).ln()).collect()
}

fn learn(learner: &mut Learner<RELATIONS>, tree: &Tree, pairs: &Pairs, jitters: &[f32], rng: &mut Rng) {
    let mask = &Mask::new(FEATURE_DROPOUT, UNIT_DROPOUT, rng);
    let (mut scores, mut gradients) = (Vec::new(), Vec::new());
    for ((heads, &head), &relation) in pairs.iter().zip(&tree.heads).zip(&tree.relations) {
        let mut row: Vec<[f32; RELATIONS]> = heads.iter().map(|rows| learner.scores(rows, mask)).collect();
        row[head].iter_mut().for_each(|score| *score -= WRONG_HEAD - WRONG_RELATION);
        row[head][relation] -= WRONG_RELATION;
        scores.push(row);
        let mut row = vec![[0.0; RELATIONS]; heads.len()];
        row[head][relation] = -1.0;
        gradients.push(row);
    }
    let scores = Scores(scores);
    for _ in 0..RIVALS {
        let mut jittered = scores.clone();
        for score in jittered.0.iter_mut().flatten().flatten() {
            *score += jitters[rng.usize(..jitters.len())];
        }
        for (row, (head, relation)) in gradients.iter_mut().zip(jittered.best_tree()) {
            row[head][relation] += 1.0 / RIVALS as f32;
        }
    }
    for (rows, gradient) in pairs.iter().flatten().zip(gradients.iter().flatten()) {
        if *gradient != [0.0; RELATIONS] {
            learner.learn(rows, mask, gradient);
        }
    }
}

pub fn train(trees: &[Tree], corpus: Table, rng: &mut Rng) -> Result<Body> {
    let counts = Cooccurrence::load(corpus.clone()).context("the counts are faulty")?;
    let pairs = |tree: &Tree| features(&Symbols::of_sentence(&tree.nodes), &counts).collect();
    let mut examples: Vec<(&Tree, Pairs)> = trees.iter().map(|tree| (tree, pairs(tree))).collect();
    let arcs = examples
        .iter()
        .flat_map(|(tree, pairs)| pairs.iter().zip(&tree.heads).map(|(row, &head)| &row[head]));
    let vocabulary = Vocabulary::new(arcs.flatten().copied(), LEAST_COUNT);
    for features in examples.iter_mut().flat_map(|example| &mut example.1).flatten() {
        *features = vocabulary.rows(features);
    }
    let mut learner = Learner::new(&vocabulary, RATE, rng);
    let jitters = jitters();
    for epoch in 0..EPOCHS {
        rng.shuffle(&mut examples);
        for (tree, pairs) in &examples {
            learn(&mut learner, tree, pairs, &jitters, rng);
        }
        learner.end_epoch(epoch, EPOCHS);
    }
    Ok(Body { corpus, layers: learner.layers(&vocabulary) })
}
