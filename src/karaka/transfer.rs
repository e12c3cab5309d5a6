//! The default kāraka parser: one network that reads each sentence twice.
//!
//! Word order tells much in prose and little in ornate verse. So the network reads the words as they
//! are written, and again sorted by their grammar, which puts *mahābalaḥ* beside *rāmaḥ* wherever the
//! metre had put it. The two readings' scores are averaged.

use super::treebank_tag::KIND_COUNT;
use crate::features::{Row, suffix};
use crate::syntax::Node;
use crate::syntax::graph::{Decoding, Ordering};
use crate::tag::{self, Tag};

/// Particles that lean on the word before them, in the lexicon's letters.
const ENCLITICS: [&[u8]; 10] = [b"ca", b"vA", b"api", b"eva", b"iva", b"tu", b"hi", b"iti", b"sma", b"saha"];
/// The order of the cases in the sorted reading. Indeclinables come before them, and verbs after.
const CASES: [&str; 8] = ["Voc", "Gen", "Nom", "Loc", "Abl", "Dat", "Ins", "Acc"];

/// The sorted reading's share in the scores.
const SORTED_SHARE: f32 = 0.35;
/// A verse may hold several clauses that nothing joins, and so be a forest.
pub(crate) const DECODING: Decoding = Decoding { temperature: 1.3, root_cost: Some(2.0) };

#[derive(Clone, Copy)]
pub enum View {
    Written,
    Sorted,
}

/// The DCS parser's columns, so that its weights serve, and then this parser's own.
pub fn row(node: &Node, view: View) -> Row {
    let mut row = Row::of_word(&node.token, node.doubt);
    row.push_hashed(suffix(&node.token.form, 3), 512);
    row.push_hashed(suffix(&node.token.form, 2), 256);
    row.push_scale(node.sounds as f32, &[5.0, 7.0, 9.0, 12.0, 16.0]);
    row.push(2 * usize::from(node.is_compound) + usize::from(node.has_other_gender), 4);
    row.push(node.treebank_kind.into(), KIND_COUNT);
    // Training has two more values, for the same views of trees that were converted from the DCS.
    row.push(view as usize, 4);
    row
}

/// A word's place in the sorted reading, from 1; 0 for an enclitic, which stays behind its neighbour.
pub fn rank(node: &Node) -> u16 {
    let tag: Tag = node.token.tag;
    let Some(case) = CASES.iter().position(|&case| case == tag.value(tag::CASE)) else {
        return match tag.upos() {
            _ if ENCLITICS.contains(&&node.token.lemma[..]) => 0,
            "VERB" => 1000 + u16::from(tag.get(tag::MOOD) != 0),
            _ => 1,
        };
    };
    // Masculine and neuter are often mistaken for each other, so only the feminine stands apart.
    let group = (case * 4 + tag.get(tag::NUMBER)) * 2 + usize::from(tag.value(tag::GENDER) == "Fem");
    let part = match tag.upos() {
        "PRON" => 0,
        "NOUN" if !node.has_other_gender => 3 - usize::from(node.is_compound),
        "VERB" if !node.is_compound => 4,
        _ => 1,
    };
    (2 + group * 5 + part) as u16
}

/// The words' indices in the sorted reading.
fn sorted(nodes: &[Node]) -> Vec<usize> {
    let mut ranks: Vec<u16> = nodes.iter().map(rank).collect();
    for at in 1..ranks.len() {
        if ranks[at] == 0 {
            ranks[at] = ranks[at - 1];
        }
    }
    let mut order: Vec<usize> = (0..nodes.len()).collect();
    order.sort_by_key(|&at| ranks[at]);
    order
}

fn ordering(nodes: &[Node], view: View, share: f32) -> Ordering {
    let words = match view {
        View::Written => (0..nodes.len()).collect(),
        View::Sorted => sorted(nodes),
    };
    Ordering { rows: words.iter().map(|&word| row(&nodes[word], view)).collect(), words, share }
}

pub(crate) fn orderings(nodes: &[Node]) -> Vec<Ordering> {
    vec![ordering(nodes, View::Written, 1.0 - SORTED_SHARE), ordering(nodes, View::Sorted, SORTED_SHARE)]
}

/// The one reading that `biaffine` and `dcst` make.
pub(crate) fn as_written(nodes: &[Node]) -> Vec<Ordering> {
    vec![ordering(nodes, View::Written, 1.0)]
}
