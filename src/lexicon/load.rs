//! Reads the lexicon's columns in one pass, and checks every number that is later used as an index.

use super::endings::{Endings, Ranks};
use super::guesses::Guesses;
use super::stems::{Form, Stem, Stems};
use super::tables::{self, Frequency, KEY_END, Numbers, StemKind, Tables};
use super::trie::Builder;
use super::{Key, Lemma, Lexicon};
use crate::sound::Sound;
use crate::tag::{self, Tag};

const USUAL_LEMMA_SOUNDS: usize = 9;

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
struct StemReader<'a> {
    /// The tables' kinds, with the numbers of their paradigms.
    kinds: Vec<(StemKind, u8)>,
    lemma_ids: &'a [(u32, u8)],
    /// For each of the tables' frequencies, its counts in all texts and in the epics.
    counts: Vec<(Frequency, u64, u64)>,
    /// The tags of the tables' common endings.
    endings: Vec<Tag>,
    columns: [Numbers<'a>; 5],
    stems: Vec<Stem>,
    forms: Vec<Form>,
}

impl<'a> StemReader<'a> {
    fn new(tables: &'a Tables, paradigms: &Endings, lemma_ids: &'a [(u32, u8)]) -> Option<Self> {
        let counts = |&levels: &Frequency| (levels, tables::count(levels.all), tables::count(levels.epic));
        let mut kinds = Vec::new();
        for &kind in &tables.kinds {
            kinds.push((kind, paradigms.paradigm(kind.paradigm)?));
        }
        let mut endings = Vec::new();
        for &id in &tables.common_endings {
            endings.push(tables.endings.get(usize::from(id))?.tag);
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
    #[inline(always)]
    fn read(&mut self, lemmas_before: usize, is_last: bool) -> Option<u8> {
        let [stem_lemmas, stem_kinds, stem_forms, form_gaps, form_frequencies] = &mut self.columns;
        let (lemma, _) = *self.lemma_ids.get(tables::follow_zigzag(lemmas_before, stem_lemmas.take()?))?;
        let (StemKind { paradigm: first_ending, tag }, paradigm) = *self.kinds.get(stem_kinds.take()?)?;
        let first_form = self.forms.len() as u32;
        let endings = self.endings.get(first_ending.into()..)?;
        let (mut seen, mut next_rank) = (Ranks::default(), 0u16);
        let (mut all, mut epic, mut marks) = (0, 0, if is_last { Stem::LAST } else { 0 });
        for _ in 0..stem_forms.take()? {
            let rank = next_rank.checked_add(form_gaps.take()?.try_into().ok()?)?;
            let added = endings.get(usize::from(rank))?;
            let (frequency, in_all, in_epics) = *self.counts.get(form_frequencies.take()?)?;
            seen.add(rank);
            (next_rank, all, epic) = (rank.checked_add(1)?, all + in_all, epic + in_epics);
            marks |= 1 << Tag(tag.0 | added.0).get(tag::GENDER);
            self.forms.push(Form { rank, frequency });
        }
        let frequency = Frequency { all: tables::level(all), epic: tables::level(epic) };
        self.stems.push(Stem { seen, lemma, tag, first_form, frequency, paradigm, marks });
        Some(paradigm)
    }
}

/// The columns of the keys, and what has been read of them.
struct KeyReader<'a> {
    drops: Numbers<'a>,
    sounds: std::slice::Iter<'a, u8>,
    stems: StemReader<'a>,
    keys: Builder,
    lemmas: Vec<Lemma>,
    lemma_sounds: Vec<Sound>,
    lemmas_read: usize,
}

impl KeyReader<'_> {
    /// Not inlined, since a browser optimises wasm only between calls.
    #[inline(never)]
    fn read(&mut self) -> Option<()> {
        self.keys.drop_last(self.drops.take()?)?;
        let end = loop {
            match *self.sounds.next()? {
                sound @ ..KEY_END => self.keys.push(sound)?,
                end => break end - KEY_END,
            }
        };
        let mut key = Key { first_stem: self.stems.stems.len() as u32, paradigms: 0, lemma: Key::NO_LEMMA };
        for left in (0..end / 2).rev() {
            key.paradigms |= 1 << self.stems.read(self.lemmas_read, left == 0)?;
        }
        if end % 2 == 1 {
            let (id, gender) = *self.stems.lemma_ids.get(self.lemmas_read)?;
            let (start, length) = (self.lemma_sounds.len() as u32, self.keys.key().len() as u8);
            self.lemmas[id as usize] = Lemma { start, length, gender };
            self.lemma_sounds.extend_from_slice(self.keys.key());
            (key.lemma, self.lemmas_read) = (id, self.lemmas_read + 1);
        }
        self.keys.set(key.packed()?)
    }
}

impl Lexicon {
    /// `None` if the tables contradict each other.
    pub fn new(mut tables: Tables) -> Option<Self> {
        let guesses = Guesses::new(std::mem::take(&mut tables.guesses))?;
        let endings = Endings::new(&tables.endings, &tables.common_endings)?;
        let ids = lemma_ids(&tables)?;
        let mut reader = KeyReader {
            drops: tables.key_drops.numbers(),
            sounds: tables.key_sounds.iter(),
            stems: StemReader::new(&tables, &endings, &ids)?,
            keys: Builder::with_capacity(2 * tables.key_sounds.len()),
            lemmas: vec![Lemma::default(); ids.len()],
            lemma_sounds: Vec::with_capacity(USUAL_LEMMA_SOUNDS * ids.len()),
            lemmas_read: 0,
        };
        while !reader.drops.is_spent() {
            reader.read()?;
        }
        let KeyReader { mut sounds, stems, keys, lemmas, lemma_sounds, lemmas_read, .. } = reader;
        let StemReader { stems, forms, columns, .. } = stems;
        if lemmas_read < ids.len() || sounds.next().is_some() || !columns.iter().all(Numbers::is_spent) {
            return None;
        }
        let stems = Stems { stems, forms };
        Some(Self { keys: keys.finish()?, stems, endings, lemmas, lemma_sounds, guesses })
    }
}
