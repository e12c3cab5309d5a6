//! A line's words before they are pruned. Most never become nodes, so their analyses are not yet listed.

use std::ops::Range;

use super::prior;
use crate::lexicon::AfterStem;
use crate::sound::Sound;

/// Where an edge's analyses are to be found.
#[derive(Clone, Copy)]
pub(super) enum Analyses {
    Known(AfterStem),
    Unknown,
    /// An index among the analyses of the words that a reader has forced.
    Forced(u32),
}

/// A form that ends at a joint.
pub(super) struct Edge {
    joint: u32,
    form: Range<u32>,
    pub analyses: Analyses,
    /// The highest of its analyses' levels...
    pub level: u8,
    /// ...and of their priors.
    pub prior: f32,
}

impl Edge {
    #[inline]
    pub fn joint(&self) -> usize {
        self.joint as usize
    }

    /// Its place in [`Edges::forms`].
    #[inline]
    pub fn form(&self) -> Range<usize> {
        self.form.start as usize..self.form.end as usize
    }

    /// Whether the word is long and common enough that an unknown word may be looked for beside it.
    #[inline]
    pub fn is_landmark(&self) -> bool {
        self.level >= 5 && self.form.len() >= if self.level >= 26 { 2 } else { 4 }
    }
}

pub(super) struct Edges {
    pub all: Vec<Edge>,
    pub forms: Vec<Sound>,
}

impl Edges {
    /// With room for what a line of so many letters usually has.
    pub fn for_letters(letters: usize) -> Self {
        Self { all: Vec::with_capacity(20 * letters), forms: Vec::with_capacity(100 * letters) }
    }

    /// The form comes in two parts.
    #[inline(always)]
    pub fn push(&mut self, joint: usize, form: [&[Sound]; 2], analyses: Analyses, level: u8, prior: f32) {
        let start = self.forms.len() as u32;
        self.forms.extend_from_slice(form[0]);
        for &sound in form[1] {
            self.forms.push(sound);
        }
        self.all.push(Edge {
            joint: joint as u32,
            form: start..self.forms.len() as u32,
            analyses,
            level,
            prior,
        });
    }

    pub fn push_unknown(&mut self, joint: usize, form: &[Sound]) {
        self.push(joint, [form, &[]], Analyses::Unknown, 0, prior::unknown(form.len()));
    }
}
