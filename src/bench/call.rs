//! One call of a network: the span of work that is timed, and its inputs and outputs as plain arrays.

use ndarray::Array2;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::*;

use crate::Model;
use crate::features::Row;
use crate::morph::network::Candidates;
use crate::sentence::Marks;

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
#[derive(Clone, Copy, PartialEq)]
pub enum Network {
    Morph,
    Sentence,
    Syntax,
}

pub(super) enum Call {
    /// A window of segments.
    Morph(Vec<Candidates>),
    /// A window of words.
    Sentence(Vec<Row>),
    /// A sentence, and the arcs from a word to a head whose labels were wanted.
    Syntax { words: Vec<Row>, arcs: Vec<(usize, usize)> },
}

/// As each network gives it, so that no conversion is timed.
pub(super) enum Output {
    Candidates(Vec<Vec<f32>>),
    Marks(Vec<Marks>),
    Tree { heads: Array2<f32>, labels: Array2<f32> },
}

/// A call and its result, for another runtime to repeat. What a network does not have is empty.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen(getter_with_clone))]
#[derive(Default)]
pub struct Transcript {
    /// `[rows, columns]`: a row for each word or candidate.
    pub ids: Vec<u16>,
    pub columns: usize,
    /// The number of candidates in each segment.
    pub segments: Vec<usize>,
    /// The splitter's probability of each candidate.
    pub odds: Vec<f32>,
    /// `[arcs, 2]`: a word counted from 0, and its head counted from 1.
    pub arcs: Vec<usize>,
    /// Each candidate's probability, each word's marks' probabilities, or `[words, words + 1]` scores of heads.
    pub scores: Vec<f32>,
    /// `[arcs, relations]`.
    pub labels: Vec<f32>,
}

impl Transcript {
    fn of_rows<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Self {
        let mut transcript = Self::default();
        for row in rows {
            transcript.columns = row.ids.len();
            transcript.ids.extend_from_slice(&row.ids);
        }
        transcript
    }
}

impl Call {
    pub fn network(&self) -> Network {
        match self {
            Self::Morph(_) => Network::Morph,
            Self::Sentence(_) => Network::Sentence,
            Self::Syntax { .. } => Network::Syntax,
        }
    }

    pub fn run(&self, model: &Model) -> Output {
        match self {
            Self::Morph(segments) => {
                Output::Candidates(model.chooser.probabilities(&Vec::from_iter(segments)))
            }
            Self::Sentence(words) => Output::Marks(model.detector.probabilities(&Vec::from_iter(words))),
            Self::Syntax { words, arcs } => {
                let parser = &model.parser.networks[0];
                let (heads, encoded) = parser.arc_scores(words);
                Output::Tree { heads, labels: parser.label_scores(words, &encoded, arcs) }
            }
        }
    }

    pub fn transcript(&self, model: &Model) -> Transcript {
        let inputs = match self {
            Self::Morph(segments) => Transcript {
                segments: segments.iter().map(Vec::len).collect(),
                odds: segments.iter().flatten().map(|candidate| candidate.1).collect(),
                ..Transcript::of_rows(segments.iter().flatten().map(|candidate| &candidate.0))
            },
            Self::Sentence(words) => Transcript::of_rows(words),
            Self::Syntax { words, arcs } => Transcript {
                arcs: arcs.iter().flat_map(|&(word, head)| [word, head]).collect(),
                ..Transcript::of_rows(words)
            },
        };
        let (scores, labels) = match self.run(model) {
            Output::Candidates(segments) => (segments.concat(), Vec::new()),
            Output::Marks(words) => (words.concat(), Vec::new()),
            Output::Tree { heads, labels } => (Vec::from_iter(heads), Vec::from_iter(labels)),
        };
        Transcript { scores, labels, ..inputs }
    }
}
