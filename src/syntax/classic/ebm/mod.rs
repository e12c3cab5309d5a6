//! An energy-based model, to which a sentence is a set of words.
//!
//! A network scores each relation between each two words, knowing nothing of where they stand, so
//! *rāmaḥ vanam gacchati* and *vanam gacchati rāmaḥ* get one tree. A score is an energy with its sign
//! turned, and a tree's score is the sum of its arcs'.

mod features;
mod scores;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::RELATIONS;
use super::cooccurrence::{Cooccurrence, Table};
use super::sparse::{Layers, Network};
use super::symbols::Symbols;
use crate::sort::sort_by_key;
use crate::syntax::graph::{Decoding, ranked_heads};
use crate::syntax::{Link, Node, Parse};
pub use features::features;
pub use scores::Scores;

const DECODING: Decoding = Decoding { temperature: 0.9, root_cost: None };

#[derive(Serialize, Deserialize)]
pub struct Body {
    pub corpus: Table,
    pub layers: Layers,
}

pub struct Energy {
    corpus: Cooccurrence,
    network: Network,
}

impl Energy {
    pub fn load(Body { corpus, layers }: Body) -> Option<Self> {
        Some(Self { corpus: Cooccurrence::load(corpus)?, network: Network::load(layers, RELATIONS)? })
    }

    fn scores(&self, words: &[Symbols]) -> Scores {
        let row = |pairs: Vec<Vec<u32>>| {
            let scores = self.network.scores(&pairs);
            (0..pairs.len()).map(|head| std::array::from_fn(|relation| scores[[head, relation]])).collect()
        };
        Scores(features(words, &self.corpus).map(row).collect())
    }
}

pub struct Ebm {
    pub energy: Arc<Energy>,
    /// Whether the rules of case and agreement prune its arcs.
    pub pruned: bool,
}

impl Parse for Ebm {
    fn keeps_pins(&self) -> bool {
        true
    }

    fn parse(&self, nodes: &[Node], pinned: &[Option<usize>]) -> Vec<Vec<Link>> {
        // Sorted, so that even ties and rounding cannot depend on the sentence's own order.
        let words = Symbols::of_sentence(nodes);
        let mut order: Vec<usize> = (0..words.len()).collect();
        sort_by_key(&mut order[1..], |&word| words[word]);
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &word)| places[word] = place);
        let words: Vec<Symbols> = order.iter().map(|&word| words[word]).collect();
        let pinned: Vec<_> =
            order[1..].iter().map(|&word| pinned[word - 1].map(|head| places[head])).collect();

        let mut scores = self.energy.scores(&words);
        if self.pruned {
            scores.prune(&words);
            scores.weigh_siblings();
        }
        let heads = ranked_heads(scores.pooled_arcs(), &pinned, DECODING);
        let links = |&place: &usize| {
            let link = |&(head, confidence): &(usize, f32)| Link {
                head: order[head],
                relation: scores.relation(place - 1, head),
                confidence,
            };
            heads[place - 1].iter().map(link).collect()
        };
        places[1..].iter().map(links).collect()
    }
}
