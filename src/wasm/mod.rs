//! The engine as its worker sees it. This is private to www/src/engine/, which has the public interface.
//!
//! Offsets become UTF-16 units on the way out, and bytes on the way in. Whatever has fields crosses as JSON.

pub(crate) mod js;

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use self::js::{Failure, Packs, from_json, to_json};
use crate::formats::Writer;
use crate::memory::Memory;
use crate::pipeline::Pipeline;
use crate::utf16::{SectionsInUnits, Utf16};
use crate::{
    Analysis, DetectorName, Doc, Glosses, Labels, Model, Options, Output, ParserName, Pin, Scheme, Sentence,
    Word,
};

#[wasm_bindgen]
pub struct Engine {
    model: Model,
    glosses: Option<Glosses>,
    memory: Memory,
}

/// A text being read. It keeps no sentence that it has given.
#[wasm_bindgen]
pub struct Passage {
    source: String,
    pipeline: Pipeline,
    /// `None` once an export has ended.
    destination: Option<Destination>,
}

enum Destination {
    Sections(SectionsInUnits),
    /// With what has been written and not yet given.
    Export(Writer, Vec<u8>),
}

/// The label set, parser and detector that were asked for.
#[derive(Deserialize, tsify::Tsify)]
struct Systems {
    #[tsify(optional)]
    labels: Option<Labels>,
    #[tsify(optional)]
    parser: Option<ParserName>,
    #[tsify(optional)]
    detector: Option<DetectorName>,
}

fn options(systems: &str) -> Result<Options, Failure> {
    let Systems { labels, parser, detector } = from_json(systems, "options")?;
    Ok(Options {
        labels: labels.unwrap_or_default(),
        parser,
        detector: detector.unwrap_or_default(),
        ..Options::default()
    })
}

/// As much of a [`Word`] as a parser reads.
#[derive(Deserialize, tsify::Tsify)]
struct GivenWord {
    analysis: Analysis,
    confidence: f32,
    line: usize,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(js_name = packNames)]
    pub fn pack_names() -> Vec<String> {
        Model::PACKS.iter().map(|&name| name.to_owned()).collect()
    }

    #[wasm_bindgen(js_name = optionalPackNames)]
    pub fn optional_pack_names() -> Vec<String> {
        Model::OPTIONAL_PACKS.iter().map(|&name| name.to_owned()).collect()
    }

    pub fn parsers(labels: &str) -> Result<String, Failure> {
        Ok(to_json(&from_json::<Labels>(labels, "labels")?.parsers().collect::<Vec<_>>()))
    }

    #[wasm_bindgen(constructor)]
    pub fn new(packs: &Packs) -> Result<Engine, Failure> {
        Ok(Self {
            model: Model::from_packs(|name| packs.get(name))?,
            glosses: None,
            memory: Memory::default(),
        })
    }

    /// From now on, keeps as much analysis as this passage needs to be read again.
    pub fn remember(&mut self, passage: &Passage) {
        self.memory.fit(&passage.source);
    }

    #[wasm_bindgen(js_name = missingPacks)]
    pub fn missing_packs(&self, systems: &str) -> Result<Vec<String>, Failure> {
        Ok(self.model.missing_packs(&options(systems)?)?.into_iter().map(str::to_owned).collect())
    }

    #[wasm_bindgen(js_name = addPack)]
    pub fn add_pack(&self, name: &str, bytes: Vec<u8>) -> Result<(), Failure> {
        Ok(self.model.add_pack(name, bytes)?)
    }

    pub fn parse(&self, words: &str, systems: &str) -> Result<String, Failure> {
        let given: Vec<GivenWord> = from_json(words, "words")?;
        let limit = crate::Conllu::MAX_SENTENCE_WORDS;
        if given.len() > limit {
            return Err(Failure::coded("input", &format!("a sentence may have {limit} words at most")));
        }
        let word =
            |GivenWord { analysis, confidence, line }| Word { analysis, confidence, line, ..Word::default() };
        let sentence = Sentence { words: given.into_iter().map(word).collect(), ..Sentence::default() };
        let mut doc = Doc { sentences: vec![sentence], ..Doc::default() };
        self.model.parse(&mut doc, &options(systems)?)?;
        Ok(to_json(&doc.sentences[0].words.iter().map(|word| &word.attachment).collect::<Vec<_>>()))
    }

    pub fn start(&self, source: String, scheme: &str, pins: &str, systems: &str) -> Result<Passage, Failure> {
        let offsets = Utf16::new(&source);
        let pins =
            from_json::<Vec<Pin>>(pins, "pins")?.into_iter().map(|pin| offsets.pin_in_bytes(&source, pin));
        let pins = pins.collect::<Result<_, _>>()?;
        let options = Options { scheme: from_json(scheme, "scheme")?, pins, ..options(systems)? };
        let pipeline = Pipeline::start(&self.model, &source, &options)?;
        Ok(Passage {
            source,
            pipeline,
            destination: Some(Destination::Sections(SectionsInUnits::new(offsets))),
        })
    }

    /// Has a passage that was just started written as the CLI would write it.
    #[wasm_bindgen(js_name = startExport)]
    pub fn start_export(&self, passage: &mut Passage, format: &str, script: &str) -> Result<(), Failure> {
        let output = Output::new(from_json(format, "format")?, from_json(script, "script")?);
        let (Passage { source, pipeline, destination }, mut bytes) = (passage, Vec::new());
        let writer = in_memory(Writer::start(pipeline, &self.model, source, "passage", output, &mut bytes));
        *destination = Some(Destination::Export(writer, bytes));
        Ok(())
    }

    /// The JSON of the next section, or the next text of an export; `None` at the end.
    pub fn advance(&self, passage: &mut Passage) -> Option<String> {
        let Passage { source, pipeline, destination } = passage;
        let section = pipeline.advance(&self.model, source, &self.memory);
        let written = match (destination.as_mut()?, section) {
            (Destination::Sections(in_units), section) => {
                return Some(to_json(&in_units.convert(source, section?)));
            }
            (Destination::Export(writer, bytes), Some(mut section)) => {
                self.glosses.iter().for_each(|glosses| glosses.add_to(&mut section.sentences));
                in_memory(writer.push(source, section, bytes));
                std::mem::take(bytes)
            }
            (Destination::Export(writer, bytes), None) => {
                in_memory(writer.end(source, &pipeline.notices(), bytes));
                let rest = std::mem::take(bytes);
                *destination = None;
                rest
            }
        };
        String::from_utf8(written).ok()
    }

    #[wasm_bindgen(js_name = setGlosses)]
    pub fn set_glosses(&mut self, tsv: &str) -> Result<(), Failure> {
        self.glosses = Some(Glosses::from_tsv(tsv)?);
        Ok(())
    }

    pub fn gloss(&self, lemma: &str, upos: &str) -> Option<String> {
        self.glosses.as_ref()?.get(lemma, upos).map(str::to_owned)
    }

    pub fn transliterate(texts: &str, to: &str) -> Result<String, Failure> {
        let (texts, to): (Vec<String>, Scheme) = (from_json(texts, "texts")?, from_json(to, "scheme")?);
        Ok(to_json(&texts.iter().map(|text| crate::transliterate(text, to)).collect::<Vec<_>>()))
    }
}

#[wasm_bindgen]
impl Passage {
    /// The schemes of the sections so far.
    pub fn schemes(&self) -> String {
        to_json(&self.pipeline.schemes())
    }

    /// The notices of the sections so far.
    pub fn notices(&self) -> String {
        to_json(&self.pipeline.notices())
    }
}

fn in_memory<T>(written: std::io::Result<T>) -> T {
    written.unwrap_or_else(|_| unreachable!("a vector takes any bytes"))
}
