//! What the engine takes from JavaScript, and how values and errors cross over.
//!
//! Values cross as JSON: one string is far quicker to hand over, and then to post, than an object for each field.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::Error;

#[wasm_bindgen]
extern "C" {
    /// Each pack, in the chunks that it was inflated in.
    #[wasm_bindgen(typescript_type = "Map<string, Uint8Array[]>")]
    pub type Packs;
    #[wasm_bindgen(method, js_name = get)]
    fn chunks(this: &Packs, name: &str) -> Option<Vec<Chunk>>;

    type Chunk;
    #[wasm_bindgen(method, getter)]
    fn length(this: &Chunk) -> usize;
    #[wasm_bindgen(js_namespace = ["Uint8Array", "prototype", "set"], js_name = call)]
    fn copy(target: &mut [u8], chunk: &Chunk);

    /// An error with one of the codes of www/src/engine/errors.ts.
    #[wasm_bindgen(js_name = Error)]
    pub type Failure;
    #[wasm_bindgen(constructor, js_class = Error)]
    fn new(message: &str) -> Failure;
    #[wasm_bindgen(method, setter)]
    fn set_code(this: &Failure, code: &str);

    #[wasm_bindgen(js_namespace = ["String", "prototype", "normalize"], js_name = call)]
    pub fn normalize(text: &str, form: &str) -> String;
    #[wasm_bindgen(js_namespace = ["String", "prototype", "toLowerCase"], js_name = call)]
    pub fn lowercase(text: &str) -> String;

    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str);
}

/// A panic traps, which the worker reports as a crash; only the console can be told why.
#[wasm_bindgen(start)]
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
}

impl Packs {
    /// Joining the chunks here spares JavaScript a copy of them all.
    pub(crate) fn get(&self, name: &str) -> Option<Vec<u8>> {
        let chunks = self.chunks(name)?;
        let mut bytes = vec![0; chunks.iter().map(Chunk::length).sum()];
        let mut at = 0;
        for chunk in &chunks {
            copy(&mut bytes[at..], chunk);
            at += chunk.length();
        }
        Some(bytes)
    }
}

impl Failure {
    pub(super) fn coded(code: &str, message: &str) -> Self {
        let failure = Self::new(message);
        failure.set_code(code);
        failure
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::Empty => "empty",
            Error::NoSanskrit => "no-sanskrit",
            Error::Pack { .. } | Error::Glosses { .. } => "pack",
            Error::Pin(_) => "pin",
            _ => "input",
        };
        Self::coded(code, &error.to_string())
    }
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_else(|error| panic!("{error}"))
}

/// `name` is what the caller knows the value as.
pub(super) fn from_json<T: DeserializeOwned>(json: &str, name: &str) -> Result<T, Failure> {
    serde_json::from_str(json).map_err(|error| {
        let message = error.to_string();
        // The caller never saw the JSON, so a place in it would not help.
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        Failure::coded("input", &format!("bad {name}: {cause}"))
    })
}
