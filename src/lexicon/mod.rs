//! The words of the training corpus, as stems and endings.
//!
//! *rāmeṇa* is the stem *rām* of the lemma *rāma*, with the ending *eṇa* of the *a* paradigm. A stem
//! takes every ending of its paradigm, so forms that the corpus happens to lack are found too, with
//! a count of zero. An irregular or indeclinable form is a stem with one empty ending.

mod coverage;
pub mod tables;

use std::ops::Range;

use fst::raw::{CompiledAddr, Fst};

use crate::sound::{self, Sound};
use crate::tag::{self, Tag};
use tables::{Guess, Tables};

/// The longest suffix from which an unknown word's grammar is guessed.
pub const LONGEST_GUESS: usize = 4;

/// How often something occurs, as a [`tables::level`].
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Frequency {
    pub all: u8,
    pub epic: u8,
}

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
    Stem { address: CompiledAddr, rank: u64 },
    Ending { spelling: usize, node: usize },
}

/// A node in the trie of all endings.
#[derive(Default)]
struct EndingNode {
    children: Vec<(Sound, usize)>,
    endings: Vec<u16>,
}

struct Stem {
    forms: Range<u32>,
    frequency: Frequency,
    genders: u8,
}

pub struct Lexicon {
    tables: Tables,
    spellings: Fst<Vec<u8>>,
    stems_of_spelling: Vec<Range<u32>>,
    stems: Vec<Stem>,
    trie: Vec<EndingNode>,
    lemmas: Vec<Range<u32>>,
    alphabetical: Vec<u32>,
}

/// Consecutive ranges of the given lengths, which must add up to `total`.
fn ranges(lengths: &[u32], total: usize) -> Option<Vec<Range<u32>>> {
    let mut end = 0u32;
    let next = |&length: &u32| {
        let start = end;
        end = start.checked_add(length)?;
        Some(start..end)
    };
    let ranges = lengths.iter().map(next).collect::<Option<Vec<_>>>()?;
    (end as usize == total).then_some(ranges)
}

fn indices(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

fn ending_trie(tables: &Tables) -> Vec<EndingNode> {
    let mut trie = vec![EndingNode::default()];
    for (id, ending) in tables.endings.iter().enumerate() {
        let mut node = 0;
        for &sound in &ending.sounds {
            let known = trie[node].children.iter().find(|child| child.0 == sound).map(|child| child.1);
            node = known.unwrap_or_else(|| {
                let new = trie.len();
                trie[node].children.push((sound, new));
                trie.push(EndingNode::default());
                new
            });
        }
        trie[node].endings.push(id as u16);
    }
    trie
}

fn summarise_stem(tables: &Tables, stem: usize, forms: Range<u32>) -> Option<Stem> {
    let kind = tables.kinds.get(usize::from(*tables.stem_kinds.get(stem)?))?;
    let (mut all, mut epic, mut genders) = (0, 0, 0);
    for form in indices(&forms) {
        let ending =
            tables.endings.get(usize::from(kind.paradigm.checked_add(tables.form_endings[form])?))?;
        genders |= 1 << Tag(kind.tag.0 | ending.tag.0).get(tag::GENDER);
        all += tables::count(*tables.form_levels.get(form)?);
        epic += tables::count(*tables.form_epic_levels.get(form)?);
    }
    Some(Stem { forms, frequency: Frequency { all: tables::level(all), epic: tables::level(epic) }, genders })
}

impl Lexicon {
    /// `None` if the tables contradict each other.
    pub fn new(mut tables: Tables) -> Option<Self> {
        let spellings = Fst::new(std::mem::take(&mut tables.spellings)).ok()?;
        let stems_of_spelling = ranges(&tables.stems_per_spelling, tables.stem_lemmas.len())?;
        let forms = ranges(&tables.forms_per_stem, tables.form_endings.len())?;
        let stems = forms.into_iter().enumerate().map(|(stem, forms)| summarise_stem(&tables, stem, forms));
        let stems = stems.collect::<Option<Vec<_>>>()?;
        let lengths: Vec<u32> = tables.lemmas.split_inclusive('\n').map(|line| line.len() as u32).collect();
        let mut lemmas = ranges(&lengths, tables.lemmas.len())?;
        lemmas.iter_mut().for_each(|line| line.end -= 1);
        let mut alphabetical: Vec<u32> = (0..lemmas.len() as u32).collect();
        alphabetical.sort_by_key(|&id| &tables.lemmas.as_bytes()[indices(&lemmas[id as usize])]);
        let consistent = spellings.len() == stems_of_spelling.len()
            && stems.len() == tables.stem_lemmas.len()
            && tables.genders.len() == lemmas.len()
            && tables.stem_lemmas.iter().all(|&lemma| (lemma as usize) < lemmas.len());
        let trie = ending_trie(&tables);
        consistent.then_some(Self { tables, spellings, stems_of_spelling, stems, trie, lemmas, alphabetical })
    }

    pub(crate) fn root(&self) -> Cursor {
        Cursor::Stem { address: self.spellings.root().addr(), rank: 0 }
    }

    /// Where one more sound leads: on through a stem or an ending and, if a stem is complete, into its endings.
    pub(crate) fn step(&self, cursor: Cursor, sound: Sound) -> [Option<Cursor>; 2] {
        match cursor {
            Cursor::Stem { address, rank } => {
                let node = self.spellings.node(address);
                let Some(index) = node.find_input(sound) else { return [None, None] };
                let transition = node.transition(index);
                let (next, rank) = (self.spellings.node(transition.addr), rank + transition.out.value());
                let spelling = (rank + next.final_output().value()) as usize;
                [
                    Some(Cursor::Stem { address: transition.addr, rank }),
                    next.is_final().then_some(Cursor::Ending { spelling, node: 0 }),
                ]
            }
            Cursor::Ending { spelling, node } => {
                let child = self.trie[node].children.iter().find(|child| child.0 == sound);
                [child.map(|&(_, node)| Cursor::Ending { spelling, node }), None]
            }
        }
    }

    /// Visits each analysis of the word that is spelt up to `cursor` and goes on with `rest`.
    pub(crate) fn complete(&self, cursor: Cursor, rest: &[Sound], visit: &mut impl FnMut(Entry)) {
        if let [sound, rest @ ..] = rest {
            return self
                .step(cursor, *sound)
                .into_iter()
                .flatten()
                .for_each(|next| self.complete(next, rest, visit));
        }
        let Cursor::Ending { spelling, node } = cursor else { return };
        let tables = &self.tables;
        for index in self.stems_of_spelling.get(spelling).map_or(0..0, indices) {
            let (stem, kind) = (&self.stems[index], tables.kinds[usize::from(tables.stem_kinds[index])]);
            for &id in &self.trie[node].endings {
                let ending = &tables.endings[usize::from(id)];
                if ending.paradigm != kind.paradigm {
                    continue;
                }
                let seen = indices(&stem.forms).find(|&form| tables.form_endings[form] + kind.paradigm == id);
                let levels = |form: usize| Frequency {
                    all: tables.form_levels[form],
                    epic: tables.form_epic_levels[form],
                };
                let tag = Tag(kind.tag.0 | ending.tag.0);
                visit(Entry {
                    lemma: tables.stem_lemmas[index],
                    tag,
                    ending: id,
                    frequency: seen.map(levels).unwrap_or_default(),
                    stem_frequency: stem.frequency,
                    gender_seen: stem.genders >> tag.get(tag::GENDER) & 1 != 0,
                });
            }
        }
    }

    /// Each analysis of a form, spelt exactly.
    pub fn analyses(&self, form: &[Sound]) -> Vec<Entry> {
        let mut entries = Vec::new();
        self.complete(self.root(), form, &mut |entry| entries.push(entry));
        entries
    }

    /// What an unknown form may be, by its longest telling suffix: the likeliest first.
    pub(crate) fn guesses(&self, form: &[Sound]) -> &[Guess] {
        let guesses = &self.tables.guesses;
        let of_suffix = |length: usize| {
            let suffix = &form[form.len() - length..];
            let rest = &guesses[guesses.partition_point(|guess| guess.suffix.as_slice() < suffix)..];
            &rest[..rest.iter().take_while(|guess| guess.suffix == suffix).count()]
        };
        let longest = LONGEST_GUESS.min(form.len().saturating_sub(1));
        (1..=longest).rev().map(of_suffix).find(|found| !found.is_empty()).unwrap_or_default()
    }

    pub fn lemma(&self, id: u32) -> &[Sound] {
        &self.tables.lemmas.as_bytes()[indices(&self.lemmas[id as usize])]
    }

    /// Ids rise as frequency falls.
    pub fn lemma_id(&self, lemma: &[Sound]) -> Option<u32> {
        let index = self.alphabetical.binary_search_by_key(&lemma, |&id| self.lemma(id)).ok()?;
        Some(self.alphabetical[index])
    }

    /// The gender that a noun (IAST) most often has: `Masc`, `Fem` or `Neut`.
    pub fn usual_gender(&self, lemma: &str) -> Option<&'static str> {
        let id = self.lemma_id(&sound::from_iast(lemma)?)?;
        let index = usize::from(self.tables.genders[id as usize]).checked_sub(1)?;
        ["Masc", "Fem", "Neut"].get(index).copied()
    }
}
