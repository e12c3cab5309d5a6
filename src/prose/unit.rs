//! Groups words into units, which move as one: a compound, or a word with the particles that lean on it.

use std::ops::Range;

use crate::{Word, tag};

/// They cannot stand alone, and belong after the word that they follow.
const ENCLITICS: &[&str] =
    &["ca", "vā", "iva", "eva", "api", "cit", "cid", "cana", "sma", "ha", "u", "vai", "tu", "hi", "nu"];
/// The corpus splits these off the word that they start: *a-vidvān*.
const PREFIXES: &[&str] = &["a", "an", "su", "dus", "nis"];

pub(super) struct Unit<'a> {
    /// Indices into the sentence's words.
    pub words: Range<usize>,
    /// The word that carries its case or person: a compound's last member.
    pub main: &'a Word,
    pub is_compound: bool,
    /// A comma follows it.
    pub ends_clause: bool,
    /// The index of the unit that it depends on.
    pub head: Option<usize>,
    pub relation: &'a str,
    /// Its relation without a subtype.
    pub role: &'a str,
    /// Its case or, for a verb without one, `Conv` or `Inf`; otherwise empty.
    pub form: &'a str,
    pub is_finite: bool,
    /// Its case, number and gender.
    pub agreement: [Option<&'a str>; 3],
    /// The probability that its head is right.
    pub confidence: f32,
    pub dependents: Vec<usize>,
}

impl Unit<'_> {
    pub fn lemma(&self) -> &str {
        &self.main.analysis.lemma
    }

    pub fn is(&self, upos: &str) -> bool {
        self.main.analysis.upos == upos
    }
}

pub(super) fn units(words: &[Word]) -> Vec<Unit<'_>> {
    let head = |word: usize| words[word].attachment.as_ref()?.head;
    let depth = |word: usize| std::iter::successors(head(word), |&word| head(word)).take(words.len()).count();
    let depths: Vec<usize> = (0..words.len()).map(depth).collect();
    let (mut units, mut unit_of) = (Vec::with_capacity(words.len()), Vec::with_capacity(words.len()));
    let joined =
        |word: &Word, next: &Word| is_bound(word) || word.line == next.line && is_one_of(ENCLITICS, next);
    for run in words.chunk_by(joined) {
        let range = unit_of.len()..unit_of.len() + run.len();
        // The unit hangs where its word nearest the root does, so the units form a tree too.
        let top =
            range.clone().min_by_key(|&word| (depths[word], is_bound(&words[word]))).unwrap_or(range.start);
        let arc = words[top].attachment.as_ref();
        unit_of.resize(range.end, units.len());
        let main = run.iter().find(|word| !is_bound(word)).unwrap_or(&run[0]);
        let relation = arc.map_or("", |arc| &arc.relation);
        let [case, number, gender, verb_form, mood] =
            tag::values(&main.analysis.feats, ["Case", "Number", "Gender", "VerbForm", "Mood"]);
        units.push(Unit {
            words: range,
            main,
            is_compound: run[0].is_member(),
            ends_clause: run.iter().any(|word| word.punctuation.is_some()),
            // A word's index, until every word has its unit.
            head: head(top).filter(|&head| depths[head] < depths[top]),
            relation,
            role: relation.split(':').next().unwrap_or_default(),
            form: case.or(verb_form).unwrap_or_default(),
            is_finite: mood.is_some(),
            agreement: [case, number, gender],
            confidence: arc.map_or(0.0, |arc| arc.confidence),
            dependents: Vec::new(),
        });
    }
    for unit in 0..units.len() {
        units[unit].head = units[unit].head.map(|word| unit_of[word]);
        if let Some(head) = units[unit].head {
            units[head].dependents.push(unit);
        }
    }
    units
}

/// Whether it is one word with the next.
fn is_bound(word: &Word) -> bool {
    word.is_member() || is_one_of(PREFIXES, word)
}

/// *vā* is also "blow" and *su* "press", so the word must be indeclinable.
fn is_one_of(particles: &[&str], word: &Word) -> bool {
    word.analysis.feats.is_empty() && particles.contains(&word.analysis.lemma.as_str())
}
