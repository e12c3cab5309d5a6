//! Gives a sentence its dependency tree.
//!
//! In *dharmakṣetre samavetāḥ māmakāḥ kim akurvata*, the verb is the root, *māmakāḥ* its subject and
//! *kim* its object. Verse puts words in almost any order, so the default parsers score every word as
//! the head of every other, and arcs may cross.

pub mod classic;
pub(crate) mod graph;
pub mod network;
mod refiner;
pub(crate) mod registry;
pub mod relations;

use crate::doc::{Attachment, Span, Word};
use crate::features::Token;
use crate::lexicon::Lexicon;
use crate::pin::Pin;
use crate::{Labels, karaka};

/// A word as a parser takes it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Node {
    /// Of a whole compound: its last member's form, lemma and tag.
    pub token: Token,
    /// 1 less the confidence in its analysis.
    pub doubt: f32,
    /// Whether it is a whole compound, as only a kāraka parser's words are.
    pub is_compound: bool,
    /// Whether it is a noun outside its own gender, and so probably describes another word.
    pub has_other_gender: bool,
    /// The number of sounds in the whole word.
    pub sounds: usize,
    /// The kind of tag that the kāraka treebank gave it; 0 if it is not from there.
    pub treebank_kind: u8,
}

/// An arc as a parser gives it, seen from the dependent.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Link {
    /// Counted from 1, with 0 for the root.
    pub head: usize,
    /// Its index among the label set's relations, of which the first is `root`.
    pub relation: usize,
    /// The probability that the head is right.
    pub confidence: f32,
}

pub trait Parse: Send + Sync {
    /// For each of one or more words, its link in the best tree and then any other likely links.
    /// `pinned` has the heads that the reader chose.
    fn parse(&self, nodes: &[Node], pinned: &[Option<usize>]) -> Vec<Vec<Link>>;

    /// Whether it searches around the pins. If not, its tree is corrected afterwards.
    fn keeps_pins(&self) -> bool {
        false
    }
}

impl Labels {
    pub(crate) fn relations(self) -> &'static [&'static str] {
        match self {
            Self::Ud => &relations::RELATIONS,
            Self::Karaka => &karaka::RELATIONS,
        }
    }

    /// Whether a reader who chose this relation was correcting another label set's tree.
    fn disowns(self, relation: &str) -> bool {
        relation != "root" && karaka::RELATIONS.contains(&relation) != (self == Self::Karaka)
    }
}

/// The head, counted from 1, and the relation that the reader last chose for each word.
fn pinned_arcs<'a>(words: &[Word], pins: &'a [Pin], labels: Labels) -> Vec<Option<(usize, Option<&'a str>)>> {
    let place = |span: &Span| words.iter().position(|word| word.span == *span);
    let mut arcs = vec![None; words.len()];
    for pin in pins {
        if let Pin::Arc { span, head, relation } = pin
            && !relation.as_deref().is_some_and(|relation| labels.disowns(relation))
            && let Some(word) = place(span)
            && let Some(head) = head.as_ref().map_or(Some(0), |head| Some(place(head)? + 1))
            && head != word + 1
        {
            arcs[word] = Some((head, relation.as_deref()));
        }
    }
    arcs
}

/// The parser's links, corrected where it did not keep the pins.
fn links(parser: &dyn Parse, nodes: &[Node], pinned: &[Option<usize>]) -> Vec<Vec<Link>> {
    let mut links = parser.parse(nodes, pinned);
    let chosen: Vec<usize> = links.iter().map(|links| links[0].head).collect();
    let is_ignored = |(&chosen, pinned): (&usize, &Option<usize>)| pinned.is_some_and(|head| head != chosen);
    if parser.keeps_pins() || !chosen.iter().zip(pinned).any(is_ignored) {
        return links;
    }
    for ((links, head), pinned) in links.iter_mut().zip(graph::heads_with_pins(&chosen, pinned)).zip(pinned) {
        if links[0].head != head {
            let relation = if head == 0 { 0 } else { links[0].relation.max(1) };
            links.retain(|link| link.head != head);
            links.insert(0, Link { head, relation, confidence: f32::from(*pinned == Some(head)) });
        }
    }
    links
}

/// Sets each word's attachments.
pub(crate) fn parse(words: &mut [Word], pins: &[Pin], parser: &dyn Parse, labels: Labels, lexicon: &Lexicon) {
    if words.is_empty() {
        return;
    }
    let node = |word: &Word| match labels {
        Labels::Ud => Node {
            token: Token::new(&word.analysis, lexicon),
            doubt: 1.0 - word.confidence,
            ..Node::default()
        },
        Labels::Karaka => karaka::node(word, lexicon),
    };
    let nodes: Vec<Node> = words.iter().map(node).collect();
    let pinned = pinned_arcs(words, pins, labels);
    let heads: Vec<Option<usize>> = pinned.iter().map(|arc| arc.map(|arc| arc.0)).collect();
    for ((word, links), pinned) in words.iter_mut().zip(links(parser, &nodes, &heads)).zip(pinned) {
        let mut attachments = links.into_iter().map(|Link { head, relation, confidence }| {
            let chosen = pinned.filter(|arc| arc.0 == head && head != 0).and_then(|arc| arc.1);
            Attachment {
                head: head.checked_sub(1),
                relation: chosen.unwrap_or(labels.relations()[relation]).into(),
                confidence,
            }
        });
        word.attachment = attachments.next();
        word.other_attachments = attachments.collect();
    }
}
