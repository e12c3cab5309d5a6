//! Lays the lexicon's stems and lemmas out in the columns of its pack.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anvaya::internals::sound::Sound;
use anvaya::internals::tables::{Ending, Frequency, KEY_END, StemKind, Tables, zigzag};
use anyhow::{Context, Result};

pub struct Stem<'a> {
    pub spelling: &'a [Sound],
    pub lemma: u32,
    pub kind: StemKind,
    /// The id of each ending that the corpus has it with.
    pub forms: Vec<(u16, Frequency)>,
}

/// The distinct items, the commonest first, and the place of each in that order.
fn commonest_first<T: Copy + Ord>(items: impl Iterator<Item = T>) -> (Vec<T>, BTreeMap<T, usize>) {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_insert(0) += 1);
    let mut order: Vec<T> = counts.keys().copied().collect();
    order.sort_by_key(|item| Reverse(counts[item]));
    let places = order.iter().copied().zip(0..).collect();
    (order, places)
}

/// Fills in the columns of the lemmas, and gives each lemma's place in the alphabet.
fn add_lemmas(tables: &mut Tables, lemmas: &[Vec<Sound>], genders: &[u8]) -> Vec<usize> {
    let runs: Vec<usize> = lemmas.chunk_by(|a, b| a < b).map(<[_]>::len).collect();
    tables.lemma_runs = runs.iter().map(|&length| length as u32).collect();
    let run_of: Vec<usize> =
        (0..runs.len()).rev().zip(runs).flat_map(|(run, length)| std::iter::repeat_n(run, length)).collect();
    let mut alphabetical: Vec<usize> = (0..lemmas.len()).collect();
    alphabetical.sort_by_key(|&id| &lemmas[id]);
    let mut places = vec![0; lemmas.len()];
    for (place, id) in alphabetical.into_iter().enumerate() {
        tables.lemmas.push(4 * run_of[id] + usize::from(genders[id]));
        places[id] = place;
    }
    places
}

/// `stems` are in alphabetical order.
fn add_forms(tables: &mut Tables, stems: &[Stem]) {
    let forms = || stems.iter().flat_map(|stem| &stem.forms);
    let mut uses = vec![0; tables.endings.len()];
    forms().for_each(|&(ending, _)| uses[usize::from(ending)] += 1);
    let mut common: Vec<usize> = (0..uses.len()).collect();
    common.sort_by_key(|&id| (tables.endings[id].paradigm, Reverse(uses[id])));
    let mut places = vec![0; common.len()];
    common.iter().enumerate().for_each(|(place, &id)| places[id] = place);
    tables.common_endings = common.into_iter().map(|id| id as u16).collect();
    let (kinds, frequencies);
    (tables.kinds, kinds) = commonest_first(stems.iter().map(|stem| stem.kind));
    (tables.frequencies, frequencies) = commonest_first(forms().map(|&(_, frequency)| frequency));
    for stem in stems {
        tables.stem_kinds.push(kinds[&stem.kind]);
        tables.stem_forms.push(stem.forms.len());
        let mut forms: Vec<_> =
            stem.forms.iter().map(|&(ending, frequency)| (places[usize::from(ending)], frequency)).collect();
        forms.sort();
        let mut next = usize::from(stem.kind.paradigm);
        for (place, frequency) in forms {
            tables.form_gaps.push(place - next);
            tables.form_frequencies.push(frequencies[&frequency]);
            next = place + 1;
        }
    }
}

/// Tables without guesses. `lemmas` and `genders` are in the order of their ids, and `stems` in that of the alphabet.
pub fn lay_out(lemmas: &[Vec<Sound>], genders: &[u8], endings: &[Ending], stems: &[Stem]) -> Result<Tables> {
    let mut tables = Tables { endings: endings.into(), ..Tables::default() };
    let lemma_places = add_lemmas(&mut tables, lemmas, genders);
    add_forms(&mut tables, stems);
    let mut keys: BTreeMap<&[Sound], (bool, &[Stem])> =
        lemmas.iter().map(|lemma| (&lemma[..], (true, &[][..]))).collect();
    for stems in stems.chunk_by(|a, b| a.spelling == b.spelling) {
        keys.entry(stems[0].spelling).or_default().1 = stems;
    }
    let (mut before, mut lemmas_before): (&[Sound], usize) = (&[], 0);
    for (key, (is_lemma, stems)) in keys {
        let shared = key.iter().zip(before).take_while(|(a, b)| a == b).count();
        let end = u8::try_from(usize::from(KEY_END) + 2 * stems.len() + usize::from(is_lemma));
        tables.key_drops.push(before.len() - shared);
        tables.key_sounds.extend(&key[shared..]);
        tables.key_sounds.push(end.context("too many stems have one spelling")?);
        for stem in stems {
            tables.stem_lemmas.push(zigzag(lemmas_before, lemma_places[stem.lemma as usize]));
        }
        (before, lemmas_before) = (key, lemmas_before + usize::from(is_lemma));
    }
    Ok(tables)
}

#[cfg(test)]
mod tests {
    use anvaya::internals::Lexicon;
    use anvaya::internals::tag::Tag;

    use super::*;
    use crate::paradigms::Paradigms;

    #[test]
    fn the_lexicon_gives_back_what_was_laid_out() {
        let paradigms = Paradigms::new();
        let lemmas = ["vana", "gam", "rAma", "Agam"].map(Vec::from);
        let words = [
            ("AgacCati", 3, Tag::parse("VERB", "Mood=Ind|Number=Sing|Person=3|Tense=Pres")),
            ("gacCanti", 1, Tag::parse("VERB", "Mood=Ind|Number=Plur|Person=3|Tense=Pres")),
            ("rAmeRa", 2, Tag::parse("NOUN", "Case=Ins|Gender=Masc|Number=Sing")),
            ("vanAni", 0, Tag::parse("NOUN", "Case=Acc|Gender=Neut|Number=Plur")),
        ];
        let frequency = |lemma: u32| Frequency { all: 5 + lemma as u8, epic: 3 };
        let stems = words.map(|(form, lemma, tag)| {
            let form = form.as_bytes();
            let (length, kind, ending) =
                paradigms.partings(form, &lemmas[lemma as usize], tag).next().unwrap();
            Stem { spelling: &form[..length], lemma, kind, forms: vec![(ending, frequency(lemma))] }
        });
        let lexicon =
            Lexicon::new(lay_out(&lemmas, &[3, 0, 1, 0], &paradigms.endings, &stems).unwrap()).unwrap();
        for (form, lemma, tag) in words {
            let seen = lexicon.analyses(form.as_bytes()).into_iter().filter(|entry| entry.frequency.all > 0);
            let seen: Vec<_> = seen.map(|entry| (entry.lemma, entry.tag, entry.frequency)).collect();
            assert_eq!(seen, [(lemma, tag, frequency(lemma))]);
            assert_eq!(lexicon.lemma(lemma), lemmas[lemma as usize]);
        }
        assert_eq!(lexicon.usual_gender("vana"), Some("Neut"));
    }
}
