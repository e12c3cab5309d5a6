//! The recordings as www/bench/networks/ours.ts sees them.

use wasm_bindgen::prelude::*;

use super::{Network, Recording, Transcript};
use crate::Model;
use crate::wasm::js::{Failure, Packs};

#[wasm_bindgen]
pub struct Bench {
    model: Model,
    recordings: Vec<Recording>,
}

#[wasm_bindgen]
impl Bench {
    /// Records each of `texts`, which is then known by its index.
    #[wasm_bindgen(constructor)]
    pub fn new(packs: &Packs, texts: Vec<String>) -> Result<Bench, Failure> {
        let model = Model::from_packs(|name| packs.get(name))?;
        let recordings = texts.iter().map(|text| Recording::new(&model, text)).collect::<Result<_, _>>()?;
        Ok(Self { model, recordings })
    }

    pub fn transcripts(&self, text: usize, network: Network) -> Vec<Transcript> {
        self.recordings[text].transcripts(&self.model, network)
    }

    pub fn replay(&self, text: usize, network: Network) -> f64 {
        self.recordings[text].replay(&self.model, network) as f64
    }

    pub fn peak(&self, rounds: u32) -> f64 {
        super::peak(rounds) as f64
    }
}
