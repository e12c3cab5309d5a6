use proptest::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::*;
use crate::formats::fixture::fused_verse;
use crate::{Attachment, Danda, Punctuation};

/// Rows are typed with spaces for tabs, and without their last blank columns.
fn table(text: &str) -> String {
    let line = |line: &str| match line.trim() {
        line if line.is_empty() || line.starts_with('#') => format!("{line}\n"),
        row => row.split(' ').chain(["_"; 10]).take(10).collect::<Vec<_>>().join("\t") + "\n",
    };
    text.lines().map(line).collect::<String>() + "\n"
}

fn read_one(text: &str) -> Conllu {
    Conllu::read("file", text, None).unwrap().remove(0)
}

#[test]
fn fused_words_stand_under_a_range_that_a_sentence_end_cuts() {
    let expected = table(
        "# newdoc id = a verse
        # sent_id = a_verse-1
        # text = kaścit caiva | gacchāmi
        # source = kaś cic caiva | gacchāmī
        1 kaścit kaścit PRON _ Case=Nom 5 nsubj _ Span=0-8|Cite=1.2
        2-3 caiva
        2 ca ca CCONJ _ _ 5 cc _ Span=9-12|Cite=1.2
        3 eva eva PART _ _ 1 advmod _ Span=10-14|Cite=1.2|Punctuation=comma
        4 | | PUNCT _ _ 3 punct _ Span=15-16
        5 gacchāmi gam VERB _ Tense=Pres 0 root _ Span=17-27|Cite=1.2|Punctuation=fullStop

        # sent_id = a_verse-2
        # text = ītyabravīt ||
        # source = ītyabravīt
        1-2 ītyabravīt
        1 iti iti PART _ _ 2 mark _ Span=25-29|Cite=1.2
        2 abravīt brū VERB _ Tense=Past 0 root _ Span=29-37|Cite=1.2|Formation=root|Punctuation=fullStop
        3 || || PUNCT _ _ 2 punct _ Span=38-40",
    );
    assert_eq!(fused_verse().to_conllu("a verse", Scheme::Iast), expected);
}

#[test]
fn what_we_write_is_read_back_in_either_script() {
    let layers = |doc: &Doc| -> Vec<_> {
        let words = doc.sentences.iter().flat_map(|sentence| sentence.words.clone());
        words.map(|word| (word.analysis, word.attachment, word.punctuation)).collect()
    };
    for script in [Scheme::Iast, Scheme::Devanagari] {
        let written = fused_verse().to_conllu("verse", script);
        let mut read = read_one(&written);
        assert_eq!(read.to_string(), written);
        assert_eq!(layers(read.doc()), layers(&fused_verse()));
        let dandas: Vec<_> = read.doc().lines.iter().map(|line| line.danda).collect();
        assert_eq!(dandas, [Some(Danda::Single), None, Some(Danda::Double)]);
        read.transliterate(Scheme::Iast);
        assert!(read.to_string().contains("# text = kaścit caiva | gacchāmi\n"));
    }
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let clean = fused_verse().to_conllu("verse", Scheme::Iast);
    let variants = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.nfd().collect(),
        clean.trim_end().to_owned(),
        clean.replace("\n\n", "\n \t\n\n"),
        clean.replace("\n\n", "\n"),
        clean.replace('\n', "\t\n"),
        clean.replace("\t_\t", "\t\t"),
    ];
    for variant in variants {
        assert_eq!(read_one(&variant).to_string(), clean, "{variant:?}");
    }
}

#[test]
fn no_value_breaks_its_row() {
    let mut doc = fused_verse();
    doc.sentences[1].words[0].attachment.as_mut().unwrap().relation = " a\u{304}\tb\r\n".into();
    assert!(doc.to_conllu("verse", Scheme::Iast).contains("\t2\tā b\t_\t"));
    assert!(read_one("1\tca\t_\t_\t_\t_\t_\t_\t_\tA=b ||C=d |").to_string().ends_with("\tA=b|C=d\n\n"));
}

#[test]
fn a_malformed_row_is_named_by_line_and_cause() {
    let cases = [
        ("# text = ca\n1 ca ca CCONJ".to_owned(), 2, "no tab"),
        ("1\tca\tca".to_owned(), 1, "has 3"),
        (table("ID FORM"), 1, "the ID is \"ID\""),
        (table("1 ca\n3 eva"), 2, "word 2 comes next"),
        (table("1 ca\n2 eva\n1 iti"), 3, "blank line"),
        (table("1 ca\n2 eva _ _ _ _ 7"), 2, "the HEAD is 7, but the sentence ends after word 2"),
        (table("1 ca _ _ _ _ x"), 1, "the HEAD is \"x\""),
        (table("1-3 caiva\n1 ca\n2 eva"), 1, "the range is 1-3"),
        (table("1-2 caiva\n1 ca\n2-3 eveti\n2 eva\n3 iti"), 3, "the one before it reaches to 2"),
        (table("1 ca _ _ _ Nom"), 1, "FEATS has \"Nom\""),
    ];
    for (text, at, cause) in cases {
        let Err(Error::Conllu { line, problem }) = Conllu::read("file", &text, None) else {
            panic!("{text}")
        };
        assert_eq!(line, at, "{problem}");
        assert!(problem.contains(cause), "{problem}");
    }
    assert_eq!(Conllu::read("file", "# only a comment\n", None).unwrap_err(), Error::Empty);
}

#[test]
fn the_corpus_conventions_become_ours() {
    let read =
        read_one(&table("1 ṛṣaya ṛṣi NOUN _ Number=Plur|Case=Cpd _ _ _ Unsandhied=ṛṣayaḥ\n2 _ ca CONJ"));
    let words = &read.doc().sentences[0].words;
    assert_eq!(words[0].analysis.form, "ṛṣayaḥ");
    assert_eq!(words[0].analysis.feats, "Compound=Yes|Number=Plur");
    assert_eq!((words[1].analysis.form.as_str(), words[1].analysis.upos.as_str()), ("_", "CCONJ"));
}

/// Does what the model's `punctuate` does, with stops after the words at `stops` and the last.
fn punctuate_at(conllu: &mut Conllu, stops: &[usize]) {
    let mut words: Vec<Word> = conllu.doc.sentences.drain(..).flat_map(|sentence| sentence.words).collect();
    for (_, word) in words.iter_mut().enumerate().filter(|(index, _)| stops.contains(index)) {
        word.punctuation = Some(Punctuation::FullStop);
    }
    let sentences = words.split_inclusive(|word| word.punctuation.is_some());
    conllu.doc.sentences = sentences.filter_map(|words| to_doc::sentence(words.to_vec())).collect();
    conllu.take_sentences();
}

#[test]
fn regrouping_keeps_columns_comments_and_tokens() {
    let mut conllu = read_one(&table(
        "# newdoc id = 7
        # sent_id = a
        1-2 gacchāmīti
        1 gacchāmi gam VERB v1 _ 0 root
        2 iti iti PART _ _ 1 mark
        3 sa tad PRON _ _ 1 dep _ Note=kept
        4 | | PUNCT

        # translation = he said
        1 tam tad PRON _ _ 2 obj 2:obj
        2 āha ah VERB _ _ 0 root
        3 || || PUNCT",
    ));
    punctuate_at(&mut conllu, &[0, 4]);
    let expected = table(
        "# newdoc id = 7
        # line_id = a
        # sent_id = 7-1
        # text = gacchāmīti
        1-2 gacchāmīti
        1 gacchāmi gam VERB v1 _ 0 root _ Punctuation=fullStop
        2 iti iti PART _ _ 1 mark

        # translation = he said
        # sent_id = 7-2
        # text = sa | tam āha ||
        1 sa tad PRON _ _ _ dep _ Note=kept
        2 | | PUNCT
        3 tam tad PRON _ _ 4 obj 4:obj
        4 āha ah VERB _ _ 0 root _ Punctuation=fullStop
        5 || || PUNCT",
    );
    assert_eq!(conllu.to_string(), expected);
}

#[test]
fn a_comment_without_a_value_is_renamed_without_one() {
    let mut conllu = read_one(&table("# newpar\n# text =\n1 ca\n\n# newpar\n1 eva"));
    punctuate_at(&mut conllu, &[1]);
    assert!(conllu.to_string().starts_with("# newpar\n# line_text\n# line_newpar\n"));
}

#[test]
fn marks_are_attached_even_in_a_block_without_words() {
    let mut conllu = read_one(&table("1 ||\n2 !\n\n1 “\n2 gaccha"));
    conllu.doc.sentences[0].words[0].attachment =
        Some(Attachment { head: None, relation: "root".into(), confidence: 1.0 });
    conllu.take_trees();
    let heads: Vec<_> =
        conllu.blocks.iter().flat_map(|block| &block.rows).map(|row| row.head.unwrap()).collect();
    assert_eq!(heads, [0, 1, 2, 0]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_stops_give_a_readable_file_with_the_same_rows(stops in prop::collection::vec(0..6usize, 0..5)) {
        let mut conllu = read_one(&fused_verse().to_conllu("verse", Scheme::Iast));
        let forms = |conllu: &Conllu| -> Vec<String> {
            conllu.blocks.iter().flat_map(|block| &block.rows).map(|row| row.form.clone()).collect()
        };
        let before = forms(&conllu);
        punctuate_at(&mut conllu, &stops);
        prop_assert_eq!(forms(&read_one(&conllu.to_string())), before);
    }
}
