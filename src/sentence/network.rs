//! A stacked BiLSTM with a CRF layer. Its twin is `Detector` in training's `sentence.py`.

use std::array::from_fn;
use std::sync::Arc;

use ndarray::Array2;

use super::{Detect, Marks, input};
use crate::decode::chain;
use crate::doc::Danda;
use crate::features::{Row, Token};
use crate::nn::weights::{Matrix, Weights};
use crate::nn::{Embedder, Encoder, Linear, flat, row_mut};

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
        let mut embedded = Array2::zeros((words.len(), self.embedder.dim()));
        words.iter().enumerate().for_each(|(at, word)| self.embedder.add(word, row_mut(&mut embedded, at)));
        let scores = self.output.forward(&self.encoder.forward(embedded));
        chain::marginals(flat(&scores).as_chunks().0, &self.transitions)
    }
}

impl Detect for Detector {
    fn rows(&self, words: &[(Token, f32)], danda: Option<Danda>) -> Vec<Row> {
        input::rows(words, danda, true)
    }

    fn marks(&self, words: &[&Row]) -> Vec<Marks> {
        #[cfg(feature = "bench")]
        crate::bench::record_sentence(words);
        self.probabilities(words)
    }
}
