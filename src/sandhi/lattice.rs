//! Every reading of a line that the lexicon allows, and an open path for words that it lacks.

use std::ops::Range;

use super::edges::{Edge, Edges};
use super::known::Search;
use super::states::States;
use super::surface::{State, Surface};
use super::unknown::Guesser;
use crate::decode::viterbi::{Bounds, Edge as Link};
use crate::features::Token;
use crate::lexicon::{Entry, Frequency, Lexicon};
use crate::sound::Sound;

/// Most of a line's thousands of words are scraps. Those that counts alone put this far behind are dropped.
const PRIOR_MARGIN: f32 = 14.0;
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
    form: Range<usize>,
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
        let states =
            States::new(&mut surface.joints.iter().map(|joint| joint.next).chain([State::default()]));
        let targets: Vec<usize> = surface.joints.iter().map(|joint| states.number(joint.next)).collect();
        let states = states.all;
        let mut edges = Edges::for_letters(surface.len());
        let mut search = Search::new(&surface, lexicon, &mut edges);
        let known: Vec<Range<usize>> = states.iter().map(|&start| search.words_from(start)).collect();
        let starts_word: Vec<bool> =
            known.iter().map(|known| edges.all[known.clone()].iter().any(Edge::is_landmark)).collect();
        let mut guesser = Guesser::new(&surface, lexicon, |joint| starts_word[targets[joint]]);

        let mut pinned = Vec::new();
        // The edges that start in a state which is reached, in the order of those states.
        let (mut taken, mut links) =
            (Vec::with_capacity(edges.all.len()), Vec::with_capacity(edges.all.len()));
        // `Some(true)` for a state that is reached and from which an unknown word may start.
        let mut reached = vec![None; states.len()];
        reached[0] = Some(true);
        for (from, &start) in states.iter().enumerate() {
            let Some(anchored) = reached[from] else { continue };
            let (mut known, mut limit, first_added) = (known[from].clone(), None, edges.all.len());
            if let Some(zone) = zones.iter().find(|zone| zone.cuts.contains(&start.cut())) {
                known = 0..0;
                for forced in zone.words.iter().filter(|forced| forced.start == start) {
                    forced.add_to(&mut edges, &mut pinned);
                }
            } else {
                limit = zones.iter().map(|zone| zone.cuts.start).filter(|&cut| cut > start.cut()).min();
                if anchored {
                    guesser.words_from(start, known.clone(), limit, &mut edges);
                }
            }
            for index in known.chain(first_added..edges.all.len()) {
                let edge = &edges.all[index];
                let to = targets[edge.joint];
                if limit.is_none_or(|limit| states[to].cut() <= limit) {
                    let anchors = edge.is_landmark()
                        || guesser.anchors(edge.joint)
                        || zones.iter().any(|zone| zone.cuts.end == states[to].cut());
                    reached[to] = Some(anchors || reached[to] == Some(true));
                    taken.push(index);
                    links.push(Link { from, to, gain: edge.prior });
                }
            }
        }

        let bounds = Bounds::new(&links, states.len(), PRIOR_MARGIN);
        let mut nodes = Vec::with_capacity(8 * surface.len());
        for (link, edge) in links.iter().zip(taken).filter(|(link, _)| bounds.admit(link)) {
            let Edge { joint, ref form, ref entries, origin, .. } = edges.all[edge];
            let mut add = |entry: Entry, origin: Origin| {
                if bounds.admit(&Link { gain: prior(origin, &entry, form.len()), ..*link }) {
                    nodes.push(Node {
                        from: link.from,
                        to: link.to,
                        joint,
                        entry,
                        origin,
                        form: form.clone(),
                    });
                }
            };
            if entries.is_empty() {
                guess(&edges.forms[form.clone()], lexicon, &mut add);
            }
            edges.entries[entries.clone()].iter().for_each(|&entry| add(entry, origin));
        }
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

impl Forced {
    fn add_to(&self, edges: &mut Edges, pinned: &mut Vec<Token>) {
        if self.analyses.is_empty() {
            edges.push(self.joint, &self.form, None);
        }
        for analysis in &self.analyses {
            let analysis = match analysis {
                Ok(entry) => (*entry, Origin::Lexicon),
                Err(token) => {
                    pinned.push(token.clone());
                    let lemma = token.lemma_id.unwrap_or(NO_LEMMA);
                    (Entry { lemma, tag: token.tag, ..Entry::default() }, Origin::Pinned(pinned.len() - 1))
                }
            };
            edges.push(self.joint, &self.form, Some(analysis));
        }
    }
}

/// Visits each analysis of an unknown form. Where its suffix tells nothing, there is one without grammar.
fn guess(form: &[Sound], lexicon: &Lexicon, visit: &mut impl FnMut(Entry, Origin)) {
    let guesses = lexicon.guesses(form);
    let unknown = Entry { lemma: NO_LEMMA, ..Entry::default() };
    for (rank, guess) in guesses.iter().enumerate() {
        let frequency = Frequency { all: guess.level, epic: 0 };
        let entry = Entry { tag: guess.tag, ending: guess.suffix.len() as u16, frequency, ..unknown };
        visit(entry, Origin::Guess(rank));
    }
    if guesses.is_empty() {
        visit(unknown, Origin::Guess(0));
    }
}

/// Roughly the log of a word's share of the corpus.
#[inline]
pub(super) fn prior(origin: Origin, entry: &Entry, length: usize) -> f32 {
    const HALF_OCTAVE: f32 = std::f32::consts::LN_2 / 2.0;
    match (origin, entry.frequency.all) {
        // Known words cost about this much a letter. Any less, and one unknown word would hide several.
        (Origin::Guess(_), _) => -9.0 - 1.6 * length as f32,
        (_, 0) => -18.0 + 0.4 * HALF_OCTAVE * f32::from(entry.stem_frequency.all),
        (_, level) => -16.0 + HALF_OCTAVE * f32::from(level),
    }
}

impl Node {
    #[inline]
    pub(super) fn prior(&self) -> f32 {
        prior(self.origin, &self.entry, self.form.len())
    }
}
