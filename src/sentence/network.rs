//! A stacked BiLSTM with a CRF layer. Its twin is `Detector` in training's `sentence.py`.

use std::array::from_fn;
use std::sync::Arc;

use super::{Detect, Marks, input};
use crate::decode::chain;
use crate::doc::Danda;
use crate::features::{Row, Token};
use crate::nn::weights::{Matrix, Weights};
use crate::nn::{Embedder, Encoder, Linear};

/// No mark, a comma, a full stop.
const MARKS: usize = 3;

pub struct Detector {
    embedder: Embedder,
    encoder: Encoder,
    output: Linear,
    transitions: [[f32; MARKS]; MARKS],
}

impl Detector {
    pub fn load(mut weights: Weights, table_size: usize, lemma_vectors: &Arc<Matrix>) -> Option<Self> {
        let embedder = Embedder::load(&mut weights, "embedder", table_size, lemma_vectors)?;
        let encoder = Encoder::load(&mut weights, "encoder", embedder.dim())?;
        let output =
            Linear::load(&mut weights, "output", encoder.dim()).filter(|output| output.outputs() == MARKS)?;
        let transitions = weights.vector("transitions", MARKS * MARKS)?;
        Some(Self {
            embedder,
            encoder,
            output,
            transitions: from_fn(|from| from_fn(|to| transitions[from * MARKS + to])),
        })
    }

    /// The probability of each mark after each word: `[words, MARKS]`.
    pub fn probabilities(&self, words: &[&Row]) -> Vec<[f32; MARKS]> {
        let embedded = self.embedder.forward(words.iter().copied());
        let scores = self.output.forward(self.encoder.forward(embedded.view()).view());
        let scores: Vec<[f32; MARKS]> =
            scores.rows().into_iter().map(|row| from_fn(|mark| row[mark])).collect();
        chain::marginals(&scores, &self.transitions)
    }
}

impl Detect for Detector {
    fn rows(&self, words: &[(Token, f32)], danda: Option<Danda>) -> Vec<Row> {
        input::rows(words, danda, true)
    }

    fn marks(&self, words: &[&Row]) -> Vec<Marks> {
        self.probabilities(words)
    }
}
