//! What holds for the output formats.

use anvaya::{AsideKind, Conllu, Doc, Scheme};
use quick_xml::Reader;
use quick_xml::events::Event;

use super::{slice, words};

/// Ten columns to a row, and the same text again once it is read and written. Gives its documents.
pub fn check_conllu(text: &str) -> Vec<Conllu> {
    for row in text.split(['\n', '\r']).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        assert!(row.split('\t').count() == 10 && !row.split('\t').any(str::is_empty), "{row:?}");
    }
    let documents = Conllu::read("again", text, None).unwrap_or_else(|error| panic!("{error}:\n{text}"));
    assert_eq!(documents.iter().map(Conllu::to_string).collect::<String>(), text);
    documents
}

/// The characters that a reader of HTML or XML sees.
fn visible(text: &str) -> String {
    let is_hidden = |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_hidden, "")
}

/// The text of an XML document, which must be well formed.
fn content(markup: &str) -> String {
    let is_legal = |c: char| matches!(c, '\t' | '\n' | ' '..='\u{fffd}' | '\u{10000}'..);
    assert_eq!(markup.chars().find(|&c| !is_legal(c)), None);
    let (mut reader, mut text, mut depth) = (Reader::from_str(markup), String::new(), 0);
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().unwrap_or_else(|error| panic!("{error}:\n{markup}"));
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        match event {
            Event::Start(tag) | Event::Empty(tag) => {
                for attribute in tag.attributes() {
                    assert!(!attribute.unwrap().value.contains('<'), "{markup}");
                }
            }
            Event::Text(_) | Event::GeneralRef(_) => {
                text +=
                    &quick_xml::escape::unescape(&markup[start..reader.buffer_position() as usize]).unwrap();
            }
            Event::End(_) | Event::DocType(_) => {}
            Event::Eof if depth == 0 => return text,
            other => panic!("{other:?} in {markup}"),
        }
    }
}

/// HTML, with its SVG, and TEI are well formed, and have the name and the source's notes as text.
pub fn check_markup(doc: &Doc, name: &str, script: Scheme) {
    let notes = doc.asides.iter().filter(|aside| aside.kind == AsideKind::Foreign);
    for markup in [doc.to_html(name, script), doc.to_tei(name, script)] {
        let text = visible(&content(&markup));
        for own in notes.clone().map(|note| slice(&doc.source, note.span)).chain([name]) {
            assert!(text.contains(&visible(own)), "{own:?} is not text in {markup}");
        }
    }
}

/// Every format is sound, and CoNLL-U gives back the words and their trees.
pub fn check_written(doc: &Doc, name: &str, script: Scheme) {
    check_markup(doc, name, script);
    assert_eq!(doc.to_text(script).lines().count(), doc.sentences.len());
    check_conllu(&doc.to_conllu(name, script));
    let layers = |doc: &Doc| -> Vec<_> {
        let head = |word: &anvaya::Word| word.attachment.as_ref().map(|arc| arc.head);
        words(doc).map(|word| (head(word), word.punctuation, word.anvaya, word.gloss.clone())).collect()
    };
    let [again] = &check_conllu(&doc.to_conllu(name, Scheme::Iast))[..] else { panic!("several documents") };
    assert_eq!(layers(again.doc()), layers(doc));
}
