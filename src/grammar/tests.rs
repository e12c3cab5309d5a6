use super::*;
use crate::formats::fixture::{parsed, word};
use crate::{Compound, Pada, Tense};

fn derivation(lemma: &str) -> String {
    let Some(verb) = derivation::derive(lemma) else { return "?".into() };
    let causative = verb.causative.then(|| "causative".to_owned());
    verb.preverbs.into_iter().chain(verb.root).chain(causative).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_lemma_is_split_into_preverbs_and_root() {
    let cases = [
        ("prasthā", "pra sthā"),
        ("pratyutthā", "prati ud sthā"),
        ("vid", "vid"),
        ("prāp", "pra āp"),
        ("same", "sam ā i"),
        ("adhī", "adhi i"),
        ("upās", "upa ās"),
        ("apās", "apa as"),
        ("samupāgam", "sam upa ā gam"),
        ("niṣad", "ni sad"),
        ("niṣkram", "nis kram"),
        ("praṇipat", "pra ni pat"),
        ("ucchri", "ud śri"),
        ("ucchid", "ud chid"),
        ("uddhṛ", "ud hṛ"),
        ("saṃskṛ", "sam kṛ"),
        ("avatṛ", "ava tṝ"),
        ("alaṃkṛ", "alam kṛ"),
        ("vaśīkṛ", "vaśī kṛ"),
        ("prasthāpay", "pra sthā causative"),
        ("niveday", "ni vid causative"),
        ("preṣay", "pra iṣ causative"),
        ("ghātay", "han causative"),
        ("adhyāpay", "adhi i causative"),
        ("sampūjay", "sam pūj"),
        ("cikīrṣ", "kṛ"),
        ("śabday", "?"),
        ("_", "?"),
    ];
    for (lemma, expected) in cases {
        assert_eq!(derivation(lemma), expected, "{lemma}");
    }
}

#[test]
fn the_ending_gives_pada_and_tense() {
    use Pada::{Atmanepada as Middle, Parasmaipada as Active};
    let cases = [
        ("gacchati gam", "3 Sing Pres", Some(Active), Some(Tense::Present)),
        ("labhante labh", "3 Plur Pres", Some(Middle), Some(Tense::Present)),
        ("kriyate kṛ", "3 Sing Pres|Voice=Pass", None, Some(Tense::Present)),
        ("abhāṣata bhāṣ", "3 Sing Impf", Some(Middle), Some(Tense::Imperfect)),
        ("akuruta kṛ", "2 Plur Impf", Some(Active), Some(Tense::Imperfect)),
        ("papāta pat", "3 Sing Past", Some(Active), Some(Tense::Perfect)),
        ("pratasthe prasthā", "3 Sing Past", Some(Middle), Some(Tense::Perfect)),
        ("agamat gam", "3 Sing Past|Formation=them", Some(Active), Some(Tense::Aorist)),
        ("kartā kṛ", "3 Sing Fut|Formation=peri", None, Some(Tense::PeriphrasticFuture)),
        // Imperfects, as a treebank tags them.
        ("abhāṣata bhāṣ", "3 Sing Past", Some(Middle), None),
        ("abravīt brū", "3 Sing Past", Some(Active), None),
    ];
    for (form_and_lemma, grammar, pada, tense) in cases {
        let [person, number, rest] = grammar.split(' ').collect::<Vec<_>>()[..] else { panic!("{grammar}") };
        let row =
            format!("{form_and_lemma} VERB Mood=Ind|Person={person}|Number={number}|Tense={rest} 0 root");
        let verb = verb(&word(&row)).unwrap();
        assert_eq!((verb.pada, verb.tense), (pada, tense), "{row}");
    }
}

#[test]
fn a_present_participle_has_a_pada() {
    let pada = |form| verb(&word(&format!("{form} _ VERB Tense=Pres|VerbForm=Part 0 root"))).unwrap().pada;
    assert_eq!(pada("kurvāṇaḥ"), Some(Pada::Atmanepada));
    assert_eq!(pada("jānan"), Some(Pada::Parasmaipada));
}

#[test]
fn arcs_and_gender_give_a_compound_its_kind() {
    let cases = [
        ("mahat ADJ amod", "tejas NOUN Case=Nom|Gender=Masc nsubj", Some(Compound::Bahuvrihi)),
        ("mahat ADJ amod", "tejas NOUN Gender=Neut obj", Some(Compound::Karmadharaya)),
        ("mahat ADJ amod", "ratha NOUN Gender=Masc nsubj", None),
        ("mahat ADJ amod", "ratha NOUN Gender=Masc acl", Some(Compound::Bahuvrihi)),
        ("rājan NOUN nmod", "putra NOUN Gender=Masc nsubj", Some(Compound::Tatpurusha)),
        ("dharma NOUN nmod", "ātman NOUN Gender=Masc nsubj", None),
        ("śara NOUN obl:instr", "han VERB Gender=Masc acl", Some(Compound::Tatpurusha)),
        ("kṛṣṇa NOUN compound:coord", "arjuna NOUN Gender=Masc|Number=Dual nsubj", Some(Compound::Dvandva)),
        ("mādrī NOUN compound:coord", "putra NOUN Gender=Masc|Number=Dual nsubj", None),
        ("mahat ADJ amod", "ṛṣi NOUN Gender=Masc acl", None),
        ("sūrya NOUN nmod", "tejas NOUN Case=Ins|Gender=Masc obl", None),
        ("yathā ADV advmod", "śakti NOUN Case=Acc|Gender=Neut|Number=Sing obl", Some(Compound::Avyayibhava)),
    ];
    for (member, last, expected) in cases {
        let ((member, link), (last, role)) =
            (member.rsplit_once(' ').unwrap(), last.rsplit_once(' ').unwrap());
        let mut sentence = parsed(&format!("_ {member} Compound=Yes 2 {link}\n_ {last} 0 {role}"));
        describe(&mut sentence, |lemma| Some(if lemma == "tejas" { "Neut" } else { "Masc" }));
        assert_eq!(sentence.words[1].compound, expected, "{member} + {last}");
    }
}

#[test]
fn a_stock_list_is_a_dvandva_whatever_its_arcs() {
    let kind = |first: &str, number: &str| {
        let mut sentence = parsed(&format!(
            "_ {first} NOUN Compound=Yes 2 nmod\n_ aśva NOUN Compound=Yes 3 nmod\n\
             _ ratha NOUN Case=Nom|Gender=Masc|Number={number} 0 root"
        ));
        describe(&mut sentence, |_| Some("Masc"));
        sentence.words[2].compound
    };
    assert_eq!(kind("hastin", "Plur"), Some(Compound::Dvandva));
    assert_eq!(kind("hastin", "Sing"), None);
    assert_eq!(kind("rājan", "Plur"), None);
}
