//! Trees in Pāṇini's terms, from pasted text and from given words.

use anvaya::{Conllu, Labels, Model, Options, ParserName, Pin, Span, Word};

const VERSE: &str =
    "dharmakṣetre kurukṣetre samavetā yuyutsavaḥ |\nmāmakāḥ pāṇḍavāś caiva kim akurvata saṃjaya ||";

fn options() -> Options {
    let mut options = Options::default();
    options.labels = Labels::Karaka;
    options
}

fn read(text: &str, options: &Options) -> Vec<Word> {
    Model::builtin().read(text, options).unwrap().sentences.remove(0).words
}

/// Each word as `form relation head`, in alphabetical order.
fn arcs(words: &[Word]) -> Vec<String> {
    let arc = |word: &Word| {
        let arc = word.attachment.as_ref().unwrap();
        let head = arc.head.map_or("", |head| &words[head].analysis.form);
        format!("{} {} {head}", word.analysis.form, arc.relation).trim_end().to_owned()
    };
    let mut arcs: Vec<String> = words.iter().map(arc).collect();
    arcs.sort();
    arcs
}

/// Parses one sentence of `form/tag` words, with or without the help of those tags.
fn parse(words: &str, retag: bool, options: &Options) -> Vec<Word> {
    let row = |(word, id): (&str, usize)| {
        let (form, tag) = word.split_once('/').unwrap();
        format!("{id}\t{form}\t_\t_\t{tag}\t_\t_\t_\t_\t_\n")
    };
    let text: String = words.split(' ').zip(1..).map(row).collect();
    let mut file = Conllu::read("given", &text, None).unwrap().remove(0);
    if retag {
        file.retag(Model::builtin()).unwrap();
    }
    file.parse(Model::builtin(), options).unwrap();
    file.doc().sentences[0].words.clone()
}

#[test]
fn the_agent_of_a_passive_is_still_the_karta() {
    let active = arcs(&read("rāmo rāvaṇaṃ hanti", &options()));
    assert_eq!(active, ["hanti root", "rāmaḥ kartā hanti", "rāvaṇam karma hanti"]);
    let passive = arcs(&read("rāmeṇa rāvaṇo hanyate", &options()));
    assert_eq!(passive, ["hanyate root", "rāmeṇa kartā hanyate", "rāvaṇaḥ karma hanyate"]);
}

#[test]
fn each_neural_parser_takes_the_treebanks_tags_or_forms_alone() {
    let words = "rājñaḥ/gsgm putraḥ/nomsgm vane/locsgn phalāni/accpln khādati/prsg3";
    let expected = [
        "khādati root",
        "phalāni karma khādati",
        "putraḥ kartā khādati",
        "rājñaḥ ṣaṣṭhīsambandhaḥ putraḥ",
        "vane adhikaraṇam khādati",
    ];
    for parser in [ParserName::Transfer, ParserName::Dcst, ParserName::Biaffine] {
        let mut options = options();
        options.parser = Some(parser);
        for retag in [false, true] {
            assert_eq!(arcs(&parse(words, retag, &options)), expected, "{parser}, retag: {retag}");
        }
    }
}

#[test]
fn an_adjective_finds_its_noun_across_the_verse() {
    let prose = "balavān/nomsgm rājā/nomsgm ramyām/accsgf purīm/accsgf dadarśa/pftsg3";
    let verse = "ramyām/accsgf rājā/nomsgm dadarśa/pftsg3 balavān/nomsgm purīm/accsgf";
    let expected = [
        "balavān viśeṣaṇam rājā",
        "dadarśa root",
        "purīm karma dadarśa",
        "ramyām viśeṣaṇam purīm",
        "rājā kartā dadarśa",
    ];
    for words in [prose, verse] {
        assert_eq!(arcs(&parse(words, false, &options())), expected);
    }
}

#[test]
fn clauses_that_nothing_joins_are_a_forest() {
    let words = "śiṣyāḥ/nomplm gurum/accsgm namanti/prpl3 nadī/nomsgf samudram/accsgm gacchati/prsg3";
    let mut roots = arcs(&parse(words, false, &options()));
    roots.retain(|arc| arc.ends_with(" root"));
    assert_eq!(roots, ["gacchati root", "namanti root"]);
}

#[test]
fn a_compound_is_one_word_that_keeps_its_members() {
    let words = read(VERSE, &options());
    let compound = &words[0];
    assert_eq!(compound.analysis.lemma, "dharma-kṣetra");
    assert_eq!(&VERSE[compound.span.start..compound.span.end], "dharmakṣetre");
    let members: Vec<&str> = compound.members.iter().map(|member| &*member.analysis.form).collect();
    assert_eq!(members, ["dharma", "kṣetre"]);
    let mut places: Vec<usize> = words.iter().filter_map(|word| word.anvaya).collect();
    places.sort_unstable();
    assert_eq!(places, Vec::from_iter(1..=words.len()));
}

#[test]
fn given_members_stay_apart_and_hang_on_the_last() {
    let mut doc = Model::builtin().read("siṃhaputro vanaṃ gacchati", &Options::default()).unwrap();
    Model::builtin().parse(&mut doc, &options()).unwrap();
    let expected = ["gacchati root", "putraḥ kartā gacchati", "siṃha samāsaḥ putraḥ", "vanam karma gacchati"];
    assert_eq!(arcs(&doc.sentences[0].words), expected);
}

#[test]
fn a_correction_holds_only_for_its_own_label_set() {
    let span = |letters: &str| VERSE.find(letters).map(|start| Span::new(start, start + letters.len()));
    let corrected = |relation: &str| {
        let mut options = options();
        let (span, head) = (span("dharmakṣetre").unwrap(), span("saṃjaya"));
        options.pins = vec![Pin::Arc { span, head, relation: Some(relation.into()) }];
        arcs(&read(VERSE, &options))
    };
    assert!(corrected("hetuḥ").contains(&"dharma-kṣetre hetuḥ saṃjaya".into()));
    assert_eq!(corrected("obl"), arcs(&read(VERSE, &options())));
}
