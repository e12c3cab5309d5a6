//! TEI P5: an `<s>` for each sentence and a `<w>` for each word, with the tree as links between them.
//!
//! The elements' text is the Sanskrit as written. Words that are written as one stand empty inside it:
//!
//! ```xml
//! <w>caiva<w norm="ca" lemma="ca" pos="CCONJ"/><w norm="eva" lemma="eva" pos="PART"/></w>
//! ```

use std::collections::HashMap;
use std::io::{self, Write};

use super::danda_sign;
use super::excerpt::{self, Excerpt};
use super::markup::{escaped, language, prose_order, sanskrit};
use super::pieces::{Piece, pieces};
use crate::{Analysis, Aside, Scheme, Sentence, Word};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(super) const CORPUS_END: &str = "</teiCorpus>\n";

pub(super) fn corpus_start(title: &str) -> String {
    let title = escaped(title);
    format!(
        r#"<teiCorpus xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><fileDesc>
<titleStmt><title>{title}</title></titleStmt>
<publicationStmt><p>Unpublished.</p></publicationStmt>
<sourceDesc><p>Each text has its own header.</p></sourceDesc>
</fileDesc></teiHeader>
"#
    )
}

pub(super) fn start(title: &str, script: Scheme) -> String {
    let (title, language) = (escaped(title), language(script));
    format!(
        r#"<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader>
<fileDesc>
<titleStmt><title>{title}</title></titleStmt>
<publicationStmt><p>Unpublished.</p></publicationStmt>
<sourceDesc><p>Analysed by a model. The glosses are model-written.</p></sourceDesc>
</fileDesc>
<encodingDesc><appInfo>
<application ident="anvaya" version="{VERSION}"><label>anvaya</label></application>
</appInfo></encodingDesc>
</teiHeader>
<text xml:lang="{language}"><body><ab>
"#
    )
}

/// The glosses, which follow the text so that no English is mistaken for a part of it.
/// Until then a word takes four bytes.
#[derive(Default)]
pub(super) struct StandOff {
    /// Each gloss's number, from [`Self::FIRST_GLOSS`].
    numbers: HashMap<String, u32>,
    words: Vec<u32>,
}

impl StandOff {
    const SENTENCE_END: u32 = 0;
    const NO_GLOSS: u32 = 1;
    const FIRST_GLOSS: u32 = 2;

    pub fn add(&mut self, sentence: &Sentence) {
        for word in &sentence.words {
            let next = Self::FIRST_GLOSS + self.numbers.len() as u32;
            let number = word.gloss.clone().map(|gloss| *self.numbers.entry(gloss).or_insert(next));
            self.words.push(number.unwrap_or(Self::NO_GLOSS));
        }
        self.words.push(Self::SENTENCE_END);
    }

    /// Writes all that follows the text of the document called `name`.
    pub fn write_end(&self, name: &str, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "</ab></body></text>")?;
        if !self.numbers.is_empty() {
            let glosses: HashMap<u32, String> =
                self.numbers.iter().map(|(gloss, &number)| (number, escaped(gloss))).collect();
            writeln!(out, r#"<standOff><spanGrp type="gloss" xml:lang="en">"#)?;
            for (words, number) in self.words.split(|&word| word == Self::SENTENCE_END).zip(1..) {
                let id = sentence_id(name, number);
                for (index, word) in words.iter().enumerate() {
                    if let Some(gloss) = glosses.get(word) {
                        writeln!(out, r#"<span target="{}">{gloss}</span>"#, pointer(&id, index))?;
                    }
                }
            }
            writeln!(out, "</spanGrp></standOff>")?;
        }
        writeln!(out, "</TEI>")
    }
}

pub(super) fn notes(source: &str, asides: &[Aside]) -> String {
    let element = |note: &str| format!("<note xml:lang=\"und\">{}</note>\n", escaped(note));
    excerpt::notes(source, asides).map(element).collect()
}

/// A sentence of the document called `name`, after the notes that precede it.
pub(super) fn sentence(excerpt: &Excerpt, name: &str, script: Scheme) -> String {
    let (words, id) = (&excerpt.sentence.words, &sentence_id(name, excerpt.number));
    let attributes = |index: usize| word_attributes(&words[index], &pointer(id, index)[1..], script);
    let element = |piece: Piece| match piece {
        Piece::Letters(range, letters) if range.len() == 1 => {
            format!("\n <w {}>{}</w>", attributes(range.start), sanskrit(&letters, script))
        }
        Piece::Letters(range, letters) => {
            let inner: String = range.map(|index| format!("<w {}/>", attributes(index))).collect();
            format!("\n <w>{}{inner}</w>", sanskrit(&letters, script))
        }
        Piece::Mark(mark) => format!("<pc type=\"added\">{mark}</pc>"),
        Piece::Danda(danda) => format!("\n <pc>{}</pc>", escaped(&danda_sign(danda, script))),
        Piece::Cite(cite) => format!("<milestone unit=\"verse\" type=\"end\" n=\"{}\"/>", escaped(cite)),
        Piece::LineEnd => "<lb/>".to_owned(),
    };
    let text: String = pieces(excerpt).into_iter().map(element).collect();
    let notes = notes(excerpt.source, excerpt.asides);
    format!("{notes}<s xml:id=\"{id}\">{text}{}{}\n</s>\n", tree(words, id), anvaya(words, id))
}

/// A valid `xml:id`, which differs for each name and number.
fn sentence_id(name: &str, number: usize) -> String {
    let spelt = |c: char| match c {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '-' => c.to_string(),
        _ => format!("_{:x}_", u32::from(c)),
    };
    format!("s.{}.{number}", name.chars().map(spelt).collect::<String>())
}

fn pointer(sentence_id: &str, word: usize) -> String {
    format!("#{sentence_id}.{}", word + 1)
}

fn word_attributes(word: &Word, id: &str, script: Scheme) -> String {
    let Analysis { form, lemma, upos, feats } = &word.analysis;
    let attributes = [
        ("xml:id", id.to_owned()),
        ("norm", sanskrit(form, script)),
        ("lemma", sanskrit(lemma, script)),
        ("pos", escaped(upos)),
        ("msd", escaped(feats)),
        ("cert", if word.unknown { "low" } else { "" }.to_owned()),
    ];
    let given = attributes.iter().filter(|(_, value)| !value.is_empty());
    given.map(|(name, value)| format!("{name}=\"{value}\"")).collect::<Vec<_>>().join(" ")
}

/// A root's head is its sentence.
fn tree(words: &[Word], id: &str) -> String {
    let link = |(index, word): (usize, &Word)| {
        let attachment = word.attachment.as_ref()?;
        let head = attachment.head.map_or(format!("#{id}"), |head| pointer(id, head));
        let relation = escaped(&attachment.relation);
        Some(format!("\n  <link type=\"{relation}\" target=\"{head} {}\"/>", pointer(id, index)))
    };
    let links: String = words.iter().enumerate().filter_map(link).collect();
    if links.is_empty() {
        return links;
    }
    format!("\n <linkGrp type=\"dependency\" targFunc=\"head dependent\">{links}\n </linkGrp>")
}

/// TEI wants at least two things in a join.
fn anvaya(words: &[Word], id: &str) -> String {
    let order: Vec<String> = prose_order(words).into_iter().map(|index| pointer(id, index)).collect();
    if order.len() < 2 {
        return String::new();
    }
    format!("\n <join type=\"anvaya\" target=\"{}\"/>", order.join(" "))
}

#[cfg(test)]
mod tests {
    use super::sentence_id;
    use crate::Scheme;
    use crate::formats::fixture::fused_verse;

    #[test]
    fn a_sentence_has_its_words_marks_links_and_prose_order() {
        let mut doc = fused_verse();
        let [iti, said] = &mut doc.sentences[1].words[..] else { panic!() };
        (iti.anvaya, said.anvaya, said.gloss) = (Some(2), Some(1), Some("say".into()));
        let tei = doc.to_tei("v", Scheme::Iast);
        let expected = r##"<s xml:id="s.v.2">
 <w>iti abravīt<w xml:id="s.v.2.1" norm="iti" lemma="iti" pos="PART"/><w xml:id="s.v.2.2" norm="abravīt" lemma="brū" pos="VERB" msd="Formation=root|Tense=Past"/></w><pc type="added">.</pc>
 <pc>||</pc><milestone unit="verse" type="end" n="1.2"/><lb/>
 <linkGrp type="dependency" targFunc="head dependent">
  <link type="mark" target="#s.v.2.2 #s.v.2.1"/>
  <link type="root" target="#s.v.2 #s.v.2.2"/>
 </linkGrp>
 <join type="anvaya" target="#s.v.2.2 #s.v.2.1"/>
</s>"##;
        assert!(tei.contains(expected), "{tei}");
        assert!(tei.contains(r#"norm="kaścit" lemma="kaścit" pos="PRON" msd="Case=Nom">kaś cic</w>"#));
        assert!(tei.contains(r##"<span target="#s.v.2.2">say</span>"##));
    }

    #[test]
    fn any_name_gives_an_id_of_its_own() {
        assert_eq!(sentence_id("06 gītā.2", 7), "s.06_20_g_12b_t_101__2e_2.7");
    }
}
