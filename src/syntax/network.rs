//! The biaffine parser, which may have a second encoder and a refiner. Its twin is `Parser` in training's `parser.py`.

use std::sync::Arc;

use ndarray::Array2;

use super::refiner::{Draft, Refiner};
use crate::features::{AGREEMENT_COLUMNS, Row};
use crate::nn::weights::{Matrix, Weights};
use crate::nn::{Embedder, Encoder, Linear, flat, flat_mut, lanes, row, row_mut, sigmoid};

/// An arc's length falls in one of these bands, on the left or on the right; bucket 0 is the root.
const LENGTH_BANDS: [usize; 6] = [1, 2, 3, 4, 7, 12];
pub(super) const DISTANCES: usize = 2 * (LENGTH_BANDS.len() + 1) + 1;
const AGREEMENTS: usize = 1 << AGREEMENT_COLUMNS.len();

/// `word` counts from 0; `head` from 1, with 0 for the root.
pub(super) fn distance(word: usize, head: usize) -> usize {
    let band = LENGTH_BANDS.partition_point(|&band| band < head.abs_diff(word + 1));
    if head == 0 { 0 } else { 1 + 2 * band + usize::from(head > word + 1) }
}

fn agreement(word: &Row, head: &Row) -> usize {
    AGREEMENT_COLUMNS
        .iter()
        .enumerate()
        .map(|(bit, &column)| usize::from(word.ids[column] == head.ids[column]) << bit)
        .sum()
}

/// Encodes a sentence behind a root token.
struct Reader {
    embedder: Embedder,
    root: Vec<f32>,
    encoder: Encoder,
}

impl Reader {
    fn load(
        weights: &mut Weights,
        name: &str,
        table_size: usize,
        lemma_vectors: &Arc<Matrix>,
    ) -> Option<Self> {
        let embedder = Embedder::load(weights, &format!("{name}.embedder"), table_size, lemma_vectors)?;
        Some(Self {
            root: weights.vector(&format!("{name}.root"), embedder.dim())?,
            encoder: Encoder::load(weights, &format!("{name}.encoder"), embedder.dim())?,
            embedder,
        })
    }

    /// `[words + 1, dim]`.
    fn forward(&self, words: &[Row]) -> Array2<f32> {
        let mut embedded = Array2::zeros((words.len() + 1, self.root.len()));
        row_mut(&mut embedded, 0).copy_from_slice(&self.root);
        words
            .iter()
            .enumerate()
            .for_each(|(at, word)| self.embedder.add(word, row_mut(&mut embedded, at + 1)));
        self.encoder.forward(embedded)
    }
}

/// What the parser made of a sentence, from which any arc's label can be scored.
pub struct Encoded {
    /// `[words + 1, dim]`, the root first: each word as an arc's dependent and head, then as a label's.
    states: Array2<f32>,
    draft: Option<Draft>,
}

pub struct Parser {
    reader: Reader,
    /// The encoder that was first taught on automatic trees, and its gate. Only DCST has them.
    taught: Option<(Reader, Linear)>,
    project: Linear,
    arc: Linear,
    label: Linear,
    label_by_distance: Matrix,
    refiner: Option<Refiner>,
    arc_dim: usize,
    label_dim: usize,
}

impl Parser {
    pub fn load(
        mut weights: Weights,
        table_size: usize,
        relations: usize,
        lemma_vectors: &Arc<Matrix>,
    ) -> Option<Self> {
        let reader = Reader::load(&mut weights, "reader", table_size, lemma_vectors)?;
        let dim = reader.encoder.dim();
        let taught = match Linear::load(&mut weights, "gate", 2 * dim) {
            Some(gate) => Some((Reader::load(&mut weights, "taught", table_size, lemma_vectors)?, gate)),
            None => None,
        };
        let refiner = match weights.has("refiner.roles.weight") {
            true => Some(Refiner::load(&mut weights, dim, relations)?),
            false => None,
        };
        let project = Linear::load(&mut weights, "project", dim)?;
        let arc_dim = weights.matrices.iter().find(|(name, _)| name == "arc.weight")?.1.columns;
        let label_dim = (project.outputs() / 2).checked_sub(arc_dim)?;
        let parser = Self {
            arc: Linear::load(&mut weights, "arc", arc_dim)?,
            label: Linear::load(&mut weights, "label", 3 * label_dim)?,
            label_by_distance: weights.matrix("label_table.weight")?,
            reader,
            taught,
            refiner,
            project,
            arc_dim,
            label_dim,
        };
        let fits =
            parser.taught.iter().all(|(taught, gate)| [gate.outputs(), taught.encoder.dim()] == [dim; 2])
                && parser.arc.outputs() == arc_dim + DISTANCES + AGREEMENTS
                && [parser.label.outputs(), parser.label_by_distance.columns] == [relations; 2]
                && parser.label_by_distance.rows() == DISTANCES;
        fits.then_some(parser)
    }

    /// Scores each word as the head of each other word: `[words, words + 1]`. Column 0 is the root.
    pub fn arc_scores(&self, words: &[Row]) -> (Array2<f32>, Encoded) {
        let mut own = self.reader.forward(words);
        if let Some((taught, gate)) = &self.taught {
            let taught = taught.forward(words);
            let mut both = Array2::zeros((own.nrows(), 2 * own.ncols()));
            for node in 0..own.nrows() {
                let (first, second) = row_mut(&mut both, node).split_at_mut(own.ncols());
                first.copy_from_slice(row(&own, node));
                second.copy_from_slice(row(&taught, node));
            }
            let blend = |own, taught, gate| own + sigmoid(gate) * (taught - own);
            lanes::update(flat_mut(&mut own), flat(&taught), flat(&gate.forward(&both)), blend);
        }
        let mut states = self.project.forward(&own);
        lanes::map(flat_mut(&mut states), |value| value.fast_max(lanes::splat(0.1) * value));
        let mut scores = self.biaffine(words, &states);
        let draft = self.refiner.as_ref().map(|refiner| {
            let draft = refiner.draft(&own, &scores);
            refiner.refine(&draft, words, &mut scores);
            draft
        });
        (scores, Encoded { states, draft })
    }

    fn biaffine(&self, words: &[Row], encoded: &Array2<f32>) -> Array2<f32> {
        let dim = self.arc_dim;
        let queries = self.arc.forward(encoded);
        Array2::from_shape_fn((words.len(), words.len() + 1), |(word, head)| {
            if head == word + 1 {
                return -1e4;
            }
            let query = row(&queries, word + 1);
            let by_agreement = head
                .checked_sub(1)
                .map_or(0.0, |head| query[dim + DISTANCES + agreement(&words[word], &words[head])]);
            lanes::dot(&query[..dim], &row(encoded, head)[dim..]) / (dim as f32).sqrt()
                + query[dim + distance(word, head)]
                + by_agreement
        })
    }

    /// Scores each relation for each arc from a word to a head: `[arcs, relations]`.
    pub fn label_scores(&self, words: &[Row], encoded: &Encoded, arcs: &[(usize, usize)]) -> Array2<f32> {
        let (start, dim) = (2 * self.arc_dim, self.label_dim);
        let mut pairs = Array2::zeros((arcs.len(), 3 * dim));
        for (at, &(word, head)) in arcs.iter().enumerate() {
            let dependent = &row(&encoded.states, word + 1)[start..][..dim];
            let head = &row(&encoded.states, head)[start + dim..][..dim];
            let pair = row_mut(&mut pairs, at);
            pair[..dim].copy_from_slice(dependent);
            pair[dim..2 * dim].copy_from_slice(head);
            lanes::update(&mut pair[2 * dim..], dependent, head, |_, dependent, head| dependent * head);
        }
        let mut scores = self.label.forward(&pairs);
        for (at, &(word, head)) in arcs.iter().enumerate() {
            self.label_by_distance.add_row(distance(word, head), row_mut(&mut scores, at));
        }
        if let Some((refiner, draft)) = self.refiner.as_ref().zip(encoded.draft.as_ref()) {
            let refined = refiner.label.forward(&refiner.pairs(draft, words, arcs));
            lanes::add_scaled(flat_mut(&mut scores), 1.0, flat(&refined));
        }
        scores
    }
}
