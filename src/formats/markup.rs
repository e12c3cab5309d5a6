//! What HTML and TEI have in common.

use super::one_line;
use crate::script::transliterate;
use crate::sort::sort_by_key;
use crate::{Scheme, Word};

/// Any text as an element's content or an attribute's value, less the characters that XML forbids.
pub(super) fn escaped(text: &str) -> String {
    quick_xml::escape::escape(one_line(&text.replace(['\u{fffe}', '\u{ffff}'], ""))).into_owned()
}

/// IAST, written in `script` and escaped.
pub(super) fn sanskrit(iast: &str, script: Scheme) -> String {
    escaped(&transliterate(iast, script))
}

/// The BCP 47 tag of Sanskrit in `script`.
pub(super) fn language(script: Scheme) -> &'static str {
    match script {
        Scheme::Devanagari => "sa-Deva",
        Scheme::Bengali => "sa-Beng",
        Scheme::Gujarati => "sa-Gujr",
        Scheme::Kannada => "sa-Knda",
        Scheme::Malayalam => "sa-Mlym",
        Scheme::Telugu => "sa-Telu",
        _ => "sa-Latn",
    }
}

/// The indices of the words in prose order; none if they have not been put in one.
pub(super) fn prose_order(words: &[Word]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..words.len()).filter(|&index| words[index].anvaya.is_some()).collect();
    sort_by_key(&mut order, |&index| words[index].anvaya);
    order
}

#[cfg(test)]
mod tests {
    use quick_xml::Reader;
    use quick_xml::events::Event;

    use crate::formats::fixture::fused_verse;
    use crate::{Aside, AsideKind, Doc, Scheme, Span};

    /// The verse, with `text` in every place that a user can fill.
    fn verse_with(text: &str) -> Doc {
        let mut doc = fused_verse();
        let span = Span::new(doc.source.len(), doc.source.len() + text.len());
        doc.source += text;
        doc.asides.push(Aside { span, kind: AsideKind::Foreign });
        doc.lines[1].cite = Some(text.into());
        for word in doc.sentences.iter_mut().flat_map(|sentence| &mut sentence.words) {
            let analysis = &mut word.analysis;
            [analysis.form, analysis.lemma, analysis.upos] = [text; 3].map(String::from);
            analysis.feats = format!("Case={text}");
            word.gloss = Some(text.into());
            word.attachment.as_mut().unwrap().relation = text.into();
        }
        doc
    }

    /// Every element's name and its attributes' names. Panics unless the markup is well formed.
    fn structure(markup: &str) -> Vec<String> {
        let mut reader = Reader::from_str(markup);
        let mut names = Vec::new();
        loop {
            match reader.read_event().unwrap() {
                Event::Start(tag) | Event::Empty(tag) => {
                    names.push(tag.name().0.to_owned());
                    names.extend(tag.attributes().map(|attribute| attribute.unwrap().key.0.to_owned()));
                }
                Event::Eof => return names,
                _ => {}
            }
        }
    }

    #[test]
    fn users_text_stays_text() {
        let hostile = "\"'><script x='1'>a&b</script>]]><!--\u{1}\u{ffff}";
        for write in [Doc::to_html, Doc::to_tei] {
            for script in [Scheme::Iast, Scheme::Devanagari, Scheme::Velthuis] {
                let written = write(&verse_with(hostile), hostile, script);
                assert_eq!(structure(&written), structure(&write(&verse_with("a"), "a", script)));
                assert!(written.contains("&quot;&apos;&gt;&lt;script x=&apos;1&apos;&gt;a&amp;b"));
                assert!(!written.contains(['\u{1}', '\u{ffff}']));
            }
        }
    }
}
