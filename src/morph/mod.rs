//! Chooses each word's extent, lemma and grammar among the splitter's shortlist.
//!
//! *vanam* is nominative or accusative, and *tataḥ* an adverb or a participle; only the words around
//! can tell, and they may be lines away. So a BiLSTM reads the shortlists and weighs them again.

pub(crate) mod choice;
pub mod input;
pub mod network;
pub(crate) mod words;

use crate::doc::Danda;
use crate::sandhi::shortlist::Segment;
use crate::window::Window;
use network::{Candidates, Chooser};

/// The segments that the network sees on each side of a block.
const CONTEXT: usize = 20;

/// A line's shortlist, and the daṇḍa after it.
pub(crate) type Shortlist = (Vec<Segment>, Option<Danda>);

/// Weighs shortlists block by block, one block behind what it is given.
#[derive(Default)]
pub(crate) struct Weigher(Window<Vec<Shortlist>, Candidates, CONTEXT>);

impl Weigher {
    /// Takes the next block, or `None` at the end, and gives the one before with the network's probabilities.
    pub fn advance(&mut self, next: Option<Vec<Shortlist>>, chooser: &Chooser) -> Option<Vec<Shortlist>> {
        let with_inputs = |block: Vec<Shortlist>| {
            let mut inputs = Vec::new();
            for (segments, danda) in &block {
                let mut rows = input::rows(segments, *danda).into_iter();
                for segment in segments {
                    inputs.push(
                        segment
                            .candidates
                            .iter()
                            .zip(&mut rows)
                            .map(|(c, row)| (row, c.probability))
                            .collect(),
                    );
                }
            }
            (block, inputs)
        };
        let (mut block, weighed) =
            self.0.advance(next.map(with_inputs), |segments| chooser.probabilities(segments))?;
        let candidates =
            block.iter_mut().flat_map(|line| &mut line.0).flat_map(|segment| &mut segment.candidates);
        candidates
            .zip(weighed.into_iter().flatten())
            .for_each(|(candidate, weight)| candidate.probability = weight);
        Some(block)
    }
}
