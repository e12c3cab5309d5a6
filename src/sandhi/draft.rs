//! A lattice before it is pruned: every form that can be reached from the start of the line.

use std::ops::Range;

use super::edges::{Analyses, Edge, Edges};
use super::known::{self, SHORTEST_UNSEEN, Search};
use super::lattice::{Forced, NO_LEMMA, Node, Origin, Zone};
use super::prior;
use super::states::States;
use super::surface::{State, Surface};
use super::unknown::Guesser;
use crate::decode::viterbi::{Bounds, Edge as Link};
use crate::features::Token;
use crate::lexicon::{Entry, Frequency, Lexicon};
use crate::sound::Sound;

pub(super) struct Draft {
    pub states: Vec<State>,
    pub edges: Edges,
    pub pinned: Vec<Token>,
    /// What [`Analyses::Forced`] refers to.
    forced: Vec<(Entry, Origin)>,
    /// The edges that start in a state which is reached, in the order of those states...
    taken: Vec<u32>,
    /// ...and their states and priors.
    links: Vec<Link>,
}

impl Draft {
    pub fn new(surface: &Surface, lexicon: &Lexicon, zones: &[Zone]) -> Self {
        let states =
            States::new(&mut surface.joints.iter().map(|joint| joint.next).chain([State::default()]));
        let targets: Vec<usize> = surface.joints.iter().map(|joint| states.number(joint.next)).collect();
        let mut edges = Edges::for_letters(surface.len());
        let mut search = Search::new(surface, lexicon, &mut edges);
        let known: Vec<Range<usize>> = states.all.iter().map(|&start| search.words_from(start)).collect();
        known::weigh(&mut edges.all, lexicon);
        let starts_word: Vec<bool> =
            known.iter().map(|known| edges.all[known.clone()].iter().any(Edge::is_landmark)).collect();
        let mut guesser = Guesser::new(surface, lexicon, |joint| starts_word[targets[joint]]);

        let (taken, links) = (Vec::with_capacity(edges.all.len()), Vec::with_capacity(edges.all.len()));
        let mut draft =
            Self { states: states.all, edges, pinned: Vec::new(), forced: Vec::new(), taken, links };
        // `Some(true)` for a state that is reached and from which an unknown word may start.
        let mut reached = vec![None; known.len()];
        reached[0] = Some(true);
        for (from, mut known) in known.into_iter().enumerate() {
            let Some(anchored) = reached[from] else { continue };
            let (start, first_added, mut limit) = (draft.states[from], draft.edges.all.len(), None);
            if let Some(zone) = zones.iter().find(|zone| zone.cuts.contains(&start.cut())) {
                known = 0..0;
                zone.words.iter().filter(|word| word.start == start).for_each(|word| draft.force(word));
            } else {
                limit = zones.iter().map(|zone| zone.cuts.start).filter(|&cut| cut > start.cut()).min();
                if anchored {
                    guesser.words_from(start, known.clone(), limit, &mut draft.edges);
                }
            }
            for index in known.chain(first_added..draft.edges.all.len()) {
                let edge = &draft.edges.all[index];
                let to = targets[edge.joint()];
                let cut = || draft.states[to].cut();
                if edge.prior > f32::NEG_INFINITY && limit.is_none_or(|limit| cut() <= limit) {
                    let anchors = edge.is_landmark()
                        || guesser.anchors(edge.joint())
                        || zones.iter().any(|zone| zone.cuts.end == cut());
                    reached[to] = Some(anchors || reached[to] == Some(true));
                    draft.taken.push(index as u32);
                    draft.links.push(Link { from, to, gain: edge.prior });
                }
            }
        }
        draft
    }

    fn force(&mut self, word: &Forced) {
        if word.analyses.is_empty() {
            self.edges.push_unknown(word.joint, &word.form);
        }
        for analysis in &word.analyses {
            let (entry, origin) = match analysis {
                Ok(entry) => (*entry, Origin::Lexicon),
                Err(token) => {
                    self.pinned.push(token.clone());
                    let lemma = token.lemma_id.unwrap_or(NO_LEMMA);
                    (
                        Entry { lemma, tag: token.tag, ..Entry::default() },
                        Origin::Pinned(self.pinned.len() - 1),
                    )
                }
            };
            let analyses = Analyses::Forced(self.forced.len() as u32);
            let prior = prior::of(origin, &entry, word.form.len());
            self.edges.push(word.joint, [&word.form, &[]], analyses, entry.frequency.all, prior);
            self.forced.push((entry, origin));
        }
    }

    /// The analyses on a path whose prior is within `margin` of the best. `None` if there are over `most`.
    pub fn nodes(&self, margin: f32, most: usize, lexicon: &Lexicon) -> Option<Vec<Node>> {
        let bounds = Bounds::new(&self.links, self.states.len(), margin);
        let mut nodes = Vec::with_capacity(self.links.len());
        for (link, &edge) in self.links.iter().zip(&self.taken).filter(|(link, _)| bounds.admit(link)) {
            let edge = &self.edges.all[edge as usize];
            let (joint, form) = (edge.joint(), edge.form());
            let mut add = |entry: Entry, origin: Origin| {
                if bounds.admit(&Link { gain: prior::of(origin, &entry, form.len()), ..*link }) {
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
            match edge.analyses {
                Analyses::Known(parting) => lexicon.entries(parting, |entry| {
                    if entry.frequency.all > 0 || form.len() >= SHORTEST_UNSEEN {
                        add(entry, Origin::Lexicon);
                    }
                }),
                Analyses::Unknown => guess(&self.edges.forms[form.clone()], lexicon, &mut add),
                Analyses::Forced(index) => {
                    let (entry, origin) = self.forced[index as usize];
                    add(entry, origin);
                }
            }
            if nodes.len() > most {
                return None;
            }
        }
        Some(nodes)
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
