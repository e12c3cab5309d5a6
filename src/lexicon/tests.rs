//! The shipped lexicon's answers, and what loading makes of tables that are wrong.

use super::tables::{Column, Ending, KEY_END, StemKind, Tables};
use super::*;
use crate::model::pack;
use crate::tag;

fn column(numbers: &[usize]) -> Column {
    let mut column = Column::default();
    numbers.iter().for_each(|&number| column.push(number));
    column
}

/// *ca*, and *rāma* with the stem *rām*, of which the corpus has *rāmaḥ* only.
fn small_tables() -> Tables {
    let ending = |paradigm, sounds: &str, feats| Ending {
        paradigm,
        sounds: sounds.into(),
        tag: Tag::parse("", feats),
    };
    let kind = |paradigm, upos| StemKind { paradigm, tag: Tag::parse(upos, "") };
    Tables {
        endings: vec![ending(0, "", ""), ending(1, "am", "Case=Acc"), ending(1, "aH", "Case=Nom")],
        common_endings: vec![0, 2, 1],
        kinds: vec![kind(0, "CCONJ"), kind(1, "NOUN")],
        frequencies: vec![Frequency { all: 9, epic: 5 }],
        lemma_runs: vec![1, 1],
        lemmas: column(&[4, 1]),
        key_drops: column(&[0, 2, 0]),
        key_sounds: [b"ca", &[KEY_END + 3][..], b"rAm", &[KEY_END + 2, b'a', KEY_END + 1]].concat(),
        stem_lemmas: column(&[0, 0]),
        stem_kinds: column(&[0, 1]),
        stem_forms: column(&[1, 1]),
        form_gaps: column(&[0, 0]),
        form_frequencies: column(&[0, 0]),
        guesses: vec![Guess { suffix: b"aH".into(), tag: Tag(1), strip: 1, append: Vec::new(), level: 9 }],
    }
}

#[test]
fn a_stem_takes_every_ending_of_its_paradigm() {
    let lexicon = Lexicon::new(small_tables()).unwrap();
    let found = |form: &str| -> Vec<_> {
        let entries = lexicon.analyses(form.as_bytes()).into_iter();
        entries
            .map(|entry| (lexicon.lemma(entry.lemma), entry.tag.value(tag::CASE), entry.frequency.all))
            .collect()
    };
    assert_eq!(found("rAmaH"), [(&b"rAma"[..], "Nom", 9)]);
    assert_eq!(found("rAmam"), [(&b"rAma"[..], "Acc", 0)]);
    assert_eq!(found("ca"), [(&b"ca"[..], "", 9)]);
    assert!(["", "rAm", "rAma", "caaH"].iter().all(|form| found(form).is_empty()));
    assert_eq!(
        ["ca", "rAma", "rAm"].map(|lemma| lexicon.lemma_id(lemma.as_bytes())),
        [Some(0), Some(1), None]
    );
    assert_eq!([lexicon.usual_gender("rāma"), lexicon.usual_gender("ca")], [Some("Masc"), None]);
    assert_eq!(["devaH", "aH", "deviH"].map(|form| lexicon.guesses(form.as_bytes()).len()), [1, 0, 0]);
}

#[test]
fn tables_with_any_byte_changed_are_refused_or_safe() {
    let bytes = postcard::to_allocvec(&small_tables()).unwrap();
    let mut refused = 0;
    for (at, byte) in (0..bytes.len()).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte))) {
        let mut changed = bytes.clone();
        changed[at] = byte;
        let Ok(tables) = postcard::from_bytes(&changed) else { continue };
        let Some(lexicon) = Lexicon::new(tables) else {
            refused += 1;
            continue;
        };
        for entry in ["ca", "rAmaH", "rAmam"].iter().flat_map(|form| lexicon.analyses(form.as_bytes())) {
            assert_eq!(lexicon.lemma_id(lexicon.lemma(entry.lemma)), Some(entry.lemma));
        }
    }
    assert!(refused > 0);
}

fn shipped() -> (Lexicon, u64) {
    let bytes = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/models/lexicon.pack")).unwrap();
    let (tables, vocabulary) = pack::read("lexicon", &bytes).unwrap();
    (Lexicon::new(tables).unwrap(), vocabulary)
}

#[test]
fn levels_sum_up_the_entries() {
    let (lexicon, _) = shipped();
    let mut partings = Vec::new();
    for form in ["te", "vane", "gacCatAm", "kriyamARayoH", "BavadByAm", "rAjAnO", "nalinIzu", "SamUkAya"] {
        lexicon.complete(lexicon.root(), form.as_bytes(), &mut partings);
    }
    assert!(partings.len() > 8);
    for parting in partings {
        let (mut seen, mut unseen_stem) = (0, None);
        lexicon.entries(parting, |entry| match entry.frequency.all {
            0 => unseen_stem = unseen_stem.max(Some(entry.stem_frequency.all)),
            level => seen = seen.max(level),
        });
        let levels = lexicon.levels(parting);
        assert_eq!((levels.seen, levels.unseen_stem), (seen, unseen_stem));
    }
}

#[test]
fn the_shipped_lemmas_are_those_that_the_packs_were_trained_with() {
    let (lexicon, vocabulary) = shipped();
    let lemmas: Vec<&[Sound]> = (0..lexicon.lemmas.len() as u32).map(|id| lexicon.lemma(id)).collect();
    assert_eq!(crate::hash::of_bytes(&lemmas.join(&b'\n')), vocabulary);
    assert!(lemmas.iter().zip(0..).all(|(lemma, id)| lexicon.lemma_id(lemma) == Some(id)));
}
