//! Builds the lexicon's tables from the corpus, whole or with some chapters left out.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anvaya::internals::LONGEST_GUESS;
use anvaya::internals::sound::Sound;
use anvaya::internals::tables::{Guess, StemKind, Tables, level};
use anvaya::internals::tag::{self, Tag};
use anyhow::Result;

use crate::corpus::{Chapter, Corpus};
use crate::paradigms::Paradigms;

/// A scorer trained with the whole lexicon would never meet an unknown word. So each chapter is read
/// with a lexicon that lacks its fold.
pub const FOLDS: usize = 16;

pub fn fold(chapter: &Chapter) -> usize {
    chapter.id as usize % FOLDS
}

/// For each fold, a count in all texts and in the epics.
type Counts = [[u32; 2]; FOLDS];
/// A tag, and how the lemma comes from the form: what to strip, and what to append.
type Derivation<'a> = (Tag, usize, &'a [Sound]);
type Stem<'a> = (&'a [Sound], u32, StemKind);

/// One analysis of one form.
struct Form<'a> {
    sounds: &'a [Sound],
    tag: Tag,
    stem: Stem<'a>,
    ending: u16,
    counts: Counts,
}

pub struct Builder<'a> {
    corpus: &'a Corpus,
    paradigms: &'a Paradigms,
    /// In the order of their stems.
    forms: Vec<Form<'a>>,
}

impl<'a> Builder<'a> {
    pub fn new(corpus: &'a Corpus, paradigms: &'a Paradigms) -> Self {
        let mut counts: HashMap<(&[Sound], u32, Tag), Counts> = HashMap::new();
        for chapter in &corpus.chapters {
            let checked = chapter.blocks.iter().filter(|block| block.is_treebank() || !block.text.is_empty());
            for word in checked.flat_map(|block| &block.words) {
                if !word.form.is_empty() && !corpus.lemmas[word.lemma as usize].is_empty() {
                    let count =
                        &mut counts.entry((&word.form, word.lemma, word.tag)).or_default()[fold(chapter)];
                    *count = [count[0] + 1, count[1] + u32::from(chapter.epic)];
                }
            }
        }
        let partings = |(form, lemma, tag): (&'a [Sound], u32, Tag)| {
            let partings = paradigms.partings(form, &corpus.lemmas[lemma as usize], tag);
            partings.map(move |(length, kind, ending)| ((&form[..length], lemma, kind), ending))
        };
        // A form that can be parted in two ways goes with the stem that explains more forms.
        let mut support: HashMap<Stem, u32> = HashMap::new();
        for (stem, _) in counts.keys().flat_map(|&analysis| partings(analysis)) {
            *support.entry(stem).or_default() += 1;
        }
        let form = |((sounds, lemma, tag), counts)| {
            let regular =
                partings((sounds, lemma, tag)).min_by_key(|(stem, _)| std::cmp::Reverse(support[stem]));
            let (stem, ending) = regular.unwrap_or(((sounds, lemma, StemKind { paradigm: 0, tag }), 0));
            Form { sounds, tag, stem, ending, counts }
        };
        let mut forms: Vec<Form> = counts.into_iter().map(form).collect();
        forms.sort_by_key(|form| (form.stem, form.ending));
        Self { corpus, paradigms, forms }
    }

    pub fn tables(&self, left_out: Option<usize>) -> Result<Tables> {
        let count = |form: &Form, column: usize| -> u64 {
            (0..FOLDS)
                .filter(|&fold| Some(fold) != left_out)
                .map(|fold| u64::from(form.counts[fold][column]))
                .sum()
        };
        let forms: Vec<&Form> = self.forms.iter().filter(|form| count(form, 0) > 0).collect();
        let mut tables = Tables {
            lemmas: String::from_utf8(self.corpus.lemmas.join(&b'\n'))? + "\n",
            endings: self.paradigms.endings.clone(),
            kinds: forms.iter().map(|form| form.stem.2).collect::<BTreeSet<_>>().into_iter().collect(),
            ..Tables::default()
        };
        let mut spellings = fst::MapBuilder::memory();
        let mut genders = vec![[0; 4]; self.corpus.lemmas.len()];
        let mut rare = Vec::new();
        for (rank, spelling) in forms.chunk_by(|a, b| a.stem.0 == b.stem.0).enumerate() {
            spellings.insert(spelling[0].stem.0, rank as u64)?;
            let stems = spelling.chunk_by(|a, b| a.stem == b.stem);
            tables.stems_per_spelling.push(stems.clone().count() as u32);
            for stem in stems {
                let (_, lemma, kind) = stem[0].stem;
                tables.stem_lemmas.push(lemma);
                tables.stem_kinds.push(tables.kinds.partition_point(|known| *known < kind) as u16);
                tables.forms_per_stem.push(stem.len() as u32);
                for form in stem {
                    tables.form_endings.push(form.ending - kind.paradigm);
                    tables.form_levels.push(level(count(form, 0)));
                    tables.form_epic_levels.push(level(count(form, 1)));
                    if form.tag.upos() == "NOUN" && !form.tag.is_compound() {
                        genders[lemma as usize][form.tag.get(tag::GENDER)] += count(form, 0);
                    }
                }
                if stem.len() == 1 && count(stem[0], 0) == 1 {
                    rare.push((stem[0].sounds, &self.corpus.lemmas[lemma as usize][..], stem[0].tag));
                }
            }
        }
        tables.spellings = spellings.into_inner()?;
        tables.genders = genders
            .iter()
            .map(|counts| (0..4).rev().max_by_key(|&gender| counts[usize::from(gender)]).unwrap_or(0))
            .collect();
        tables.guesses = guesses(&rare);
        Ok(tables)
    }
}

/// Words whose stem occurs once are the best picture of words that never occur.
fn guesses(rare: &[(&[Sound], &[Sound], Tag)]) -> Vec<Guess> {
    let mut counts: BTreeMap<&[Sound], BTreeMap<Derivation, u64>> = BTreeMap::new();
    for &(form, lemma, tag) in rare {
        let shared = form.iter().zip(lemma).take_while(|(a, b)| a == b).count();
        // A lemma that no change of ending gives, such as most verbs', is guessed to be the form itself.
        let by_ending = tag.upos() != "VERB" || shared + 2 >= lemma.len() && lemma.ends_with(b"ay");
        let (strip, append) = if by_ending { (form.len() - shared, &lemma[shared..]) } else { (0, &[][..]) };
        for length in 1..form.len().min(LONGEST_GUESS + 1) {
            *counts
                .entry(&form[form.len() - length..])
                .or_default()
                .entry((tag, strip, append))
                .or_default() += 1;
        }
    }
    let mut guesses = Vec::new();
    for (suffix, counts) in counts {
        let total: u64 = counts.values().sum();
        let mut likely: Vec<_> = counts
            .into_iter()
            .filter(|&(_, count)| count >= 3 && count * 14 >= total && total >= 12)
            .collect();
        likely.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        guesses.extend(likely.into_iter().take(4).map(|((tag, strip, append), count)| Guess {
            suffix: suffix.into(),
            tag,
            strip: strip as u8,
            append: append.into(),
            level: level(count * 64 / total),
        }));
    }
    guesses
}
