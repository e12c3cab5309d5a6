//! CoNLL-U: what is read is written back, and can be read again after each thing that is done to it.
#![cfg_attr(fuzzing, no_main)]

use anvaya::{Conllu, DetectorName, Error, Glosses, Labels, Model, Options, Scheme};
use anvaya_fuzz::invariants::{check_conllu, check_markup, check_tree, words};
use anvaya_fuzz::{choose, target};

target!(check);

/// The networks are slow, and so get only the shortest documents.
const MOST_PARSED_WORDS: usize = 2;

fn check(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    match Conllu::read("file", &text, None) {
        Ok(documents) => documents.into_iter().for_each(|document| annotate(document, bytes)),
        Err(Error::Conllu { line, .. }) => assert!((1..=text.split(['\n', '\r']).count()).contains(&line)),
        Err(error) => assert_eq!(error, Error::Empty),
    }
}

fn annotate(mut document: Conllu, bytes: &[u8]) {
    let (model, script) = (Model::builtin(), choose(Scheme::ALL, bytes));
    let count = words(document.doc()).count();
    let check = |document: &Conllu| {
        let again = check_conllu(&document.to_string());
        assert_eq!(again.iter().flat_map(|again| words(again.doc())).count(), count);
    };
    check(&document);
    check_markup(document.doc(), document.name(), script);
    let mut options = Options::default();
    (options.detector, options.labels) = (DetectorName::Danda, choose(&[Labels::Ud, Labels::Karaka], bytes));
    if count <= MOST_PARSED_WORDS && bytes.len().is_multiple_of(7) {
        document.retag(model).unwrap();
        document.parse(model, &options).unwrap();
        if options.labels == Labels::Ud {
            document.doc().sentences.iter().for_each(|sentence| check_tree(&sentence.words, Labels::Ud));
        }
    } else if let Err(error) = document.punctuate(model, &options) {
        assert!(error.to_string().contains("the UPOS is"), "{error}");
    }
    document.add_glosses(Glosses::builtin());
    check(&document);
    document.transliterate(script);
    check_conllu(&document.to_string());
}
