//! Puts a sentence in prose order (anvaya), as a teacher reads a verse back.

mod rank;
mod unit;

use self::unit::Unit;
use crate::Sentence;

/// Sets [`Word::anvaya`](crate::Word::anvaya), from the sentence's tree.
pub(crate) fn order(sentence: &mut Sentence) {
    let units = unit::units(&sentence.words);
    let roots = (0..units.len()).filter(|&unit| units[unit].is_root);
    let ordered = roots.flat_map(|root| phrase(&units, root));
    let words: Vec<usize> = ordered.flat_map(|unit| units[unit].words.clone()).collect();
    for (word, place) in words.into_iter().zip(1..) {
        sentence.words[word].anvaya = Some(place);
    }
}

/// A unit and all that depends on it, in prose order.
fn phrase(units: &[Unit], head: usize) -> Vec<usize> {
    let dependents = &units[head].dependents;
    let in_clause = units[head].main.analysis.upos == "VERB"
        || dependents.iter().any(|&unit| units[unit].role() == "nsubj");
    let place = |&unit: &usize| match (units[unit].role(), units[unit].lemma()) {
        _ if unit == head => 0.0,
        ("conj" | "parataxis", _) => 9.0,
        ("flat" | "fixed" | "case" | "cop" | "aux", _) | ("mark", "iti") => 1.0,
        ("mark" | "cc", _) => -5.0,
        (_, "na" | "mā") => -0.1,
        ("acl", _) => -2.6,
        _ => rank::rank(&units[unit], in_clause),
    };
    let mut family: Vec<usize> = dependents.iter().copied().chain([head]).collect();
    family.sort_by(|a, b| place(a).total_cmp(&place(b)));
    family.into_iter().flat_map(|unit| if unit == head { vec![unit] } else { phrase(units, unit) }).collect()
}
