//! A line's words before they are pruned. Most never become nodes, so a form's analyses stay together.

use std::ops::Range;

use super::lattice::{Origin, prior};
use crate::lexicon::Entry;
use crate::sound::Sound;

/// A form that ends at a joint.
pub(super) struct Edge {
    pub joint: usize,
    pub form: Range<usize>,
    /// Empty for an unknown word, whose guesses are looked up if it is kept.
    pub entries: Range<usize>,
    pub origin: Origin,
    /// The highest of its entries' levels...
    pub level: u8,
    /// ...and of their priors.
    pub prior: f32,
}

impl Edge {
    /// Whether the word is long and common enough that an unknown word may be looked for beside it.
    #[inline]
    pub fn is_landmark(&self) -> bool {
        self.level >= 5 && self.form.len() >= if self.level >= 26 { 2 } else { 4 }
    }
}

pub(super) struct Edges {
    pub all: Vec<Edge>,
    pub entries: Vec<Entry>,
    pub forms: Vec<Sound>,
}

impl Edges {
    /// With room for what a line of so many letters usually has.
    pub fn for_letters(letters: usize) -> Self {
        Self {
            all: Vec::with_capacity(20 * letters),
            entries: Vec::with_capacity(40 * letters),
            forms: Vec::with_capacity(100 * letters),
        }
    }

    /// Adds a word with one analysis or, if it is unknown, none.
    #[inline]
    pub fn push(&mut self, joint: usize, form: &[Sound], analysis: Option<(Entry, Origin)>) {
        let (first_entry, first_sound) = (self.entries.len(), self.forms.len());
        self.entries.extend(analysis.map(|(entry, _)| entry));
        self.forms.extend_from_slice(form);
        let (entry, origin) = analysis.unwrap_or((Entry::default(), Origin::Guess(0)));
        self.all.push(Edge {
            joint,
            form: first_sound..self.forms.len(),
            entries: first_entry..self.entries.len(),
            origin,
            level: entry.frequency.all,
            prior: prior(origin, &entry, form.len()),
        });
    }
}
