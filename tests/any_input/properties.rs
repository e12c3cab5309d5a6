//! Any Unicode, through the whole pipeline and into every format.

use anvaya::{
    Conllu, DetectorName, Doc, Error, Format, Glosses, Labels, Model, Options, Output, ParserName, Scheme,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::invariants::{check_conllu, check_markup, check_reading, check_written, words};

const SANSKRIT: &str =
    "rāmo vanaṃ gacchati¦tac chrutvā¦caiva¦so 'pi¦mahābāho¦arjuna uvāca¦धर्मक्षेत्रे¦kRSNaH¦ṭa¦ḥ¦ि¦ऽ¦ॐ";
const LAYOUT: &str =
    " ¦\t¦\n¦\r¦\n\n¦\u{2028}¦\u{85}¦ | ¦॥¦ || 4 ||¦.¦-¦_¦#¦=¦06,024.004a ¦\u{301}¦\u{338}¦\u{200d}¦\0";
const MARKUP: &str = "<script>alert(1)</script>¦(<b x=\"1\">)¦\"'>¦]]>¦<!--¦&amp;¦&#9;¦&#0;¦<br>¦<lg n='a\t\"&lt;|b'>¦\u{ffff}";

fn scraps(scraps: &'static str) -> impl Strategy<Value = String> {
    select(scraps.split('¦').collect::<Vec<_>>()).prop_map(String::from)
}

fn text(most_parts: usize) -> impl Strategy<Value = String> {
    let part = prop_oneof![
        4 => scraps(SANSKRIT),
        4 => scraps(LAYOUT),
        2 => scraps(MARKUP),
        1 => prop::char::range('\u{900}', '\u{d7f}').prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(part, 0..most_parts).prop_map(|parts| parts.concat())
}

fn options() -> impl Strategy<Value = Options> {
    use {DetectorName::*, ParserName::*};
    let karaka = select(vec![Transfer, Dcst, Biaffine, Yap, L2s, L2sCase, Ebm, EbmStar]);
    let system =
        prop_oneof![Just((Labels::Ud, None)), karaka.prop_map(|parser| (Labels::Karaka, Some(parser))),];
    let scheme = prop::option::weighted(0.2, select(Scheme::ALL));
    (system, select(vec![Bilstm, Bilstm, Crf, Danda, DoubleDanda]), scheme).prop_map(
        |(system, detector, scheme)| {
            let mut options = Options::default();
            ((options.labels, options.parser), options.detector, options.scheme) = (system, detector, scheme);
            options
        },
    )
}

/// `None` if the source has no Sanskrit, the one reason to refuse it.
fn read(source: &str, options: &Options) -> Option<Doc> {
    match Model::builtin().read(source, options) {
        Ok(doc) => Some(doc),
        Err(Error::Empty | Error::NoSanskrit) => None,
        Err(error) => panic!("{error}"),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 200, failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_trees_that_every_format_keeps(
        source in text(24), name in text(4), options in options(), script in select(Scheme::ALL),
    ) {
        let Some(mut doc) = read(&source, &options) else { return Err(TestCaseError::reject("no Sanskrit")) };
        check_reading(&doc, options.labels);
        doc.add_glosses(Glosses::builtin());
        check_written(&doc, &name, script);

        let mut streamed = Vec::new();
        let reading = Model::builtin().start(&source, &options).unwrap().with_glosses(Glosses::builtin());
        reading.write(&name, Output::new(Format::Conllu, script), &mut streamed).unwrap();
        prop_assert_eq!(String::from_utf8(streamed).unwrap(), doc.to_conllu(&name, script));
    }

    #[test]
    fn any_forms_in_conllu_are_kept(forms in prop::collection::vec(text(3), 1..6), name in text(4)) {
        let row = |(form, id): (&String, usize)| {
            format!("{id}\t{}{}\n", form.replace(['\t', '\n', '\r'], " "), "\t_".repeat(8))
        };
        let file: String = forms.iter().zip(1..).map(row).collect();
        let (model, options) = (Model::builtin(), Options::default());
        let mut document = Conllu::read(&name, &file, None).unwrap().remove(0);
        let forms = |doc: &Doc| words(doc).map(|word| word.analysis.form.clone()).collect::<Vec<_>>();
        let given = forms(document.doc());
        document.retag(model).unwrap();
        document.punctuate(model, &options).unwrap();
        document.parse(model, &options).unwrap();
        prop_assert_eq!(forms(document.doc()), given);
        check_conllu(&document.to_string());
        check_markup(document.doc(), &name, Scheme::Iast);
    }
}
