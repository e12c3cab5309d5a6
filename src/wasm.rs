//! The engine as its worker sees it. This is private to www/src/engine/, which has the public interface.
//!
//! Offsets become UTF-16 units on the way out, and bytes on the way in.

use js_sys::{Map, Reflect, Uint8Array};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

use crate::memory::Memory;
use crate::utf16::Utf16;
use crate::{
    Analysis, DetectorName, Doc, Error, Glosses, Labels, Model, Options, ParserName, Pin, Reading, Scheme,
    Sentence, Word,
};

/// A panic traps, which the worker reports as a crash; only the console can be told why.
#[wasm_bindgen(start)]
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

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

fn options(systems: JsValue) -> Result<Options, JsValue> {
    let Systems { labels, parser, detector } = from_js(systems, "options")?;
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

    #[wasm_bindgen(unchecked_return_type = "ParserName[]")]
    pub fn parsers(
        #[wasm_bindgen(unchecked_param_type = "Labels")] labels: JsValue,
    ) -> Result<JsValue, JsValue> {
        to_js(&from_js::<Labels>(labels, "labels")?.parsers().collect::<Vec<_>>())
    }

    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Map<string, Uint8Array>")] packs: &Map,
    ) -> Result<Engine, JsValue> {
        let bytes = |name: &str| packs.get(&name.into()).dyn_ref().map(Uint8Array::to_vec);
        Ok(Self { model: Model::from_packs(bytes).map_err(coded)?, glosses: None, memory: Memory::default() })
    }

    /// From now on, keeps as much analysis as this passage needs to be read again.
    pub fn remember(&mut self, passage: &Passage) {
        self.memory.fit(&passage.doc.source);
    }

    #[wasm_bindgen(js_name = missingPacks)]
    pub fn missing_packs(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Systems")] systems: JsValue,
    ) -> Result<Vec<String>, JsValue> {
        Ok(self
            .model
            .missing_packs(&options(systems)?)
            .map_err(coded)?
            .into_iter()
            .map(str::to_owned)
            .collect())
    }

    #[wasm_bindgen(js_name = addPack)]
    pub fn add_pack(&self, name: &str, bytes: Vec<u8>) -> Result<(), JsValue> {
        self.model.add_pack(name, bytes).map_err(coded)
    }

    #[wasm_bindgen(unchecked_return_type = "Attachment[]")]
    pub fn parse(
        &self,
        #[wasm_bindgen(unchecked_param_type = "readonly GivenWord[]")] words: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Systems")] systems: JsValue,
    ) -> Result<JsValue, JsValue> {
        let given: Vec<GivenWord> = from_js(words, "words")?;
        let limit = crate::Conllu::MAX_SENTENCE_WORDS;
        if given.len() > limit {
            return Err(js_error("input", &format!("a sentence may have {limit} words at most")));
        }
        let word =
            |GivenWord { analysis, confidence, line }| Word { analysis, confidence, line, ..Word::default() };
        let sentence = Sentence { words: given.into_iter().map(word).collect(), ..Sentence::default() };
        let mut doc = Doc { sentences: vec![sentence], ..Doc::default() };
        self.model.parse(&mut doc, &options(systems)?).map_err(coded)?;
        to_js(&doc.sentences[0].words.iter().map(|word| &word.attachment).collect::<Vec<_>>())
    }

    pub fn start(
        &self,
        text: &str,
        #[wasm_bindgen(unchecked_param_type = "Scheme | undefined")] scheme: JsValue,
        #[wasm_bindgen(unchecked_param_type = "readonly Pin[]")] pins: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Systems")] systems: JsValue,
    ) -> Result<Passage, JsValue> {
        let offsets = Utf16::new(text);
        let pins = from_js::<Vec<Pin>>(pins, "pins")?.into_iter().map(|pin| offsets.pin_in_bytes(text, pin));
        let pins = pins.collect::<Result<_, _>>().map_err(coded)?;
        let options = Options { scheme: from_js(scheme, "scheme")?, pins, ..options(systems)? };
        let reading = self.model.start(text, &options).map_err(coded)?;
        Ok(Passage { doc: reading.outline().clone(), reading, offsets })
    }

    #[wasm_bindgen(js_name = nextSentence, unchecked_return_type = "Sentence | null")]
    pub fn next_sentence(&mut self, passage: &mut Passage) -> Result<JsValue, JsValue> {
        let Some(sentence) = passage.reading.next_recalling(&self.model, &mut self.memory) else {
            return Ok(JsValue::NULL);
        };
        let in_units = passage.offsets.sentence_in_units(&passage.doc, &sentence);
        passage.doc.sentences.push(sentence);
        to_js(&in_units)
    }

    /// Writes the sentences read so far, as the CLI would.
    pub fn write(
        &self,
        passage: &mut Passage,
        #[wasm_bindgen(unchecked_param_type = "ExportFormat")] format: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Scheme")] script: JsValue,
    ) -> Result<String, JsValue> {
        let script: Scheme = from_js(script, "script")?;
        passage.doc.notices.clone_from(&passage.reading.outline().notices);
        if let Some(glosses) = &self.glosses {
            passage.doc.add_glosses(glosses);
        }
        Ok(match from_js(format, "format")? {
            ExportFormat::Text => passage.doc.to_text(script),
            ExportFormat::Conllu => passage.doc.to_conllu("passage", script),
            ExportFormat::Html => passage.doc.to_html("passage", script),
            ExportFormat::Tei => passage.doc.to_tei("passage", script),
            ExportFormat::Json => serde_json::to_string(&passage.doc).map_err(JsError::from)? + "\n",
        })
    }

    #[wasm_bindgen(js_name = setGlosses)]
    pub fn set_glosses(&mut self, tsv: &str) -> Result<(), JsValue> {
        self.glosses = Some(Glosses::from_tsv(tsv).map_err(|error| js_error("pack", &error.to_string()))?);
        Ok(())
    }

    pub fn gloss(&self, lemma: &str, upos: &str) -> Option<String> {
        self.glosses.as_ref()?.get(lemma, upos).map(str::to_owned)
    }

    pub fn transliterate(
        texts: Vec<String>,
        #[wasm_bindgen(unchecked_param_type = "Scheme")] to: JsValue,
    ) -> Result<Vec<String>, JsValue> {
        let to: Scheme = from_js(to, "scheme")?;
        Ok(texts.iter().map(|text| crate::transliterate(text, to)).collect())
    }
}

#[wasm_bindgen]
impl Passage {
    /// The outline, with an empty `source`. It has an object for each syllable, and the main thread
    /// parses that many from JSON several times faster than it takes them from a message.
    #[wasm_bindgen(js_name = outlineJson)]
    pub fn outline_json(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.offsets.outline_in_units(self.reading.outline()))?)
    }

    /// The outline's notices, and those that reading has added since.
    #[wasm_bindgen(unchecked_return_type = "Notice[]")]
    pub fn notices(&self) -> Result<JsValue, JsValue> {
        to_js(&self.reading.outline().notices)
    }
}

fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}

fn from_js<T: DeserializeOwned>(value: JsValue, name: &str) -> Result<T, JsValue> {
    serde_wasm_bindgen::from_value(value).map_err(|error| {
        let cause = js_sys::Error::from(JsValue::from(error)).message();
        js_error("input", &format!("bad {name}: {cause}"))
    })
}

fn coded(error: Error) -> JsValue {
    let code = match error {
        Error::Empty => "empty",
        Error::NoSanskrit => "no-sanskrit",
        Error::Pack { .. } => "pack",
        Error::Pin(_) => "pin",
        _ => "input",
    };
    js_error(code, &error.to_string())
}

/// An error with one of the codes of www/src/engine/errors.ts.
fn js_error(code: &str, message: &str) -> JsValue {
    let error = js_sys::Error::new(message);
    Reflect::set(&error, &"code".into(), &code.into()).expect("a new error takes properties");
    error.into()
}
