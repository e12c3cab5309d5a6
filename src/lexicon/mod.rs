//! The words of the training corpus, as stems and endings.
//!
//! *rāmeṇa* is the stem *rām* of the lemma *rāma*, with the ending *eṇa* of the *a* paradigm. A stem
//! takes every ending of its paradigm, so forms that the corpus happens to lack are found too, with
//! a count of zero. An irregular or indeclinable form is a stem with one empty ending.

mod coverage;
mod endings;
mod guesses;
mod load;
pub mod tables;
#[cfg(test)]
mod tests;
mod trie;

use crate::sound::{self, Sound};
use crate::tag::{self, Tag};
use endings::{Endings, MOST_PARADIGMS};
use guesses::Guesses;
#[cfg(feature = "training")]
pub use guesses::{LONGEST_GUESS, MOST_GUESSES};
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

struct Stem {
    lemma: u32,
    tag: Tag,
    /// Its forms reach to the next stem's.
    first_form: u32,
    frequency: Frequency,
    paradigm: u8,
    /// A bit for each gender that it occurs in, and [`Self::LAST`].
    marks: u8,
}

impl Stem {
    /// No later stem has its spelling.
    const LAST: u8 = 1 << 7;
}

/// A form that the corpus has.
struct Form {
    ending: u16,
    frequency: Frequency,
}

#[derive(Clone, Copy, Default)]
struct Lemma {
    start: u32,
    length: u8,
    gender: u8,
}

pub struct Lexicon {
    keys: Trie,
    stems: Vec<Stem>,
    forms: Vec<Form>,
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

    /// Adds each analysis of the word that is spelt up to `cursor` and goes on with `rest`.
    #[inline(always)]
    pub(crate) fn complete(&self, cursor: Cursor, rest: &[Sound], entries: &mut Vec<Entry>) {
        match cursor {
            Cursor::Stem(_) if rest.is_empty() => {}
            Cursor::Stem(node) => self.complete_stem(node, rest, entries),
            Cursor::Ending(after) => self.complete_ending(after, rest, entries),
        }
    }

    /// The analyses with the longest stem come first.
    fn complete_stem(&self, node: trie::Node, rest: &[Sound], entries: &mut Vec<Entry>) {
        let (longer, after) = self.step(Cursor::Stem(node), rest[0]);
        if let Some(node) = longer
            && rest.len() > 1
        {
            self.complete_stem(node, &rest[1..], entries);
        }
        if let Some(after) = after {
            self.complete_ending(after, &rest[1..], entries);
        }
    }

    #[inline(always)]
    fn complete_ending(&self, mut after: AfterStem, rest: &[Sound], entries: &mut Vec<Entry>) {
        for &sound in rest {
            let Some(place) = self.endings.step(after.place, sound, after.paradigms) else { return };
            after.place = place;
        }
        if self.endings.complete(after.place) & after.paradigms != 0 {
            self.add_entries(after, entries);
        }
    }

    fn add_entries(&self, after: AfterStem, entries: &mut Vec<Entry>) {
        for index in after.first_stem as usize.. {
            let stem = &self.stems[index];
            for (ending, added) in self.endings.of_paradigm(after.place, stem.paradigm) {
                let end = self.stems.get(index + 1).map_or(self.forms.len(), |next| next.first_form as usize);
                let seen =
                    self.forms[stem.first_form as usize..end].iter().find(|form| form.ending == ending);
                let tag = Tag(stem.tag.0 | added.0);
                entries.push(Entry {
                    lemma: stem.lemma,
                    tag,
                    ending,
                    frequency: seen.map_or(Frequency::default(), |form| form.frequency),
                    stem_frequency: stem.frequency,
                    gender_seen: stem.marks >> tag.get(tag::GENDER) & 1 != 0,
                });
            }
            if stem.marks & Stem::LAST != 0 {
                break;
            }
        }
    }

    /// Each analysis of a form, spelt exactly.
    pub fn analyses(&self, form: &[Sound]) -> Vec<Entry> {
        let mut entries = Vec::new();
        self.complete(self.root(), form, &mut entries);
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
