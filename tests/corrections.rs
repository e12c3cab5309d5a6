//! A reader's corrections are kept, and the rest is analysed around them.

use anvaya::{Doc, Error, Model, Options, Pin, PinnedWord, Punctuation, Span, Word};

const VERSE: &str =
    "dharmakṣetre kurukṣetre samavetā yuyutsavaḥ |\nmāmakāḥ pāṇḍavāś caiva kim akurvata saṃjaya ||";
const IN_DEVANAGARI: &str = "धर्मक्षेत्रे कुरुक्षेत्रे समवेता युयुत्सवः ।\nमामकाः पाण्डवाश्चैव किमकुर्वत संजय ॥";

fn read(text: &str, pins: Vec<Pin>) -> Result<Doc, Error> {
    let mut options = Options::default();
    options.pins = pins;
    Model::builtin().read(text, &options)
}

fn words(doc: &Doc) -> Vec<&Word> {
    doc.sentences.iter().flat_map(|sentence| &sentence.words).collect()
}

fn forms(doc: &Doc) -> String {
    words(doc).iter().map(|word| word.analysis.form.as_str()).collect::<Vec<_>>().join(" ")
}

fn span(letters: &str) -> Span {
    let start = VERSE.find(letters).unwrap();
    Span::new(start, start + letters.len())
}

fn split(letters: &str, forms: &[&str]) -> Pin {
    Pin::Words { span: span(letters), words: forms.iter().map(|&form| PinnedWord::new(form)).collect() }
}

#[test]
fn a_typed_split_is_kept() {
    let doc = read(VERSE, vec![split("samavetā", &["samava", "itāḥ"])]).unwrap();
    assert!(forms(&doc).contains("kṣetre samava itāḥ yuyutsavaḥ"), "{}", forms(&doc));
}

#[test]
fn a_neighbour_still_joins_a_corrected_word() {
    let doc = read(VERSE, vec![split("aiva", &["aiva"])]).unwrap();
    assert!(forms(&doc).contains("ca aiva kim"), "{}", forms(&doc));
}

#[test]
fn the_later_of_two_corrections_wins() {
    let pins = vec![split("saṃjaya", &["saṃjaya"]), split("saṃjaya", &["sam", "jaya"])];
    assert!(forms(&read(VERSE, pins).unwrap()).ends_with("akurvata sam jaya"));
}

#[test]
fn a_split_that_does_not_join_is_refused() {
    let error = read(VERSE, vec![split("caiva", &["ca", "iva"])]).unwrap_err();
    assert_eq!(error, Error::Pin("“ca + iva” does not give “caiva” by sandhi".into()));
}

#[test]
fn an_analysis_that_the_lexicon_lacks_is_kept() {
    let mut word = PinnedWord::new("kim");
    (word.lemma, word.upos, word.feats) =
        (Some("kiṃkara".into()), Some("NOUN".into()), Some("Case=Dat".into()));
    let doc = read(VERSE, vec![Pin::Words { span: span("kim"), words: vec![word] }]).unwrap();
    let analysis = &words(&doc).into_iter().find(|word| word.span == span("kim")).unwrap().analysis;
    assert_eq!([&analysis.lemma, &analysis.upos, &analysis.feats], ["kiṃkara", "NOUN", "Case=Dat"]);
}

#[test]
fn every_word_and_alternative_can_be_pinned() {
    let fused = "सोऽप्याह न चाहत्वेति महर्षिस्तच्छ्रुत्वा गुरूनिहैव ।";
    for text in [VERSE, IN_DEVANAGARI, fused] {
        let doc = read(text, Vec::new()).unwrap();
        for word in words(&doc) {
            let others = word.alternatives.iter().map(|other| (other.span, other.words.clone()));
            for (span, analyses) in others.chain([(word.span, vec![word.analysis.clone()])]) {
                let pinned = analyses.iter().map(|analysis| {
                    let mut word = PinnedWord::new(&analysis.form);
                    (word.lemma, word.feats) = (Some(analysis.lemma.clone()), Some(analysis.feats.clone()));
                    word.upos = Some(analysis.upos.clone());
                    word
                });
                let again = read(text, vec![Pin::Words { span, words: pinned.collect() }]);
                let again = again.unwrap_or_else(|error| panic!("{analyses:?}: {error}"));
                let found: Vec<_> = words(&again).iter().map(|word| word.analysis.clone()).collect();
                assert!(found.windows(analyses.len()).any(|run| run == analyses), "{analyses:?}");
            }
        }
    }
}

#[test]
fn a_stop_can_be_added_and_removed() {
    let stop = |letters, punctuation| Pin::Stop { span: span(letters), punctuation };
    let pins = vec![stop("māmakāḥ", Some(Punctuation::FullStop)), stop("yuyutsavaḥ", None)];
    let doc = read(VERSE, pins).unwrap();
    assert_eq!(doc.sentences[0].span, Span::new(0, span("māmakāḥ").end));
}

#[test]
fn an_arc_can_be_moved() {
    let root = Pin::Arc { span: span("kim"), head: None, relation: None };
    let arc =
        Pin::Arc { span: span("akurvata"), head: Some(span("saṃjaya")), relation: Some("acl".into()) };
    let doc = read(VERSE, vec![root, arc]).unwrap();
    let words = &doc.sentences.last().unwrap().words;
    let [.., kim, verb, _] = &words[..] else { panic!("too few words") };
    let (kim, verb) = (kim.attachment.as_ref().unwrap(), verb.attachment.as_ref().unwrap());
    assert_eq!((kim.head, kim.relation.as_str()), (None, "root"));
    assert_eq!((verb.head, verb.relation.as_str()), (Some(words.len() - 1), "acl"));
}
