//! Keeps a path open through words that the lexicon lacks.

use std::ops::Range;

use super::edges::Edges;
use super::surface::{Joint, State, Style, Surface};
use crate::lexicon::Lexicon;
use crate::sound::{AVAGRAHA, Sound};

/// The most letters in an unknown word. A longer run of unknown letters is cut into several.
const LONGEST_UNKNOWN: usize = 28;
/// A known word of this level leaves no room for an unknown one with its letters.
const ATTESTED: u8 = 3;

/// A place in a long run of letters where one unknown word may always hand over to another.
#[inline]
fn is_relay(surface: &Surface, joint: &Joint) -> bool {
    let no_gap = |mut places: Range<usize>| places.all(|at| !surface.is_gap(at));
    let half = LONGEST_UNKNOWN / 2;
    joint.rule == 0
        && joint.at.is_multiple_of(half)
        && (no_gap(joint.at..joint.at + half) || no_gap(joint.at - half..joint.at))
}

/// What a joint means for unknown words.
#[derive(Clone, Copy)]
struct End {
    /// One may start after any word that ends here.
    anchors: bool,
    /// One must end here, to keep a path open through any letters at all.
    needed: bool,
    /// One may end here, before a space or a known word.
    plausible: bool,
    /// The latest state from which an attested word ends here.
    attested_from: Option<State>,
}

pub(super) struct Guesser<'a> {
    surface: &'a Surface,
    lexicon: &'a Lexicon,
    ends: Vec<End>,
    form: Vec<Sound>,
}

impl<'a> Guesser<'a> {
    /// `before_landmark` tells whether a landmark starts after the joint of an index.
    pub fn new(surface: &'a Surface, lexicon: &'a Lexicon, before_landmark: impl Fn(usize) -> bool) -> Self {
        let end = |(index, joint): (usize, &Joint)| {
            let (relay, at_gap) = (is_relay(surface, joint), joint.spaced || joint.next == surface.end());
            End {
                anchors: joint.spaced || relay,
                needed: relay || at_gap && joint.rule == 0,
                plausible: at_gap || before_landmark(index),
                attested_from: None,
            }
        };
        let ends = surface.joints.iter().enumerate().map(end).collect();
        Self { surface, lexicon, ends, form: Vec::with_capacity(2 * LONGEST_UNKNOWN) }
    }

    /// Whether an unknown word may start after any word that ends at this joint.
    #[inline]
    pub fn anchors(&self, joint: usize) -> bool {
        self.ends[joint].anchors
    }

    /// Adds unknown words that end at a space, before a known word, or at the cut `limit`.
    /// `known` are the edges of the lexicon's words from the same state.
    pub fn words_from(&mut self, start: State, known: Range<usize>, limit: Option<usize>, edges: &mut Edges) {
        let Self { surface, lexicon, ends, form } = self;
        for edge in edges.all[known].iter().filter(|edge| edge.level >= ATTESTED) {
            ends[edge.joint()].attested_from = Some(start);
        }
        let longest = if surface.style == Style::Given { usize::MAX } else { LONGEST_UNKNOWN };
        let mut has_avagraha = false;
        form.clear();
        form.extend(start.initial);
        for at in start.at..=start.at.saturating_add(longest) {
            let written = form.len();
            for index in surface.joints_at(at) {
                let (joint, end) = (&surface.joints[index], ends[index]);
                let needed = end.needed || limit == Some(joint.next.cut());
                if !needed && (!end.plausible || has_avagraha)
                    || end.attested_from == Some(start)
                    || joint.next.cut() <= start.cut()
                {
                    continue;
                }
                joint.restored().iter().for_each(|&sound| form.push(sound));
                if needed && !form.is_empty() || form.len() >= 3 && !lexicon.guesses(form).is_empty() {
                    edges.push_unknown(index, form);
                }
                form.truncate(written);
            }
            if surface.is_gap(at) {
                break;
            }
            has_avagraha |= surface.sounds[at] == AVAGRAHA;
            form.push(surface.sounds[at]);
        }
    }
}
