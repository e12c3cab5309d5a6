//! The network that corrects the splitter's odds. Its twin is `Chooser` in training's `morph.py`.

use std::sync::Arc;

use ndarray::Array2;

use crate::features::Row;
use crate::nn::weights::{Matrix, Weights};
use crate::nn::{Embedder, Encoder, Linear, flat_mut, lanes, row, row_mut, softmax};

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
            output: Linear::load(&mut weights, "output", dim).filter(|output| output.outputs() == 1)?,
            embedder,
            encoder,
        })
    }

    /// The probability of each candidate of each segment. What is left of 1 is "this is no word".
    pub fn probabilities(&self, segments: &[&Candidates]) -> Vec<Vec<f32>> {
        let dim = self.embedder.dim();
        let owners: Vec<(usize, &(Row, f32))> = (0..segments.len())
            .flat_map(|index| segments[index].iter().map(move |candidate| (index, candidate)))
            .collect();
        let share = |candidate: &(Row, f32)| (candidate.1 + LEAST_ODDS).sqrt();
        let (mut candidates, mut blends) =
            (Array2::zeros((owners.len(), dim)), Array2::zeros((segments.len(), dim)));
        for (at, &(index, candidate)) in owners.iter().enumerate() {
            self.embedder.add(&candidate.0, row_mut(&mut candidates, at));
            let weight = share(candidate) / segments[index].iter().map(share).sum::<f32>();
            lanes::add_scaled(row_mut(&mut blends, index), weight, row(&candidates, at));
        }
        let queries = self.query.forward(&self.encoder.forward(blends));
        let mut hidden = self.key.forward(&candidates);
        for (at, &(index, _)) in owners.iter().enumerate() {
            lanes::add_scaled(row_mut(&mut hidden, at), 1.0, row(&queries, index));
        }
        lanes::relu(flat_mut(&mut hidden));
        let fits = self.output.forward(&hidden);

        let mut at = 0;
        let weigh = |(index, segment): (usize, &&Candidates)| {
            let (query, mut scores) = (row(&queries, index), Vec::with_capacity(segment.len() + 1));
            for (_, odds) in *segment {
                let matched = lanes::dot(row(&candidates, at), &query[dim..]) / (dim as f32).sqrt();
                scores.push(fits[[at, 0]] + matched + libm::logf(odds + LEAST_ODDS));
                at += 1;
            }
            let rest = 1.0 - segment.iter().map(|candidate| candidate.1).sum::<f32>();
            scores.push(query[2 * dim] + libm::logf(rest.max(0.0) + LEAST_ODDS));
            softmax(&mut scores);
            scores.pop();
            scores
        };
        segments.iter().enumerate().map(weigh).collect()
    }
}
