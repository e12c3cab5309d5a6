//! Builds the lexicon's tables from the corpus, whole or with some chapters left out.

use std::collections::{BTreeMap, HashMap};

use anvaya::internals::sound::Sound;
use anvaya::internals::tables::{Frequency, Guess, StemKind, Tables, level};
use anvaya::internals::tag::{self, Tag};
use anvaya::internals::{LONGEST_GUESS, MOST_GUESSES};
use anyhow::Result;

use crate::corpus::{Chapter, Corpus};
use crate::lexicon_tables::{self, lay_out};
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
        let lemmas = &self.corpus.lemmas;
        let mut genders = vec![[0; 4]; lemmas.len()];
        let (mut stems, mut rare) = (Vec::new(), Vec::new());
        for stem in forms.chunk_by(|a, b| a.stem == b.stem) {
            let (spelling, lemma, kind) = stem[0].stem;
            let frequency = |form| Frequency { all: level(count(form, 0)), epic: level(count(form, 1)) };
            let forms = stem.iter().map(|form| (form.ending, frequency(form))).collect();
            stems.push(lexicon_tables::Stem { spelling, lemma, kind, forms });
            for form in stem.iter().filter(|form| form.tag.upos() == "NOUN" && !form.tag.is_compound()) {
                genders[lemma as usize][form.tag.get(tag::GENDER)] += count(form, 0);
            }
            if stem.len() == 1 && count(stem[0], 0) == 1 {
                rare.push((stem[0].sounds, &lemmas[lemma as usize][..], stem[0].tag));
            }
        }
        let genders: Vec<u8> = genders
            .iter()
            .map(|counts| (0..4).rev().max_by_key(|&gender| counts[usize::from(gender)]).unwrap_or(0))
            .collect();
        Ok(Tables { guesses: guesses(&rare), ..lay_out(lemmas, &genders, &self.paradigms.endings, &stems)? })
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
        guesses.extend(likely.into_iter().take(MOST_GUESSES).map(|((tag, strip, append), count)| Guess {
            suffix: suffix.into(),
            tag,
            strip: strip as u8,
            append: append.into(),
            level: level(count * 64 / total),
        }));
    }
    guesses.sort_by(|a, b| a.suffix.iter().rev().cmp(b.suffix.iter().rev()));
    guesses
}
