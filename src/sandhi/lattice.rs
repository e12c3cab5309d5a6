//! Every reading of a line that the lexicon allows, and an open path for words that it lacks.

use std::ops::Range;

use super::draft::Draft;
use super::prior;
use super::surface::{State, Surface};
use crate::features::Token;
use crate::lexicon::{Entry, Lexicon};
use crate::sound::Sound;

/// Most of a line's thousands of words are scraps. Those that counts alone put this far behind are dropped.
const PRIOR_MARGIN: f32 = 14.0;
/// A line with more nodes than this, such as one syllable repeated, is pruned harder, down to the least margin.
const MOST_NODES_A_LETTER: usize = 250;
/// A shorter line is allowed as many nodes as one of this length.
const SHORT_LINE: usize = 30;
const LEAST_MARGIN: f32 = 0.5;
/// The lemma of an [`Entry`] that is not from the lexicon.
pub(super) const NO_LEMMA: u32 = u32::MAX;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Origin {
    #[default]
    Lexicon,
    /// An unknown word, analysed by the guess of this rank for its suffix, if there is one.
    Guess(usize),
    /// The reader's own analysis: an index into the lattice's list of them.
    Pinned(usize),
}

/// One word with one analysis, from one state to another.
#[derive(Debug, Clone)]
pub struct Node {
    pub from: usize,
    pub to: usize,
    pub joint: usize,
    pub entry: Entry,
    pub origin: Origin,
    pub(super) form: Range<usize>,
}

/// A word that must be read at a given place. Each of its analyses is tried; if it has none, it is guessed at.
pub(crate) struct Forced {
    pub start: State,
    pub joint: usize,
    pub form: Vec<Sound>,
    pub analyses: Vec<Result<Entry, Token>>,
}

/// A stretch between two cuts that only forced words may cover.
pub(crate) struct Zone {
    pub cuts: Range<usize>,
    pub words: Vec<Forced>,
}

pub struct Lattice {
    pub surface: Surface,
    /// In the order of their cuts: the first starts the line and the last ends it.
    pub states: Vec<State>,
    /// In the order of their first states.
    pub nodes: Vec<Node>,
    forms: Vec<Sound>,
    pinned: Vec<Token>,
}

impl Lattice {
    pub fn new(surface: Surface, lexicon: &Lexicon) -> Self {
        Self::with_zones(surface, lexicon, &[])
    }

    pub(crate) fn with_zones(surface: Surface, lexicon: &Lexicon, zones: &[Zone]) -> Self {
        let draft = Draft::new(&surface, lexicon, zones);
        let (mut margin, most) = (PRIOR_MARGIN, MOST_NODES_A_LETTER * surface.len().max(SHORT_LINE));
        let nodes = loop {
            match draft.nodes(margin, if margin > LEAST_MARGIN { most } else { usize::MAX }, lexicon) {
                Some(nodes) => break nodes,
                None => margin /= 2.0,
            }
        };
        let Draft { states, edges, pinned, .. } = draft;
        Self { surface, states, nodes, forms: edges.forms, pinned }
    }

    #[inline]
    pub fn form(&self, node: &Node) -> &[Sound] {
        &self.forms[node.form.clone()]
    }

    /// The cuts at which a node starts and ends.
    #[inline]
    pub fn cuts(&self, node: &Node) -> (usize, usize) {
        (self.states[node.from].cut(), self.states[node.to].cut())
    }

    pub fn token(&self, node: &Node, lexicon: &Lexicon) -> Token {
        let form = self.form(node);
        let (lemma, lemma_id) = match node.origin {
            Origin::Pinned(index) => return self.pinned[index].clone(),
            Origin::Lexicon => (lexicon.lemma(node.entry.lemma).to_vec(), Some(node.entry.lemma)),
            Origin::Guess(rank) => {
                let lemma = lexicon.guesses(form).get(rank).map_or(form.to_vec(), |guess| {
                    [&form[..form.len().saturating_sub(guess.strip.into())], &guess.append].concat()
                });
                let id = lexicon.lemma_id(&lemma);
                (lemma, id)
            }
        };
        Token { form: form.to_vec(), lemma, lemma_id, tag: node.entry.tag }
    }
}

impl Node {
    #[inline]
    pub(super) fn prior(&self) -> f32 {
        prior::of(self.origin, &self.entry, self.form.len())
    }
}

#[cfg(all(test, feature = "builtin-models"))]
mod tests {
    use super::*;
    use crate::sound::Sounds;
    use crate::stream::Letter;
    use crate::{Model, Span};

    #[test]
    fn one_ambiguous_syllable_repeated_gives_a_bounded_lattice_with_a_path() {
        let letter = |sound, others| Letter { sound, others: Sounds::of(others), span: Span::default() };
        let letters = [letter(b's', b"Sz"), letter(b'a', b"A")].repeat(100);
        let (Model { lexicon, splitter, .. }, most) = (Model::builtin(), MOST_NODES_A_LETTER * letters.len());
        assert!(
            Draft::new(&Surface::new(&letters), lexicon, &[]).nodes(PRIOR_MARGIN, most, lexicon).is_none()
        );
        assert!(Lattice::new(Surface::new(&letters), lexicon).nodes.len() <= most);
        assert!(splitter.split(&letters, &[], lexicon).is_ok());
    }
}
