use proptest::prelude::*;

use super::*;
use crate::formats::fixture::parsed;

fn in_prose(mut sentence: Sentence) -> String {
    order(&mut sentence);
    sentence.words.sort_by_key(|word| word.anvaya);
    sentence.words.iter().map(|word| word.analysis.form.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn address_subject_object_and_verb_follow_their_attributes() {
    let verse = parsed(
        "dadarśa dṛś VERB Mood=Ind 0 root
        vanam vana NOUN Case=Acc|Gender=Neut 1 obj
        rājā rājan NOUN Case=Nom 1 nsubj
        ramyam ramya ADJ Case=Acc|Gender=Neut 2 amod
        mahā mahat ADJ Compound=Yes 6 amod
        bāho bāhu NOUN Case=Voc 1 vocative",
    );
    assert_eq!(in_prose(verse), "mahā bāho rājā ramyam vanam dadarśa");
}

#[test]
fn particles_stay_after_their_words_and_na_goes_before_the_verb() {
    let verse = parsed(
        "na na PART _ 2 advmod
        jagmatuḥ gam VERB Mood=Ind 0 root
        rāmaḥ rāma NOUN Case=Nom 2 nsubj
        lakṣmaṇaḥ lakṣmaṇa NOUN Case=Nom 3 conj
        ca ca CCONJ _ 4 cc
        vanam vana NOUN Case=Acc 2 obj
        eva eva PART _ 2 discourse",
    );
    assert_eq!(in_prose(verse), "rāmaḥ lakṣmaṇaḥ ca vanam eva na jagmatuḥ");
}

#[test]
fn a_doubtful_arc_moves_nothing() {
    let mut verse = parsed("putraḥ putra NOUN Case=Nom 0 root\nrājñaḥ rājan NOUN Case=Gen 1 nmod");
    assert_eq!(in_prose(verse.clone()), "rājñaḥ putraḥ");
    verse.words[1].attachment.as_mut().unwrap().confidence = 0.1;
    assert_eq!(in_prose(verse), "putraḥ rājñaḥ");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_arcs_give_each_word_one_place_and_keep_compounds_whole(
        rows in prop::collection::vec(("Compound=Yes|Case=Nom|Case=Acc|Mood=Ind", 0..9usize, "nsubj|obj|conj|amod"), 8)
    ) {
        let rows: Vec<_> = rows.iter().map(|(feats, head, relation)| format!("x x NOUN {feats} {head} {relation}")).collect();
        let mut sentence = parsed(&rows.join("\n"));
        order(&mut sentence);
        let mut places: Vec<usize> = sentence.words.iter().map(|word| word.anvaya.unwrap()).collect();
        for at in (0..7).filter(|&at| sentence.words[at].is_member()) {
            prop_assert_eq!(places[at] + 1, places[at + 1]);
        }
        places.sort_unstable();
        prop_assert_eq!(places, (1..=8).collect::<Vec<_>>());
    }
}
