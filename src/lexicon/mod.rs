//! The words of the training corpus, as stems and endings.
//!
//! *rāmeṇa* is the stem *rām* of the lemma *rāma*, with the ending *eṇa* of the *a* paradigm. A stem
//! takes every ending of its paradigm, so forms that the corpus happens to lack are found too, with
//! a count of zero. An irregular or indeclinable form is a stem with one empty ending.

mod coverage;
mod endings;
mod guesses;
mod load;
mod stems;
pub mod tables;
#[cfg(test)]
mod tests;
mod trie;

use crate::sound::{self, Sound};
use crate::tag::Tag;
use endings::{Endings, MOST_PARADIGMS};
use guesses::Guesses;
#[cfg(feature = "training")]
pub use guesses::{LONGEST_GUESS, MOST_GUESSES};
use stems::Stems;
pub use tables::Frequency;
use tables::Guess;
use trie::Trie;

/// One analysis of a form.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Entry {
    pub lemma: u32,
    pub tag: Tag,
    pub ending: u16,
    pub frequency: Frequency,
    pub stem_frequency: Frequency,
    /// Whether the stem occurs in this gender at all.
    pub gender_seen: bool,
}

/// How common the commonest analyses of a form are.
#[derive(Clone, Copy, Default)]
pub(crate) struct Levels {
    /// The highest level of an analysis; 0 if the corpus has none of them.
    pub seen: u8,
    /// The highest level of a stem that the corpus lacks an analysis of.
    pub unseen_stem: Option<u8>,
}

/// A place reached by spelling out the start of a word.
#[derive(Clone, Copy)]
pub(crate) enum Cursor {
    Stem(trie::Node),
    Ending(AfterStem),
}

/// A place in the endings of the stems that have one spelling.
#[derive(Clone, Copy)]
pub(crate) struct AfterStem {
    first_stem: u32,
    /// A bit for the paradigm of each stem.
    paradigms: u32,
    place: u16,
}

/// What a spelling is: some stems, a lemma, or both.
struct Key {
    first_stem: u32,
    paradigms: u32,
    lemma: u32,
}

impl Key {
    /// There are fewer lemmas than this, and fewer stems.
    const NO_LEMMA: u32 = (1 << 20) - 1;

    /// The lemma's bits fill up those that the other two leave.
    #[inline]
    fn packed(&self) -> Option<[u32; 2]> {
        let value = [self.first_stem | self.lemma << 20, self.paradigms | self.lemma >> 12 << MOST_PARADIGMS];
        (self.first_stem < Self::NO_LEMMA).then_some(value)
    }

    #[inline(always)]
    fn unpacked([low, high]: [u32; 2]) -> Self {
        let lemma = low >> 20 | high >> MOST_PARADIGMS << 12;
        Self { first_stem: low & Self::NO_LEMMA, paradigms: high % (1 << MOST_PARADIGMS), lemma }
    }
}

#[derive(Clone, Copy, Default)]
struct Lemma {
    start: u32,
    length: u8,
    gender: u8,
}

pub struct Lexicon {
    keys: Trie,
    stems: Stems,
    endings: Endings,
    lemmas: Vec<Lemma>,
    lemma_sounds: Vec<Sound>,
    guesses: Guesses,
}

impl Lexicon {
    pub(crate) fn root(&self) -> Cursor {
        Cursor::Stem(self.keys.root)
    }

    /// Where one more sound leads: on through a stem, and through its endings once it is complete.
    #[inline(always)]
    pub(crate) fn step(&self, cursor: Cursor, sound: Sound) -> (Option<trie::Node>, Option<AfterStem>) {
        match cursor {
            Cursor::Stem(node) => {
                let Some(node) = self.keys.child(node, sound) else { return (None, None) };
                let Key { first_stem, paradigms, .. } =
                    Key::unpacked(self.keys.value(node).unwrap_or([0; 2]));
                let complete = AfterStem { first_stem, paradigms, place: 0 };
                ((!node.is_leaf()).then_some(node), (paradigms != 0).then_some(complete))
            }
            Cursor::Ending(after) => {
                let place = self.endings.step(after.place, sound, after.paradigms);
                (None, place.map(|place| AfterStem { place, ..after }))
            }
        }
    }

    /// Adds each way to part the word that is spelt up to `cursor`, and goes on with `rest`, into a stem and an ending.
    #[inline(always)]
    pub(crate) fn complete(&self, cursor: Cursor, rest: &[Sound], partings: &mut Vec<AfterStem>) {
        match cursor {
            Cursor::Stem(_) if rest.is_empty() => {}
            Cursor::Stem(node) => self.complete_stem(node, rest, partings),
            Cursor::Ending(after) => self.complete_ending(after, rest, partings),
        }
    }

    /// The longest stem comes first.
    fn complete_stem(&self, node: trie::Node, rest: &[Sound], partings: &mut Vec<AfterStem>) {
        let (longer, after) = self.step(Cursor::Stem(node), rest[0]);
        if let Some(node) = longer
            && rest.len() > 1
        {
            self.complete_stem(node, &rest[1..], partings);
        }
        if let Some(after) = after {
            self.complete_ending(after, &rest[1..], partings);
        }
    }

    #[inline(always)]
    fn complete_ending(&self, mut after: AfterStem, rest: &[Sound], partings: &mut Vec<AfterStem>) {
        for &sound in rest {
            let Some(place) = self.endings.step(after.place, sound, after.paradigms) else { return };
            after.place = place;
        }
        if self.endings.complete(after.place) & after.paradigms != 0 {
            partings.push(after);
        }
    }

    /// Brings the stems of some partings into the cache, all at once instead of one wait after another.
    #[inline]
    pub(crate) fn prefetch(&self, partings: impl Iterator<Item = AfterStem>) {
        self.stems.prefetch(partings);
    }

    /// What [`Self::entries`] would tell of a parting's counts, for far less.
    #[inline]
    pub(crate) fn levels(&self, parting: AfterStem) -> Levels {
        self.stems.levels(parting, &self.endings)
    }

    /// Visits each analysis of a word that is parted so.
    #[inline]
    pub(crate) fn entries(&self, parting: AfterStem, visit: impl FnMut(Entry)) {
        self.stems.entries(parting, &self.endings, visit);
    }

    /// Each analysis of a form, spelt exactly.
    pub fn analyses(&self, form: &[Sound]) -> Vec<Entry> {
        let (mut partings, mut entries) = (Vec::new(), Vec::new());
        self.complete(self.root(), form, &mut partings);
        partings.into_iter().for_each(|parting| self.entries(parting, |entry| entries.push(entry)));
        entries
    }

    /// What an unknown form may be, by its longest telling suffix: the likeliest first.
    pub(crate) fn guesses(&self, form: &[Sound]) -> &[Guess] {
        self.guesses.of(form)
    }

    pub fn lemma(&self, id: u32) -> &[Sound] {
        let Lemma { start, length, .. } = self.lemmas[id as usize];
        &self.lemma_sounds[start as usize..][..length.into()]
    }

    /// Ids rise as frequency falls.
    pub fn lemma_id(&self, lemma: &[Sound]) -> Option<u32> {
        Some(Key::unpacked(self.keys.get(lemma)?).lemma).filter(|&id| id != Key::NO_LEMMA)
    }

    /// The gender that a noun (IAST) most often has: `Masc`, `Fem` or `Neut`.
    pub fn usual_gender(&self, lemma: &str) -> Option<&'static str> {
        let id = self.lemma_id(&sound::from_iast(lemma)?)?;
        let index = usize::from(self.lemmas[id as usize].gender).checked_sub(1)?;
        ["Masc", "Fem", "Neut"].get(index).copied()
    }
}
