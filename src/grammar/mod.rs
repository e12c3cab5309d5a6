//! What a student is asked about a word that the corpus does not mark: a verb's root, preverbs, voice and
//! exact tense, and a compound's kind.
//!
//! *pratasthe* has the lemma *prasthā* and is a past third singular. From those it is *pra* + √*sthā*, a
//! perfect, and ātmanepada. Where the evidence allows two answers, none is given.

mod compound;
mod derivation;
mod ending;
mod roots;
#[cfg(test)]
mod tests;

use crate::{Sentence, Verb, Word};

/// Sets [`Word::verb`] and [`Word::compound`]. `usual_gender` gives a noun lemma's own `Gender`.
pub(crate) fn describe(sentence: &mut Sentence, usual_gender: impl Fn(&str) -> Option<&'static str>) {
    let mut start = 0;
    for index in 0..sentence.words.len() {
        let words = &mut sentence.words;
        words[index].verb = verb(&words[index]);
        words[index].compound = None;
        if !words[index].is_member() {
            let gender = || usual_gender(&words[index].analysis.lemma);
            words[index].compound =
                (start < index).then(|| compound::kind(words, start, index, gender())).flatten();
            start = index + 1;
        }
    }
}

fn verb(word: &Word) -> Option<Verb> {
    if !matches!(word.analysis.upos.as_str(), "VERB" | "AUX") {
        return None;
    }
    let mut verb = derivation::derive(&word.analysis.lemma).unwrap_or_default();
    // The corpus has one lemma for "do" and "scatter".
    if verb.root.as_deref() == Some("kṛ")
        && ["kir", "kīr"].iter().any(|stem| word.analysis.form.contains(stem))
    {
        verb.root = Some("kṝ".into());
    }
    Some(Verb { pada: ending::pada(word), tense: ending::tense(word), ..verb })
}
