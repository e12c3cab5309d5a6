//! Reads the lexicon's columns in one pass, and checks every number that is later used as an index.

use super::endings::Endings;
use super::guesses::Guesses;
use super::tables::{self, Frequency, KEY_END, Numbers, StemKind, Tables};
use super::trie::Builder;
use super::{Form, Key, Lemma, Lexicon, Stem};
use crate::tag::{self, Tag};

/// The ids and genders of the lemmas, in alphabetical order. Each id is given once.
fn lemma_ids(tables: &Tables) -> Option<Vec<(u32, u8)>> {
    let mut total = 0u32;
    let mut runs = Vec::new();
    for &length in &tables.lemma_runs {
        let start = total;
        total = start.checked_add(length).filter(|&total| total < Key::NO_LEMMA)?;
        runs.push(start..total);
    }
    runs.reverse();
    let mut numbers = tables.lemmas.numbers();
    let mut lemmas = Vec::with_capacity(tables.lemmas.bytes());
    for _ in 0..total {
        let number = numbers.take()?;
        lemmas.push((runs.get_mut(number / 4)?.next()?, (number % 4) as u8));
    }
    numbers.is_spent().then_some(lemmas)
}

/// The columns of the stems and their forms, and what has been read of them.
struct Stems<'a> {
    /// The tables' kinds, with the numbers of their paradigms.
    kinds: Vec<(StemKind, u8)>,
    lemma_ids: &'a [(u32, u8)],
    /// For each of the tables' frequencies, its counts in all texts and in the epics.
    counts: Vec<(Frequency, u64, u64)>,
    /// The tables' common endings, with their tags.
    endings: Vec<(u16, Tag)>,
    columns: [Numbers<'a>; 5],
    stems: Vec<Stem>,
    forms: Vec<Form>,
}

impl<'a> Stems<'a> {
    fn new(tables: &'a Tables, paradigms: &Endings, lemma_ids: &'a [(u32, u8)]) -> Option<Self> {
        let counts = |&levels: &Frequency| (levels, tables::count(levels.all), tables::count(levels.epic));
        let mut kinds = Vec::new();
        for &kind in &tables.kinds {
            kinds.push((kind, paradigms.paradigm(kind.paradigm)?));
        }
        let mut endings = Vec::new();
        for &id in &tables.common_endings {
            endings.push((id, tables.endings.get(usize::from(id))?.tag));
        }
        let Tables { stem_lemmas, stem_kinds, stem_forms, form_gaps, form_frequencies, .. } = tables;
        Some(Self {
            kinds,
            lemma_ids,
            counts: tables.frequencies.iter().map(counts).collect(),
            endings,
            columns: [stem_lemmas, stem_kinds, stem_forms, form_gaps, form_frequencies].map(|c| c.numbers()),
            stems: Vec::with_capacity(stem_forms.bytes()),
            forms: Vec::with_capacity(form_gaps.bytes()),
        })
    }

    /// Reads a stem whose key comes after `lemmas_before` lemmas, and gives its paradigm.
    #[inline]
    fn read(&mut self, lemmas_before: usize, is_last: bool) -> Option<u8> {
        let [stem_lemmas, stem_kinds, stem_forms, form_gaps, form_frequencies] = &mut self.columns;
        let (lemma, _) = *self.lemma_ids.get(tables::follow_zigzag(lemmas_before, stem_lemmas.take()?))?;
        let (StemKind { paradigm: first_ending, tag }, paradigm) = *self.kinds.get(stem_kinds.take()?)?;
        let first_form = self.forms.len() as u32;
        let mut endings = self.endings.get(first_ending.into()..)?;
        let (mut all, mut epic, mut marks) = (0, 0, if is_last { Stem::LAST } else { 0 });
        for _ in 0..stem_forms.take()? {
            let (&(ending, added), later) = endings.get(form_gaps.take()?..)?.split_first()?;
            let (frequency, in_all, in_epics) = *self.counts.get(form_frequencies.take()?)?;
            (endings, all, epic) = (later, all + in_all, epic + in_epics);
            marks |= 1 << Tag(tag.0 | added.0).get(tag::GENDER);
            self.forms.push(Form { ending, frequency });
        }
        let frequency = Frequency { all: tables::level(all), epic: tables::level(epic) };
        self.stems.push(Stem { lemma, tag, first_form, frequency, paradigm, marks });
        Some(paradigm)
    }
}

impl Lexicon {
    /// `None` if the tables contradict each other.
    pub fn new(mut tables: Tables) -> Option<Self> {
        let guesses = Guesses::new(std::mem::take(&mut tables.guesses))?;
        let endings = Endings::new(&tables.endings)?;
        let ids = lemma_ids(&tables)?;
        let mut lemmas = vec![Lemma::default(); ids.len()];
        let mut lemma_sounds = Vec::with_capacity(10 * ids.len());
        let mut stems = Stems::new(&tables, &endings, &ids)?;
        let mut keys = Builder::with_capacity(2 * tables.key_sounds.len());
        let (mut drops, mut sounds) = (tables.key_drops.numbers(), tables.key_sounds.iter());
        let mut lemmas_before = 0;
        while !drops.is_spent() {
            keys.drop_last(drops.take()?)?;
            let end = loop {
                match *sounds.next()? {
                    sound @ ..KEY_END => keys.push(sound)?,
                    end => break end - KEY_END,
                }
            };
            let mut key = Key { first_stem: stems.stems.len() as u32, paradigms: 0, lemma: Key::NO_LEMMA };
            for left in (0..end / 2).rev() {
                key.paradigms |= 1 << stems.read(lemmas_before, left == 0)?;
            }
            if end % 2 == 1 {
                let (id, gender) = *ids.get(lemmas_before)?;
                let (start, length) = (lemma_sounds.len() as u32, keys.key().len() as u8);
                lemmas[id as usize] = Lemma { start, length, gender };
                lemma_sounds.extend_from_slice(keys.key());
                (key.lemma, lemmas_before) = (id, lemmas_before + 1);
            }
            keys.set(key.packed()?)?;
        }
        let Stems { stems, forms, columns, .. } = stems;
        if lemmas_before < ids.len() || sounds.len() > 0 || !columns.iter().all(Numbers::is_spent) {
            return None;
        }
        Some(Self { keys: keys.finish()?, stems, forms, endings, lemmas, lemma_sounds, guesses })
    }
}
