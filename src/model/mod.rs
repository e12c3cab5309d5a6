//! Loads the packs. Each is checked once, here, so that nothing later can fail on one.

mod checksum;
mod optional;
pub mod pack;

use std::sync::Arc;

use serde::de::DeserializeOwned;

use crate::error::Error;
use crate::features::LEMMA_VECTORS;
use crate::lexicon::Lexicon;
use crate::morph::network::Chooser;
use crate::nn::weights::{Matrix, Weights};
use crate::sandhi::Splitter;
use crate::sentence::network::Detector;
use crate::syntax::graph::{Biaffine, Decoding};
use crate::{Labels, morph, sentence};
use optional::Shelf;

/// The lexicon and the networks. Threads can share one.
pub struct Model {
    pub(crate) lexicon: Lexicon,
    pub(crate) splitter: Splitter,
    pub(crate) chooser: Chooser,
    pub(crate) detector: Arc<Detector>,
    pub(crate) parser: Arc<Biaffine>,
    pub(crate) vectors: Arc<Matrix>,
    vocabulary: u64,
    shelf: Shelf,
}

impl std::fmt::Debug for Model {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Model").finish_non_exhaustive()
    }
}

struct Loader<Fetch> {
    fetch: Fetch,
    vocabulary: Option<u64>,
}

impl<Bytes: AsRef<[u8]>, Fetch: FnMut(&str) -> Option<Bytes>> Loader<Fetch> {
    fn load<Body: DeserializeOwned, Part>(
        &mut self,
        name: &'static str,
        build: impl FnOnce(Body) -> Option<Part>,
    ) -> Result<Part, Error> {
        let bytes = (self.fetch)(name).ok_or_else(|| stray(name, "is missing"))?;
        decode(name, bytes.as_ref(), &mut self.vocabulary, build)
    }
}

fn stray(name: &'static str, problem: &str) -> Error {
    Error::Pack { name, problem: format!("{problem}: deploy all of dist/ together") }
}

/// The first pack sets the `expected` vocabulary.
fn decode<Body: DeserializeOwned, Part>(
    name: &'static str,
    bytes: &[u8],
    expected: &mut Option<u64>,
    build: impl FnOnce(Body) -> Option<Part>,
) -> Result<Part, Error> {
    let (body, vocabulary) = pack::read(name, bytes)?;
    if *expected.get_or_insert(vocabulary) != vocabulary {
        return Err(stray(name, "was trained with another lexicon.pack"));
    }
    build(body).ok_or_else(|| stray(name, "does not fit this build of anvaya"))
}

impl Model {
    /// The files that a model is made of, without their `.pack` extension.
    pub const PACKS: &[&str] = &["lexicon", "sandhi", "lemmas", "morph", "sentence", "syntax"];

    /// Loads a model; `fetch` gives the bytes of each of [`Self::PACKS`].
    pub fn from_packs<B: AsRef<[u8]>>(fetch: impl FnMut(&str) -> Option<B>) -> Result<Self, Error> {
        let mut loader = Loader { fetch, vocabulary: None };
        let lexicon = loader.load("lexicon", Lexicon::new)?;
        let splitter = loader.load("sandhi", Splitter::new)?;
        let vectors =
            |mut weights: Weights| weights.matrix("vectors").filter(|vectors| vectors.rows() > LEMMA_VECTORS);
        let vectors = Arc::new(loader.load("lemmas", vectors)?);
        Ok(Self {
            lexicon,
            splitter,
            chooser: loader
                .load("morph", |weights| Chooser::load(weights, morph::input::table_size(), &vectors))?,
            detector: loader.load("sentence", |weights| {
                Detector::load(weights, sentence::input::table_size(), &vectors).map(Arc::new)
            })?,
            parser: loader.load("syntax", |weights| {
                Biaffine::load(weights, Labels::Ud, Decoding::TREE, &vectors).map(Arc::new)
            })?,
            vectors,
            vocabulary: loader.vocabulary.unwrap_or_default(),
            shelf: Shelf::default(),
        })
    }

    /// The model that is compiled in, with every optional pack.
    #[cfg(feature = "builtin-models")]
    pub fn builtin() -> &'static Self {
        static MODEL: std::sync::LazyLock<Model> = std::sync::LazyLock::new(|| {
            let model = Model::from_packs(builtin_pack).expect("the packs in models/ belong to this release");
            Model { shelf: Shelf::builtin(), ..model }
        });
        &MODEL
    }
}

#[cfg(feature = "builtin-models")]
fn builtin_pack(name: &str) -> Option<&'static [u8]> {
    Some(match name {
        "lexicon" => include_bytes!("../../models/lexicon.pack"),
        "sandhi" => include_bytes!("../../models/sandhi.pack"),
        "lemmas" => include_bytes!("../../models/lemmas.pack"),
        "morph" => include_bytes!("../../models/morph.pack"),
        "sentence" => include_bytes!("../../models/sentence.pack"),
        "syntax" => include_bytes!("../../models/syntax.pack"),
        _ => return None,
    })
}

#[cfg(all(test, feature = "builtin-models"))]
mod tests {
    use super::*;

    fn with_morph(bytes: Option<Vec<u8>>) -> String {
        let fetch =
            |name: &str| if name == "morph" { bytes.clone() } else { builtin_pack(name).map(Vec::from) };
        Model::from_packs(fetch).err().unwrap().to_string()
    }

    #[test]
    fn a_pack_that_does_not_belong_is_named() {
        let (weights, vocabulary): (Weights, _) =
            pack::read("sentence", builtin_pack("sentence").unwrap()).unwrap();
        assert!(with_morph(None).starts_with("morph.pack is missing"));
        assert!(
            with_morph(pack::write("morph", vocabulary + 1, &weights).ok()).contains("another lexicon.pack")
        );
        assert!(
            with_morph(pack::write("morph", vocabulary, &weights).ok()).contains("does not fit this build")
        );
    }
}
