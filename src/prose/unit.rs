//! Groups words into units, which move as one: a compound, or a word with the particles that lean on it.

use std::ops::Range;

use crate::Word;

/// They cannot stand alone, and belong after the word that they follow.
const ENCLITICS: &[&str] = &["ca", "vā", "iva", "eva", "api", "cit", "cid", "cana", "sma", "ha", "u", "vai"];

pub(super) struct Unit<'a> {
    pub words: Range<usize>,
    /// The word that carries its case or person: a compound's last member.
    pub main: &'a Word,
    pub relation: &'a str,
    /// The units that depend on it, in verse order.
    pub dependents: Vec<usize>,
    pub is_root: bool,
}

impl Unit<'_> {
    /// Its relation without a subtype.
    pub fn role(&self) -> &str {
        self.relation.split(':').next().unwrap_or_default()
    }

    pub fn lemma(&self) -> &str {
        &self.main.analysis.lemma
    }
}

pub(super) fn units(words: &[Word]) -> Vec<Unit<'_>> {
    let head = |word: usize| words[word].attachment.as_ref()?.head.filter(|&head| head < words.len());
    let depth = |word: usize| std::iter::successors(head(word), |&word| head(word)).take(words.len()).count();
    let depths: Vec<usize> = (0..words.len()).map(depth).collect();
    let mut units: Vec<Unit> = Vec::new();
    let mut unit_of = Vec::new();
    let mut tops = Vec::new();
    for run in words.chunk_by(|word, next| word.is_member() || word.line == next.line && is_enclitic(next)) {
        let range = unit_of.len()..unit_of.len() + run.len();
        // The unit hangs where its word nearest the root does, so the units form a tree too.
        let top =
            range.clone().min_by_key(|&word| (depths[word], words[word].is_member())).unwrap_or(range.start);
        let main = run.iter().find(|word| !word.is_member()).unwrap_or(&run[0]);
        let relation = words[top].attachment.as_ref().map_or("", |arc| &arc.relation);
        unit_of.resize(range.end, units.len());
        tops.push(top);
        units.push(Unit { words: range, main, relation, dependents: Vec::new(), is_root: true });
    }
    for (unit, top) in tops.into_iter().enumerate() {
        if let Some(head) = head(top).filter(|&head| depths[head] < depths[top]) {
            units[unit].is_root = false;
            units[unit_of[head]].dependents.push(unit);
        }
    }
    units
}

fn is_enclitic(word: &Word) -> bool {
    ENCLITICS.contains(&word.analysis.lemma.as_str())
        && word.feature("Case").or(word.feature("Tense")).is_none()
}
