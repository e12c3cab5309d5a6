//! The stems, with the forms of each that the corpus has.
//!
//! A line's letters spell hundreds of forms, and nearly all are dropped for their counts alone. So those
//! counts are found from two sets of bits, and the analyses are listed only for the forms that stay.

use super::endings::{Endings, Ranks};
use super::tables::Frequency;
use super::{AfterStem, Entry, Levels};
use crate::tag::{self, Tag};

#[derive(Clone, Copy)]
pub(super) struct Stem {
    /// The ranks of its forms' endings.
    pub seen: Ranks,
    pub lemma: u32,
    pub tag: Tag,
    /// Its forms are in the order of their ranks, and reach to the next stem's.
    pub first_form: u32,
    pub frequency: Frequency,
    pub paradigm: u8,
    /// A bit for each gender that it occurs in, and [`Self::LAST`].
    pub marks: u8,
}

impl Stem {
    /// No later stem has its spelling.
    pub const LAST: u8 = 1 << 7;
}

/// A form that the corpus has.
pub(super) struct Form {
    /// The place of its ending among the paradigm's, from the commonest.
    pub rank: u16,
    pub frequency: Frequency,
}

pub(super) struct Stems {
    pub stems: Vec<Stem>,
    pub forms: Vec<Form>,
}

impl Stems {
    /// Visits the stems of one spelling, with their indices.
    #[inline(always)]
    fn visit(&self, after: AfterStem, mut visit: impl FnMut(usize, &Stem)) {
        let mut index = after.first_stem as usize;
        loop {
            visit(index, &self.stems[index]);
            if self.stems[index].marks & Stem::LAST != 0 {
                return;
            }
            index += 1;
        }
    }

    /// How often the stem of an index has the ending of a rank.
    #[inline(always)]
    fn frequency(&self, index: usize, rank: u16) -> Frequency {
        let stem = &self.stems[index];
        if !stem.seen.meets(Ranks::of(rank)) {
            return Frequency::default();
        }
        let first = stem.first_form as usize + stem.seen.count_below(rank);
        if self.forms[first].rank == rank {
            return self.forms[first].frequency;
        }
        let end = self.stems.get(index + 1).map_or(self.forms.len(), |next| next.first_form as usize);
        self.forms[first..end]
            .iter()
            .find(|form| form.rank == rank)
            .map_or(Frequency::default(), |form| form.frequency)
    }

    #[inline]
    pub fn prefetch(&self, partings: impl Iterator<Item = AfterStem>) {
        let first_form =
            |after: AfterStem| self.forms.get(self.stems[after.first_stem as usize].first_form as usize);
        std::hint::black_box(
            partings.fold(0, |ranks, after| ranks ^ first_form(after).map_or(0, |form| form.rank)),
        );
    }

    #[inline]
    pub fn levels(&self, after: AfterStem, endings: &Endings) -> Levels {
        let mut levels = Levels::default();
        self.visit(after, |index, stem| {
            let ranks = endings.ranks(after.place, stem.paradigm);
            let mut has_unseen = !ranks.is_empty();
            if stem.seen.meets(ranks) {
                has_unseen = false;
                for ending in endings.of_paradigm(after.place, stem.paradigm) {
                    let level = self.frequency(index, ending.rank).all;
                    levels.seen = levels.seen.max(level);
                    has_unseen |= level == 0;
                }
            }
            if has_unseen {
                levels.unseen_stem = Some(stem.frequency.all.max(levels.unseen_stem.unwrap_or(0)));
            }
        });
        levels
    }

    #[inline]
    pub fn entries(&self, after: AfterStem, endings: &Endings, mut visit: impl FnMut(Entry)) {
        self.visit(after, |index, stem| {
            for ending in endings.of_paradigm(after.place, stem.paradigm) {
                let tag = Tag(stem.tag.0 | ending.tag.0);
                visit(Entry {
                    lemma: stem.lemma,
                    tag,
                    ending: ending.id,
                    frequency: self.frequency(index, ending.rank),
                    stem_frequency: stem.frequency,
                    gender_seen: stem.marks >> tag.get(tag::GENDER) & 1 != 0,
                });
            }
        });
    }
}
