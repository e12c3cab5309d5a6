//! Input at each limit is read, input beyond it is refused with the limit named, and no shape loses a word.

use anvaya::{Conllu, DetectorName, Doc, Error, Glosses, Labels, MAX_INPUT_BYTES, Model, Options, Scheme};

use crate::invariants::{check_reading, words};

const LINE: &str = "rāmo vanaṃ gacchati |";

fn read(source: &str, options: &Options) -> Doc {
    let doc = Model::builtin().read(source, options).unwrap();
    check_reading(&doc, Labels::Ud);
    doc
}

fn rows(count: usize) -> String {
    (1..=count).map(|id| format!("{id}\tca\tca\tCCONJ\t_\t_\t_\t_\t_\t_\n")).collect()
}

fn refusal(conllu: &str) -> String {
    Conllu::read("file", conllu, None).unwrap_err().to_string()
}

#[test]
fn input_is_read_up_to_32_mb() {
    let padded = |text: &str, bytes: usize| format!("{text}\n%{}", "%".repeat(bytes - text.len() - 2));
    let doc = Model::builtin().read(&padded(LINE, MAX_INPUT_BYTES), &Options::default()).unwrap();
    assert_eq!(words(&doc).count(), 3);

    let over = padded(LINE, MAX_INPUT_BYTES + 1);
    let too_long = Some(Error::TooLong { limit_mb: 32 });
    assert_eq!(Model::builtin().read(&over, &Options::default()).err(), too_long);
    assert_eq!(Glosses::from_tsv(&over).err(), too_long);
    assert!(refusal(&over).contains("the limit of 32 MB"));
}

#[test]
fn a_conllu_sentence_over_1000_words_must_be_punctuated_first() {
    let (model, mut options) = (Model::builtin(), Options::default());
    options.detector = DetectorName::Danda;
    let mut document = Conllu::read("file", &rows(1001), None).unwrap().remove(0);
    for result in [document.retag(model), document.parse(model, &options)] {
        assert!(result.unwrap_err().to_string().contains("1001 words, but the limit is 1000"));
    }
    document.punctuate(model, &options).unwrap();
    assert_eq!(words(document.doc()).count(), 1001);
    assert!(document.doc().sentences.iter().all(|sentence| sentence.words.len() <= 200));
}

#[test]
fn a_misspelt_part_of_speech_is_refused_unless_it_is_replaced() {
    let (model, options) = (Model::builtin(), Options::default());
    let mut document = Conllu::read("file", &rows(2).replace("CCONJ", "Conj."), None).unwrap().remove(0);
    for result in [document.punctuate(model, &options), document.parse(model, &options)] {
        assert!(result.unwrap_err().to_string().starts_with("line 1: the UPOS is \"Conj.\""));
    }
    document.retag(model).unwrap();
    assert_eq!(document.parse(model, &options), Ok(()));
}

#[test]
fn what_conllu_repeats_for_each_word_is_limited() {
    let token = |count: usize| format!("1-{count}\tca{}\n{}", "\t_".repeat(8), rows(count));
    let named = |bytes: usize| format!("# newdoc id = {}\n{}", "x".repeat(bytes), rows(1));
    assert!([token(1000), named(1000)].iter().all(|text| Conllu::read("file", text, None).is_ok()));
    assert_eq!(refusal(&token(1001)), "line 1: the range has 1001 words, but the limit is 1000");
    assert_eq!(refusal(&named(1001)), "line 1: the document's id has 1001 bytes, but the limit is 1000");
}

#[test]
fn a_sentence_of_5000_words_is_cut_and_keeps_them_all() {
    let mut options = Options::default();
    options.detector = DetectorName::DoubleDanda;
    let doc = read(&"gajaḥ punar api vanaṃ gacchati | ".repeat(1000), &options);
    assert_eq!(words(&doc).count(), 5000);
    assert!(doc.sentences.iter().all(|sentence| sentence.words.len() <= 200));
    assert_eq!(doc.notices.len(), 1);
    assert!(doc.notices[0].message.contains("over 200 words was cut"));
}

#[test]
fn a_run_without_a_space_is_read_in_parts() {
    let mut options = Options::default();
    options.scheme = Some(Scheme::Iast);
    for run in ["ka".repeat(1100), "k".repeat(2100), "dharmakṣetrekurukṣetre".repeat(110)] {
        let doc = read(&run, &options);
        assert_eq!(doc.lines.len(), 2);
        assert_eq!(doc.lines.iter().map(|line| line.text.as_str()).collect::<String>(), run);
    }
}

#[test]
fn ten_thousand_combining_marks_are_one_letters_accents() {
    for (stem, mark, ending) in [("rāma", "\u{301}", "ḥ"), ("राम", "\u{951}", "ः")] {
        let doc = read(&format!("{stem}{}{ending}", mark.repeat(10_000)), &Options::default());
        assert_eq!(words(&doc).map(|word| word.analysis.lemma.as_str()).collect::<Vec<_>>(), ["rāma"]);
    }
}

#[test]
fn markup_may_be_of_any_depth_and_its_entities_never_grow() {
    let deep = format!("<TEI>{}{LINE}{}</TEI>", "<div>".repeat(100_000), "</div>".repeat(100_000));
    let entities =
        format!("<!DOCTYPE TEI [<!ENTITY x 'ca ca'><!ENTITY y '&x;&x;'>]><TEI><p>{LINE}</p>&y;</TEI>");
    for source in [deep, entities] {
        assert_eq!(words(&read(&source, &Options::default())).count(), 3);
    }
}

#[test]
fn a_citation_is_short_as_every_line_has_a_copy() {
    let doc = read(&format!("{LINE}\n{LINE}| BG{}2 ||", " ".repeat(1000)), &Options::default());
    assert!(doc.lines.iter().flat_map(|line| &line.cite).all(|cite| cite.len() <= 80));
}
