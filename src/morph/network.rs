//! The network that corrects the splitter's odds. Its twin is `Chooser` in training's `morph.py`.

use std::sync::Arc;

use ndarray::{Array2, s};

use crate::features::Row;
use crate::nn::weights::{Matrix, Weights};
use crate::nn::{Embedder, Encoder, Linear, softmax};

/// Keeps the splitter's certainties from being final.
const LEAST_ODDS: f32 = 0.002;

/// A segment's candidates, each with the splitter's probability.
pub type Candidates = Vec<(Row, f32)>;

pub struct Chooser {
    embedder: Embedder,
    encoder: Encoder,
    query: Linear,
    key: Linear,
    output: Linear,
}

impl Chooser {
    pub fn load(mut weights: Weights, table_size: usize, lemma_vectors: &Arc<Matrix>) -> Option<Self> {
        let embedder = Embedder::load(&mut weights, "embedder", table_size, lemma_vectors)?;
        let dim = embedder.dim();
        let encoder = Encoder::load(&mut weights, "encoder", dim)?;
        Some(Self {
            query: Linear::load(&mut weights, "query", encoder.dim())
                .filter(|query| query.outputs() == 2 * dim + 1)?,
            key: Linear::load(&mut weights, "key", dim).filter(|key| key.outputs() == dim)?,
            output: Linear::load(&mut weights, "output", dim)?,
            embedder,
            encoder,
        })
    }

    /// The probability of each candidate of each segment. What is left of 1 is "this is no word".
    pub fn probabilities(&self, segments: &[&Candidates]) -> Vec<Vec<f32>> {
        let dim = self.embedder.dim();
        let owners = || {
            segments
                .iter()
                .enumerate()
                .flat_map(|(index, segment)| segment.iter().map(move |candidate| (index, candidate)))
        };
        let candidates = self.embedder.forward(owners().map(|(_, candidate)| &candidate.0));
        let share = |candidate: &(Row, f32)| (candidate.1 + LEAST_ODDS).sqrt();
        let mut blends = Array2::zeros((segments.len(), dim));
        for ((index, candidate), vector) in owners().zip(candidates.rows()) {
            blends
                .row_mut(index)
                .scaled_add(share(candidate) / segments[index].iter().map(share).sum::<f32>(), &vector);
        }
        let queries = self.query.forward(self.encoder.forward(blends.view()).view());
        let mut hidden = self.key.forward(candidates.view());
        for ((index, _), mut row) in owners().zip(hidden.rows_mut()) {
            row.zip_mut_with(&queries.slice(s![index, ..dim]), |key, query| *key = (*key + query).max(0.0));
        }
        let fits = self.output.forward(hidden.view());

        let mut scores = vec![Vec::new(); segments.len()];
        for (at, (index, candidate)) in owners().enumerate() {
            let matched =
                queries.slice(s![index, dim..2 * dim]).dot(&candidates.row(at)) / (dim as f32).sqrt();
            scores[index].push(fits[[at, 0]] + matched + libm::logf(candidate.1 + LEAST_ODDS));
        }
        for (index, scores) in scores.iter_mut().enumerate() {
            let rest = 1.0 - segments[index].iter().map(|candidate| candidate.1).sum::<f32>();
            scores.push(queries[[index, 2 * dim]] + libm::logf(rest.max(0.0) + LEAST_ODDS));
            softmax(scores);
            scores.pop();
        }
        scores
    }
}
