//! Records what the default networks are given while a text is read, and runs them on it again with
//! nothing else in between. Only the benchmark's own build has this; see www/bench/networks/.

mod call;
#[cfg(target_arch = "wasm32")]
mod wasm;

use std::hint::black_box;
use std::sync::{Mutex, MutexGuard};

use crate::features::Row;
use crate::morph::network::Candidates;
use crate::{Error, Model, Options, nn};
use call::Call;
pub use call::{Network, Transcript};

/// The calls so far, while a text is being recorded.
static TAPE: Mutex<Option<Vec<Call>>> = Mutex::new(None);

fn tape() -> MutexGuard<'static, Option<Vec<Call>>> {
    TAPE.lock().expect("nothing that holds the tape panics")
}

fn record(call: impl FnOnce() -> Call) {
    if let Some(calls) = &mut *tape() {
        calls.push(call());
    }
}

pub(crate) fn record_morph(segments: &[&Candidates]) {
    record(|| Call::Morph(segments.iter().copied().cloned().collect()));
}

pub(crate) fn record_sentence(words: &[&Row]) {
    record(|| Call::Sentence(words.iter().copied().cloned().collect()));
}

pub(crate) fn record_syntax(words: &[Row], arcs: &[(usize, usize)]) {
    record(|| Call::Syntax { words: words.to_vec(), arcs: arcs.to_vec() });
}

/// Every call of a network that reading one text made.
pub struct Recording(Vec<Call>);

impl Recording {
    pub fn new(model: &Model, text: &str) -> Result<Self, Error> {
        *tape() = Some(Vec::new());
        let read = model.read(text, &Options::default());
        let calls = tape().take().unwrap_or_default();
        read.map(|_| Self(calls))
    }

    fn calls(&self, network: Network) -> impl Iterator<Item = &Call> {
        self.0.iter().filter(move |call| call.network() == network)
    }

    /// Makes one network's calls again, and gives the multiply-adds of its dense layers.
    pub fn replay(&self, model: &Model, network: Network) -> u64 {
        let before = nn::multiply_adds();
        for call in self.calls(network) {
            black_box(call.run(model));
        }
        nn::multiply_adds() - before
    }

    pub fn transcripts(&self, model: &Model, network: Network) -> Vec<Transcript> {
        self.calls(network).map(|call| call.transcript(model)).collect()
    }
}

/// Runs the kernel on data in the nearest cache, and gives the multiply-adds that it did.
pub fn peak(rounds: u32) -> u64 {
    nn::peak(rounds)
}
