//! Short English meanings, by lemma and part of speech: *bhū* is "be" as a verb and "earth" as a noun.

use std::collections::HashMap;

use crate::normal::nfc;
use crate::{Doc, Error, Sentence, Word, check_length};

/// A table of glosses. It is apart from the model, so that a page can load it later.
#[derive(Debug, Clone, Default)]
pub struct Glosses {
    /// Each lemma's parts of speech and their glosses.
    senses: HashMap<String, Vec<(String, String)>>,
}

impl Glosses {
    /// Reads rows of `lemma<TAB>UPOS<TAB>gloss`, the lemma in IAST. A line that starts with `#` is a comment.
    pub fn from_tsv(text: &str) -> Result<Self, Error> {
        check_length(text.len())?;
        let mut glosses = Self::default();
        for (row, line) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
            if row.starts_with('#') || row.trim().is_empty() {
                continue;
            }
            let columns: Vec<&str> = row.trim().split('\t').map(str::trim).collect();
            let [lemma, upos, gloss] = columns[..] else { return Err(Error::Glosses { line }) };
            glosses.senses.entry(nfc(lemma)).or_default().push((upos.into(), nfc(gloss)));
        }
        Ok(glosses)
    }

    /// The glosses that are compiled in. They are model-written.
    #[cfg(feature = "builtin-models")]
    pub fn builtin() -> &'static Self {
        static BUILTIN: std::sync::LazyLock<Glosses> = std::sync::LazyLock::new(|| {
            Glosses::from_tsv(include_str!("../models/glosses.tsv")).expect("a test reads models/glosses.tsv")
        });
        &BUILTIN
    }

    /// A lemma's gloss as `upos` or, failing that, as another part of speech.
    ///
    /// A verb and a word that is not one never stand in for each other, as they are seldom the same word.
    pub fn get(&self, lemma: &str, upos: &str) -> Option<&str> {
        let senses = self.senses.get(lemma)?;
        let is_verb = |upos: &str| matches!(upos, "VERB" | "AUX");
        let exact = senses.iter().find(|sense| sense.0 == upos);
        let (_, gloss) = exact.or_else(|| senses.iter().find(|sense| is_verb(&sense.0) == is_verb(upos)))?;
        Some(gloss)
    }

    pub(crate) fn add_to(&self, sentences: &mut [Sentence]) {
        let words = sentences.iter_mut().flat_map(|sentence| &mut sentence.words);
        words.for_each(|word| add_gloss(word, self));
    }
}

impl Doc {
    /// Glosses the words that have no gloss yet.
    pub fn add_glosses(&mut self, glosses: &Glosses) {
        glosses.add_to(&mut self.sentences);
    }
}

/// A whole compound has its members' glosses, joined by `+`.
fn add_gloss(word: &mut Word, glosses: &Glosses) {
    word.members.iter_mut().for_each(|member| add_gloss(member, glosses));
    let of_members: Option<Vec<&str>> = word.members.iter().map(|member| member.gloss.as_deref()).collect();
    let found = match of_members {
        Some(parts) if !parts.is_empty() => Some(parts.join(" + ")),
        _ => glosses.get(&word.analysis.lemma, &word.analysis.upos).map(String::from),
    };
    word.gloss = word.gloss.take().or(found);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lemma_falls_back_to_a_like_part_of_speech() {
        let table = "\u{feff}# note\r\nbhū\tNOUN\tearth\r\nbhu\u{304}\tVERB\tbe\r\n\r\nvīra\tNOUN\thero\r\n";
        let glosses = Glosses::from_tsv(table).unwrap();
        assert_eq!(glosses.get("bhū", "NOUN"), Some("earth"));
        assert_eq!(glosses.get("bhū", "AUX"), Some("be"));
        assert_eq!(glosses.get("vīra", "ADJ"), Some("hero"));
        assert_eq!(glosses.get("vīra", "VERB"), None);
    }

    #[test]
    fn a_bad_row_is_named() {
        assert_eq!(Glosses::from_tsv("# note\nbhū be\n").unwrap_err(), Error::Glosses { line: 2 });
    }

    #[cfg(feature = "builtin-models")]
    #[test]
    fn the_shipped_table_is_well_formed() {
        assert!(Glosses::builtin().get("gam", "VERB").unwrap().contains("go"));
    }
}
