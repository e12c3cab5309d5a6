//! Chooses each word's extent, lemma and grammar among the splitter's shortlist.
//!
//! *vanam* is nominative or accusative, and *tataḥ* an adverb or a participle; only the words around
//! can tell, and they may be lines away. So a BiLSTM reads the shortlists and weighs them again.

pub(crate) mod choice;
pub mod input;
pub mod network;
pub(crate) mod words;

use std::sync::{Mutex, PoisonError};

use crate::doc::Danda;
use crate::sandhi::shortlist::Segment;
use crate::window::Around;
use network::{Candidates, Chooser};

/// The segments that the network sees on each side of a block.
const CONTEXT: usize = 20;

/// A line's shortlist, and the daṇḍa after it.
pub(crate) type Shortlist = (Vec<Segment>, Option<Danda>);

/// A block's shortlists, and what the network is told about each of their segments.
pub(crate) struct Unweighed {
    /// [`weigh`] takes them, while the neighbours may still be reading the inputs.
    shortlists: Mutex<Vec<Shortlist>>,
    inputs: Vec<Candidates>,
}

impl Unweighed {
    pub fn new(shortlists: Vec<Shortlist>) -> Self {
        let mut inputs = Vec::new();
        for (segments, danda) in &shortlists {
            let mut rows = input::rows(segments, *danda).into_iter();
            inputs.extend(segments.iter().map(|segment| -> Candidates {
                let odds = segment.candidates.iter().map(|candidate| candidate.probability);
                odds.zip(&mut rows).map(|(odds, row)| (row, odds)).collect()
            }));
        }
        Self { shortlists: Mutex::new(shortlists), inputs }
    }
}

/// Takes a block's shortlists, and gives them with the network's probabilities.
pub(crate) fn weigh(block: Around<&Unweighed>, chooser: &Chooser) -> Vec<Shortlist> {
    let inputs = block.map(|block| block.inputs.as_slice());
    let weights = inputs.read(CONTEXT, |segments| {
        #[cfg(feature = "bench")]
        crate::bench::record_morph(segments);
        chooser.probabilities(segments)
    });
    let mut shortlists =
        std::mem::take(&mut *block.own.shortlists.lock().unwrap_or_else(PoisonError::into_inner));
    let segments = shortlists.iter_mut().flat_map(|line| &mut line.0);
    let candidates = segments.flat_map(|segment| &mut segment.candidates);
    for (candidate, weight) in candidates.zip(weights.into_iter().flatten()) {
        candidate.probability = weight;
    }
    shortlists
}
