//! Runs the stages in order.

use crate::{Doc, Error, Pin, Scheme, Sentence};

/// How to read a text.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The scheme of the source; detected if `None`.
    pub scheme: Option<Scheme>,
    pub pins: Vec<Pin>,
}

/// The lexicon and the networks. Immutable, so threads can share one.
pub struct Model {}

impl Model {
    /// The files that a model is made of, without their `.pack` extension.
    pub const PACKS: &[&str] = &["lexicon", "sandhi", "lemmas", "morph", "sentence", "syntax"];

    /// Loads a model; `fetch` gives the bytes of each of [`Self::PACKS`].
    pub fn from_packs<B: AsRef<[u8]>>(_fetch: impl FnMut(&str) -> Option<B>) -> Result<Self, Error> {
        todo!()
    }

    /// The model that is compiled in.
    #[cfg(feature = "builtin-models")]
    pub fn builtin() -> &'static Self {
        todo!()
    }

    /// Analyses a whole text.
    pub fn read(&self, _source: &str, _options: &Options) -> Result<Doc, Error> {
        todo!()
    }

    /// Starts on a text, whose sentences then come one at a time from [`Reading::next_sentence`].
    pub fn start(&self, _source: &str, _options: &Options) -> Result<Reading, Error> {
        todo!()
    }

    /// Finds each given word's lemma and features anew, from the forms alone.
    pub fn retag(&self, _doc: &mut Doc) {
        todo!()
    }

    /// Regroups the given words into sentences, from their lemmas, features and lines' daṇḍas.
    pub fn punctuate(&self, _doc: &mut Doc) {
        todo!()
    }

    /// Gives each given sentence a tree.
    pub fn parse(&self, _doc: &mut Doc) {
        todo!()
    }
}

/// A text being read.
pub struct Reading {}

impl Reading {
    /// The text's lines, asides, schemes and notices, without sentences.
    pub fn outline(&self) -> &Doc {
        todo!()
    }

    /// The next sentence, by the model that started the reading.
    pub fn next_sentence(&mut self, _model: &Model) -> Option<Sentence> {
        todo!()
    }
}
