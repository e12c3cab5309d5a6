//! Finds the lexicon's words that start in each state of a line.

use std::ops::Range;

use super::edges::{Edge, Edges};
use super::lattice::{Origin, prior};
use super::surface::{State, Surface};
use crate::decode::viterbi::greater;
use crate::lexicon::{Cursor, Entry, Lexicon};
use crate::sound::Sound;

/// A shorter form is a word only if the corpus has it.
const SHORTEST_UNSEEN: usize = 4;

/// A walk through the lexicon along the letters.
pub(super) struct Search<'a> {
    surface: &'a Surface,
    lexicon: &'a Lexicon,
    found: &'a mut Edges,
    start_cut: usize,
    spelt: Vec<Sound>,
}

impl<'a> Search<'a> {
    pub fn new(surface: &'a Surface, lexicon: &'a Lexicon, found: &'a mut Edges) -> Self {
        Self { surface, lexicon, found, start_cut: 0, spelt: Vec::with_capacity(32) }
    }

    /// Adds the words that start in a state, and gives their range among the edges.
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
            let first = self.found.entries.len();
            self.lexicon.complete(cursor, restored, &mut self.found.entries);
            if self.found.entries.len() > first {
                self.add(index, restored, first);
            }
        }
        for step in surface.steps(at) {
            match step.sound {
                Some(sound) => self.step(cursor, sound, step.to, step.inner),
                None if self.spelt.is_empty() => {}
                None => self.extend(cursor, step.to, true),
            }
        }
    }

    /// Makes an edge of the entries from `first` on.
    fn add(&mut self, joint: usize, restored: &[Sound], first: usize) {
        let Edges { all, entries, forms } = &mut *self.found;
        let length = self.spelt.len() + restored.len();
        let (mut end, mut level, mut best) = (first, 0, f32::NEG_INFINITY);
        for index in first..entries.len() {
            let entry: Entry = entries[index];
            if entry.frequency.all > 0 || length >= SHORTEST_UNSEEN {
                (entries[end], end) = (entry, end + 1);
                level = level.max(entry.frequency.all);
                best = greater(best, prior(Origin::Lexicon, &entry, length));
            }
        }
        entries.truncate(end);
        if end > first {
            let form = forms.len()..forms.len() + length;
            forms.extend_from_slice(&self.spelt);
            restored.iter().for_each(|&sound| forms.push(sound));
            all.push(Edge { joint, form, entries: first..end, origin: Origin::Lexicon, level, prior: best });
        }
    }
}
