//! Finds the lexicon's words that start in each state of a line.

use std::ops::Range;

use super::edges::{Analyses, Edge, Edges};
use super::prior;
use super::surface::{State, Surface};
use crate::decode::viterbi::greater;
use crate::lexicon::{AfterStem, Cursor, Lexicon};
use crate::sound::Sound;

/// A shorter form is a word only if the corpus has it.
pub(super) const SHORTEST_UNSEEN: usize = 4;
/// So many words' stems are fetched from memory together.
const BATCH: usize = 256;

/// A walk through the lexicon along the letters.
pub(super) struct Search<'a> {
    surface: &'a Surface,
    lexicon: &'a Lexicon,
    found: &'a mut Edges,
    start_cut: usize,
    spelt: Vec<Sound>,
    partings: Vec<AfterStem>,
}

impl<'a> Search<'a> {
    pub fn new(surface: &'a Surface, lexicon: &'a Lexicon, found: &'a mut Edges) -> Self {
        Self { surface, lexicon, found, start_cut: 0, spelt: Vec::with_capacity(32), partings: Vec::new() }
    }

    /// Adds the words that start in a state, and gives their range among the edges. They are yet to be weighed.
    pub fn words_from(&mut self, start: State) -> Range<usize> {
        let first = self.found.all.len();
        self.start_cut = start.cut();
        match start.initial {
            Some(sound) => self.step(self.lexicon.root(), sound, start.at, false),
            None => self.extend(self.lexicon.root(), start.at, false),
        }
        first..self.found.all.len()
    }

    #[inline(always)]
    fn step(&mut self, cursor: Cursor, sound: Sound, to: usize, inner: bool) {
        let (stem, ending) = self.lexicon.step(cursor, sound);
        self.spelt.push(sound);
        if let Some(stem) = stem {
            self.extend(Cursor::Stem(stem), to, inner);
        }
        if let Some(ending) = ending {
            self.extend(Cursor::Ending(ending), to, inner);
        }
        self.spelt.pop();
    }

    fn extend(&mut self, cursor: Cursor, at: usize, inner: bool) {
        let surface = self.surface;
        for index in surface.joints_at(at) {
            let joint = &surface.joints[index];
            let restored = joint.restored();
            if inner && restored.is_empty() || joint.next.cut() <= self.start_cut {
                continue;
            }
            self.lexicon.complete(cursor, restored, &mut self.partings);
            for &parting in &self.partings {
                self.found.push(index, [&self.spelt, restored], Analyses::Known(parting), 0, 0.0);
            }
            self.partings.clear();
        }
        for step in surface.steps(at) {
            match step.sound {
                Some(sound) => self.step(cursor, sound, step.to, step.inner),
                None if self.spelt.is_empty() => {}
                None => self.extend(cursor, step.to, true),
            }
        }
    }
}

/// Gives the known words their levels and priors. A short form that the corpus lacks gets no finite prior.
pub(super) fn weigh(edges: &mut [Edge], lexicon: &Lexicon) {
    let parting =
        |edge: &Edge| if let Analyses::Known(parting) = edge.analyses { Some(parting) } else { None };
    for batch in edges.chunks_mut(BATCH) {
        lexicon.prefetch(batch.iter().filter_map(parting));
        for edge in batch {
            let Some(levels) = parting(edge).map(|parting| lexicon.levels(parting)) else { continue };
            let seen = if levels.seen > 0 { prior::seen(levels.seen) } else { f32::NEG_INFINITY };
            let unseen = levels.unseen_stem.filter(|_| edge.form().len() >= SHORTEST_UNSEEN);
            (edge.level, edge.prior) =
                (levels.seen, unseen.map_or(seen, |level| greater(seen, prior::unseen(level))));
        }
    }
}
