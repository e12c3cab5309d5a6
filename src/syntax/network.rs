//! The biaffine parser, which may have a second encoder and a refiner. Its twin is `Parser` in training's `parser.py`.

use std::sync::Arc;

use ndarray::{Array1, Array2, ArrayView2, Axis, Zip, concatenate, s};

use super::refiner::{Draft, Refiner};
use crate::features::{AGREEMENT_COLUMNS, Row};
use crate::nn::weights::{Matrix, Weights};
use crate::nn::{Embedder, Encoder, Linear, sigmoid};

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
    root: Array1<f32>,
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
        let embedded =
            concatenate![Axis(0), self.root.view().insert_axis(Axis(0)), self.embedder.forward(words)];
        self.encoder.forward(embedded.view())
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
            let gate = gate.forward(concatenate![Axis(1), own, taught].view());
            Zip::from(&mut own)
                .and(&taught)
                .and(&gate)
                .for_each(|own, taught, gate| *own += sigmoid(*gate) * (taught - *own));
        }
        let states = self.project.forward(own.view()).mapv_into(|value| value.max(0.1 * value));
        let mut scores = self.biaffine(words, states.view());
        let draft = self.refiner.as_ref().map(|refiner| {
            let draft = refiner.draft(own.view(), scores.view());
            refiner.refine(&draft, words, &mut scores);
            draft
        });
        (scores, Encoded { states, draft })
    }

    fn biaffine(&self, words: &[Row], encoded: ArrayView2<f32>) -> Array2<f32> {
        let dim = self.arc_dim;
        let queries = self.arc.forward(encoded.slice(s![1.., ..dim]));
        Array2::from_shape_fn((words.len(), words.len() + 1), |(word, head)| {
            if head == word + 1 {
                return -1e4;
            }
            let query = queries.row(word);
            let by_agreement = head
                .checked_sub(1)
                .map_or(0.0, |head| query[dim + DISTANCES + agreement(&words[word], &words[head])]);
            query.slice(s![..dim]).dot(&encoded.slice(s![head, dim..2 * dim])) / (dim as f32).sqrt()
                + query[dim + distance(word, head)]
                + by_agreement
        })
    }

    /// Scores each relation for each arc from a word to a head: `[arcs, relations]`.
    pub fn label_scores(&self, words: &[Row], encoded: &Encoded, arcs: &[(usize, usize)]) -> Array2<f32> {
        let (start, dim) = (2 * self.arc_dim, self.label_dim);
        let mut pairs = Array2::zeros((arcs.len(), 3 * dim));
        for (mut pair, &(word, head)) in pairs.rows_mut().into_iter().zip(arcs) {
            let dependent = encoded.states.slice(s![word + 1, start..start + dim]);
            let head = encoded.states.slice(s![head, start + dim..start + 2 * dim]);
            pair.slice_mut(s![..dim]).assign(&dependent);
            pair.slice_mut(s![dim..2 * dim]).assign(&head);
            pair.slice_mut(s![2 * dim..]).assign(&(&dependent * &head));
        }
        let mut scores = self.label.forward(pairs.view());
        for (mut row, &(word, head)) in scores.rows_mut().into_iter().zip(arcs) {
            self.label_by_distance.add_row(distance(word, head), row.as_slice_mut().unwrap_or_default());
        }
        if let Some((refiner, draft)) = self.refiner.as_ref().zip(encoded.draft.as_ref()) {
            scores += &refiner.label.forward(refiner.pairs(draft, words, arcs).view());
        }
        scores
    }
}
