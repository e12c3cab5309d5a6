//! The engine as its worker sees it. This is private to www/src/engine/, which has the public interface.
//!
//! Offsets become UTF-16 units on the way out, and bytes on the way in. Whatever has fields crosses as JSON.

pub(crate) mod js;

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use self::js::{Failure, Packs, from_json, to_json};
use crate::memory::Memory;
use crate::utf16::Utf16;
use crate::{
    Analysis, DetectorName, Doc, Glosses, Labels, Model, Options, ParserName, Pin, Reading, Scheme, Sentence,
    Word,
};

#[wasm_bindgen]
pub struct Engine {
    model: Model,
    glosses: Option<Glosses>,
    memory: Memory,
}

/// A text being read, and its sentences so far.
#[wasm_bindgen]
pub struct Passage {
    reading: Reading,
    doc: Doc,
    offsets: Utf16,
}

#[derive(Deserialize, tsify::Tsify)]
#[serde(rename_all = "lowercase")]
enum ExportFormat {
    Text,
    Conllu,
    Json,
    Html,
    Tei,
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
        self.memory.fit(&passage.doc.source);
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

    pub fn start(&self, text: &str, scheme: &str, pins: &str, systems: &str) -> Result<Passage, Failure> {
        let offsets = Utf16::new(text);
        let pins =
            from_json::<Vec<Pin>>(pins, "pins")?.into_iter().map(|pin| offsets.pin_in_bytes(text, pin));
        let pins = pins.collect::<Result<_, _>>()?;
        let options = Options { scheme: from_json(scheme, "scheme")?, pins, ..options(systems)? };
        let reading = self.model.start(text, &options)?;
        Ok(Passage { doc: reading.outline().clone(), reading, offsets })
    }

    #[wasm_bindgen(js_name = nextSentence)]
    pub fn next_sentence(&mut self, passage: &mut Passage) -> Option<String> {
        let sentence = passage.reading.next_recalling(&self.model, &mut self.memory)?;
        let in_units = passage.offsets.sentence_in_units(&passage.doc, &sentence);
        passage.doc.sentences.push(sentence);
        Some(to_json(&in_units))
    }

    /// Writes the sentences read so far, as the CLI would.
    pub fn write(&self, passage: &mut Passage, format: &str, script: &str) -> Result<String, Failure> {
        let script: Scheme = from_json(script, "script")?;
        passage.doc.notices.clone_from(&passage.reading.outline().notices);
        if let Some(glosses) = &self.glosses {
            passage.doc.add_glosses(glosses);
        }
        Ok(match from_json(format, "format")? {
            ExportFormat::Text => passage.doc.to_text(script),
            ExportFormat::Conllu => passage.doc.to_conllu("passage", script),
            ExportFormat::Html => passage.doc.to_html("passage", script),
            ExportFormat::Tei => passage.doc.to_tei("passage", script),
            ExportFormat::Json => to_json(&passage.doc) + "\n",
        })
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
    /// The outline, with an empty `source`.
    pub fn outline(&self) -> String {
        to_json(&self.offsets.outline_in_units(self.reading.outline()))
    }

    /// The outline's notices, and those that reading has added since.
    pub fn notices(&self) -> String {
        to_json(&self.reading.outline().notices)
    }
}
