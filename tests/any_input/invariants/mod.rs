//! What holds for every reading, whatever was read. The property tests and the fuzzers share these checks.

mod written;

use anvaya::{Doc, Labels, Line, Span, Word};
pub use written::{check_conllu, check_markup, check_written};

#[track_caller]
fn slice(text: &str, span: Span) -> &str {
    text.get(span.start..span.end).unwrap_or_else(|| panic!("{span:?} is no part of {text:?}"))
}

pub fn words(doc: &Doc) -> impl Iterator<Item = &Word> {
    doc.sentences.iter().flat_map(|sentence| &sentence.words)
}

/// Every character but white space is in one of `spans`, an aside or a daṇḍa.
fn check_cover(doc: &Doc, spans: impl Iterator<Item = Span>) {
    let mut covered = vec![false; doc.source.len()];
    let dandas = doc.lines.iter().filter_map(|line| line.danda_span);
    for span in spans.chain(doc.asides.iter().map(|aside| aside.span)).chain(dandas) {
        assert!(!slice(&doc.source, span).is_empty(), "{span:?} is empty in {:?}", doc.source);
        covered[span.start..span.end].fill(true);
    }
    let lost = doc.source.char_indices().find(|&(at, c)| !c.is_whitespace() && !covered[at]);
    assert_eq!(lost, None, "in {:?}", doc.source);
}

fn check_line(line: &Line) {
    assert!(line.text.split(' ').all(|word| !word.is_empty()), "{:?} has a stray space", line.text);
    if let Some(metre) = &line.metre {
        let syllables = metre.quarters.iter().flat_map(|quarter| &quarter.syllables);
        assert_eq!(
            syllables.map(|syllable| slice(&line.text, syllable.letters)).collect::<String>(),
            line.text
        );
    }
}

/// The lines and asides are in order, and account for the whole source.
pub fn check_outline(doc: &Doc) {
    assert!(!doc.lines.is_empty() && !doc.schemes.is_empty());
    assert!(doc.lines.is_sorted_by_key(|line| line.span.start));
    assert!(doc.asides.is_sorted_by(|before, after| before.span.end <= after.span.start));
    doc.lines.iter().for_each(check_line);
    check_cover(doc, doc.lines.iter().map(|line| line.span));
}

/// Each word leads to a root, of which only kāraka labels allow several, and has its own place in the prose.
pub fn check_tree(words: &[Word], labels: Labels) {
    let head = |&word: &usize| words[word].attachment.as_ref().expect("every word is attached").head;
    for word in 0..words.len() {
        assert_eq!(std::iter::successors(Some(word), head).nth(words.len()), None, "a cycle");
    }
    let roots = (0..words.len()).filter(|word| head(word).is_none()).count();
    assert!(roots == 1 || labels == Labels::Karaka && roots > 1, "{roots} roots");
    let mut places: Vec<_> = words.iter().map(|word| word.anvaya).collect();
    places.sort_unstable();
    assert!(places.into_iter().eq((1..=words.len()).map(Some)), "the prose order loses a word");
}

/// No letter is left out of the words, and each sentence is a tree.
pub fn check_reading(doc: &Doc, labels: Labels) {
    check_outline(doc);
    check_cover(doc, words(doc).map(|word| word.span));
    assert!(words(doc).is_sorted_by_key(|word| (word.line, word.span.start)));
    for word in words(doc) {
        assert!(!slice(&doc.lines[word.line].text, word.letters).is_empty(), "{word:?}");
        assert!(!word.analysis.form.is_empty() && !word.analysis.lemma.is_empty(), "{word:?}");
        let arcs = word.attachment.iter().chain(&word.other_attachments).map(|arc| arc.confidence);
        for probability in arcs.chain([word.confidence, word.stop_probability]) {
            assert!((0.0..1.001).contains(&probability), "{word:?}");
        }
    }
    doc.sentences.iter().for_each(|sentence| check_tree(&sentence.words, labels));
}
