//! Mends the corpus's unsandhied forms from the text that they stand in.
//!
//! Most were generated from lemma and tag, and many are wrong: the vocative *bhārata* is given as
//! *bhārataiḥ*. A form that does not join with its neighbours is replaced by the nearest one that does.

use std::collections::{BTreeMap, HashMap};

use anvaya::internals::sound::{Sound, Sounds, VOWELS};
use anvaya::internals::surface::{State, Surface};
use anvaya::internals::tag::{self, Tag};
use indicatif::ProgressIterator;

use crate::corpus::{Corpus, Word};
use crate::paradigms::Paradigms;

type Form = Vec<Sound>;

/// The sounds that a word can end in before a pause.
const FINALS: Sounds = VOWELS.union(Sounds::of(b"HmnkwtpNRl"));

pub fn repair(corpus: &mut Corpus, paradigms: &Paradigms) {
    let (mut lines, mut dropped, mut mended) = (0, 0, 0);
    for block in corpus.chapters.iter_mut().progress().flat_map(|chapter| &mut chapter.blocks) {
        let text = std::mem::take(&mut block.text);
        if block.is_treebank() {
            continue;
        }
        lines += 1;
        let surface = Surface::exact(text);
        let Some(forms) = fit(&surface, &block.words, &corpus.lemmas, paradigms) else {
            dropped += 1;
            continue;
        };
        for (word, form) in block.words.iter_mut().zip(forms) {
            mended += usize::from(word.form != form);
            word.form = form;
        }
        block.text = surface.sounds;
    }
    eprintln!("{mended} forms mended; {dropped} of {lines} lines do not fit their words");
    repair_by_analogy(corpus);
}

/// The forms nearest to the given ones that join to the letters.
fn fit(
    surface: &Surface,
    words: &[Word],
    lemmas: &[Vec<Sound>],
    paradigms: &Paradigms,
) -> Option<Vec<Vec<Sound>>> {
    let given: Vec<Vec<Sound>> = words.iter().map(|word| word.form.clone()).collect();
    if words.iter().any(|word| lemmas[word.lemma as usize].is_empty()) {
        return None;
    }
    if surface.links(vec![State::default()], &given, |joint| joint.next == surface.end()).is_some() {
        return Some(given);
    }
    let mut paths = vec![(State::default(), (0, Vec::new()))];
    for word in words {
        let mut best: BTreeMap<State, (usize, Vec<Form>)> = BTreeMap::new();
        for (start, (so_far, forms)) in &paths {
            for (next, form, cost) in readings(surface, *start, word, &lemmas[word.lemma as usize], paradigms)
            {
                if best.get(&next).is_none_or(|known| so_far + cost < known.0) {
                    best.insert(next, (so_far + cost, [&forms[..], &[form]].concat()));
                }
            }
        }
        paths = best.into_iter().collect();
        paths.sort_by_key(|(state, path)| (*state != surface.end(), path.0));
        paths.truncate(8);
    }
    paths.into_iter().find(|path| path.0 == surface.end()).map(|(_, (_, forms))| forms)
}

/// Each form that a word could have from this state, where it leads, and how far it is from what is given.
fn readings(
    surface: &Surface,
    start: State,
    word: &Word,
    lemma: &[Sound],
    paradigms: &Paradigms,
) -> Vec<(State, Vec<Sound>, usize)> {
    let exact = surface.follow(start, &word.form).into_iter();
    let mut readings: Vec<_> =
        exact.map(|joint| (surface.joints[joint].next, word.form.clone(), 0)).collect();
    for at in start.at..=start.at + word.form.len().max(lemma.len()) + 6 {
        for joint in &surface.joints[surface.joints_at(at)] {
            let form = surface.form(start, joint);
            if !form.last().is_some_and(|&last| FINALS.contains(last)) || joint.next.cut() <= start.cut() {
                continue;
            }
            let [from_given, from_lemma] =
                [&word.form, &lemma.to_vec()].map(|known| strsim::generic_levenshtein(&form, known));
            let distance = from_given.min(from_lemma);
            let regular = paradigms.partings(&form, lemma, word.tag).next().is_some();
            if distance <= 1 + form.len() / 3 + 2 * usize::from(regular) && !form.contains(&b'\'') {
                let cost = 10
                    + 6 * distance
                    + from_given
                    + 14 * usize::from(!regular)
                    + usize::from(joint.rule != 0);
                readings.push((joint.next, form, cost));
            }
        }
        if surface.is_gap(at) {
            break;
        }
    }
    readings
}

/// Where there is no text to check against, takes vocatives, missing forms and the exact past tense from elsewhere.
fn repair_by_analogy(corpus: &mut Corpus) {
    let mut counts: HashMap<(u32, Tag), BTreeMap<(Form, Tag), usize>> = HashMap::new();
    let blocks = corpus.chapters.iter().flat_map(|chapter| &chapter.blocks);
    for word in blocks.filter(|block| !block.text.is_empty()).flat_map(|block| &block.words) {
        *counts
            .entry((word.lemma, word.tag.folded()))
            .or_default()
            .entry((word.form.clone(), word.tag))
            .or_default() += 1;
    }
    let blocks = corpus.chapters.iter_mut().flat_map(|chapter| &mut chapter.blocks);
    for word in blocks.filter(|block| block.text.is_empty()).flat_map(|block| &mut block.words) {
        let unreliable = word.form.is_empty()
            || (word.tag.value(tag::CASE), word.tag.value(tag::NUMBER)) == ("Voc", "Sing");
        let known = counts.get(&(word.lemma, word.tag.folded())).into_iter().flatten();
        let commonest =
            known.filter(|((form, _), _)| unreliable || *form == word.form).max_by_key(|(_, count)| **count);
        match commonest {
            Some((analysis, _)) => (word.form, word.tag) = analysis.clone(),
            None if unreliable => word.form.clear(),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_vocative_is_mended_from_the_text() {
        let word = |form: &str, lemma, upos, feats| Word {
            form: form.into(),
            lemma,
            tag: Tag::parse(upos, feats),
            punctuation: None,
            arc: None,
        };
        let words =
            [word("BAratEH", 0, "NOUN", "Case=Voc|Gender=Masc|Number=Sing"), word("aTa", 1, "ADV", "")];
        let fitted = |text: &str| {
            fit(&Surface::exact(text.into()), &words, &["BArata".into(), "aTa".into()], &Paradigms::new())
        };
        assert_eq!(fitted("BAratATa").unwrap(), [&b"BArata"[..], b"aTa"]);
        assert_eq!(fitted("BArata Dftarazwro 'Ta"), None);
    }
}
