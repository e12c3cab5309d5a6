//! Parses by scoring every word as the head of every other, and taking the best spanning tree.

use std::sync::Arc;

use ndarray::Array2;

use super::network::Parser;
use super::{Link, Node, Parse};
use crate::decode::spanning_tree;
use crate::features::Row;
use crate::nn::weights::{Matrix, Weights};
use crate::nn::{self, flat, flat_mut, lanes, softmax};
use crate::sort::sort_by;
use crate::{Labels, karaka};

pub(super) const LEAST_OTHER_HEAD: f32 = 0.03;
pub(super) const MOST_OTHER_HEADS: usize = 3;
/// More than any arcs' scores can differ by.
const PINNED: f32 = 1e5;

/// How scores become arcs.
#[derive(Clone, Copy)]
pub(crate) struct Decoding {
    /// A network is too sure of itself; dividing its scores by this makes its probabilities true.
    pub temperature: f32,
    /// What a second root must gain over a single tree; `None` allows only one.
    pub root_cost: Option<f32>,
}

impl Decoding {
    pub const TREE: Self = Self { temperature: 1.8, root_cost: None };
    /// The default kāraka parser's. A verse may hold several clauses that nothing joins.
    pub const FOREST: Self = Self { temperature: 1.7, root_cost: Some(0.0) };
}

/// For each word, its head in the best tree and then its other likely heads, with their probabilities.
/// `scores` are `[words, words + 1]`, and column 0 is the root.
pub(crate) fn ranked_heads(
    mut scores: Array2<f32>,
    pinned: &[Option<usize>],
    Decoding { temperature, root_cost }: Decoding,
) -> Vec<Vec<(usize, f32)>> {
    let mut probabilities: Vec<Vec<f32>> = flat(&scores)
        .chunks(scores.ncols())
        .map(|row| row.iter().map(|score| score / temperature).collect())
        .collect();
    probabilities.iter_mut().for_each(|row| softmax(row));
    for (word, &head) in pinned.iter().enumerate() {
        if let Some(head) = head {
            scores[[word, head]] += PINNED;
            probabilities[word][head] = 1.0;
        }
    }
    let rank = |(chosen, probabilities): (usize, Vec<f32>)| {
        let mut heads: Vec<(usize, f32)> = probabilities.into_iter().enumerate().collect();
        heads.retain(|&(head, probability)| head == chosen || probability >= LEAST_OTHER_HEAD);
        sort_by(&mut heads, |a, b| (b.0 == chosen).cmp(&(a.0 == chosen)).then(b.1.total_cmp(&a.1)));
        heads.truncate(1 + MOST_OTHER_HEADS);
        heads
    };
    let heads = match root_cost {
        Some(cost) => spanning_tree::forest(scores.view(), cost.into()),
        None => spanning_tree::heads(scores.view()),
    };
    heads.into_iter().zip(probabilities).map(rank).collect()
}

/// The heads nearest to a parser's `chosen` ones that keep the pins and still make a tree or forest.
pub(super) fn heads_with_pins(chosen: &[usize], pinned: &[Option<usize>]) -> Vec<usize> {
    let scores = Array2::from_shape_fn((chosen.len(), chosen.len() + 1), |(word, head)| {
        PINNED * f32::from(pinned[word] == Some(head)) + f32::from(chosen[word] == head)
    });
    spanning_tree::forest(scores.view(), 0.5)
}

fn best_relation(scores: &[f32], head: usize) -> usize {
    let best = (1..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
    best.filter(|_| head != 0).unwrap_or(0)
}

/// One or more biaffine networks, whose scores are averaged.
pub(crate) struct Biaffine {
    pub networks: Vec<Parser>,
    labels: Labels,
    decoding: Decoding,
}

fn row(node: &Node, labels: Labels) -> Row {
    match labels {
        Labels::Ud => Row::of_word(&node.token, node.doubt),
        Labels::Karaka => karaka::input::row(node),
    }
}

impl Biaffine {
    pub fn load(weights: Weights, labels: Labels, decoding: Decoding, vectors: &Arc<Matrix>) -> Option<Self> {
        Self::ensemble(vec![weights], labels, decoding, vectors)
    }

    pub fn ensemble(
        networks: Vec<Weights>,
        labels: Labels,
        decoding: Decoding,
        vectors: &Arc<Matrix>,
    ) -> Option<Self> {
        let table_size = row(&Node::default(), labels).table_size;
        let load = |weights| Parser::load(weights, table_size, labels.relations().len(), vectors);
        let networks: Vec<Parser> = networks.into_iter().map(load).collect::<Option<_>>()?;
        (!networks.is_empty()).then_some(Self { networks, labels, decoding })
    }
}

impl Parse for Biaffine {
    fn keeps_pins(&self) -> bool {
        true
    }

    fn parse(&self, nodes: &[Node], pinned: &[Option<usize>]) -> Vec<Vec<Link>> {
        let rows: Vec<Row> = nodes.iter().map(|node| row(node, self.labels)).collect();
        let readings: Vec<_> = self.networks.iter().map(|network| network.arc_scores(&rows)).collect();
        let mut scores = Array2::zeros((nodes.len(), nodes.len() + 1));
        let share = 1.0 / readings.len() as f32;
        readings.iter().for_each(|(own, _)| lanes::add_scaled(flat_mut(&mut scores), share, flat(own)));
        let heads = ranked_heads(scores, pinned, self.decoding);
        let arcs: Vec<(usize, usize)> = heads
            .iter()
            .enumerate()
            .flat_map(|(word, heads)| heads.iter().map(move |head| (word, head.0)))
            .collect();
        #[cfg(feature = "bench")]
        crate::bench::record_syntax(&rows, &arcs);
        let mut labels = Array2::zeros((arcs.len(), self.labels.relations().len()));
        for (network, (_, encoded)) in self.networks.iter().zip(&readings) {
            lanes::add_scaled(flat_mut(&mut labels), 1.0, flat(&network.label_scores(&rows, encoded, &arcs)));
        }
        let mut labels = (0..arcs.len()).map(|arc| nn::row(&labels, arc));
        let link =
            |((head, confidence), scores)| Link { head, relation: best_relation(scores, head), confidence };
        heads.into_iter().map(|heads| heads.into_iter().zip(&mut labels).map(link).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pin_that_turns_an_arc_round_changes_little_else() {
        assert_eq!(heads_with_pins(&[3, 3, 0], &[Some(2), None, None]), [2, 3, 0]);
        assert_eq!(heads_with_pins(&[3, 3, 0], &[None, None, Some(1)]), [0, 3, 1]);
    }
}
