//! A long text gives the same result whole, in sections, and written as it is read.
#![cfg(feature = "builtin-models")]

use std::io::ErrorKind;

use anvaya::{Error, Format, Glosses, Model, Options, Output, Pin, PinnedWord, Scheme, Section, Span};

const CHAPTER: &str = include_str!("../www/bench/gita-12.txt");

/// A preface that fills the first part of the source, then chapters and notes over two more.
fn book() -> String {
    let note = |lines: usize| "This is what the editor has to say about the chapter.\n".repeat(lines);
    format!("{}\n{}", note(1300), format!("{CHAPTER}\n{}\n", note(300)).repeat(5))
}

#[test]
fn sections_and_every_format_agree_with_the_whole_document() {
    let (model, source, options) = (Model::builtin(), book(), Options::default());
    let start = || model.start(&source, &options).unwrap().with_glosses(Glosses::builtin());
    let mut doc = model.read(&source, &options).unwrap();
    doc.add_glosses(Glosses::builtin());
    assert!(doc.sentences.len() > 70, "a writer holds 64 sentences, but there are {}", doc.sentences.len());

    let (mut reading, mut whole) = (start(), Section::default());
    for section in &mut reading {
        whole.append(section);
        let last_word = whole.sentences.last().and_then(|sentence| sentence.words.last());
        assert!(last_word.is_none_or(|word| word.line < whole.lines.len()));
    }
    assert!(whole.lines == doc.lines && whole.asides == doc.asides && whole.sentences == doc.sentences);
    assert_eq!((reading.schemes(), reading.notices()), (doc.schemes.clone(), doc.notices.clone()));

    for format in [Format::Text, Format::Conllu, Format::Json, Format::Html, Format::Tei] {
        let (output, mut streamed, mut written) = (Output::new(format, Scheme::Iast), Vec::new(), Vec::new());
        start().write("book", output, &mut streamed).unwrap();
        doc.write("book", output, &mut written).unwrap();
        assert!(streamed == written, "{format}");
        if format == Format::Json {
            let fields = serde_json::to_string(&doc).unwrap();
            assert!(written == format!("{{\"name\":\"book\",{}\n", &fields[1..]).as_bytes());
        }
    }
}

#[test]
fn a_correction_that_does_not_fit_is_refused_at_the_start_however_late_it_stands() {
    let source = book();
    let at = source.rfind("arjuna").unwrap();
    let pinned = |form: &str| {
        let mut options = Options::default();
        options.pins = vec![Pin::Words { span: Span::new(at, at + 6), words: vec![PinnedWord::new(form)] }];
        Model::builtin().start(&source, &options).err()
    };
    assert_eq!(pinned("arjunaḥ"), None);
    assert!(matches!(pinned("rāmaḥ"), Some(Error::Pin(_))));
}

#[test]
fn a_reading_that_has_begun_is_not_written_without_its_start() {
    let mut reading = Model::builtin().start(CHAPTER, &Options::default()).unwrap();
    reading.next();
    let error = reading.write("", Output::new(Format::Text, Scheme::Iast), Vec::new()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
}
