//! TEI P5: an `<s>` for each sentence and a `<w>` for each word, with the tree as links between them.
//!
//! The elements' text is the Sanskrit as written. Words that are written as one stand empty inside it:
//!
//! ```xml
//! <w>caiva<w norm="ca" lemma="ca" pos="CCONJ"/><w norm="eva" lemma="eva" pos="PART"/></w>
//! ```

use super::danda_sign;
use super::markup::{escaped, language, notes, prose_order, sanskrit};
use super::pieces::{Piece, pieces};
use crate::{Analysis, Doc, Scheme, Word};

const VERSION: &str = env!("CARGO_PKG_VERSION");

impl Doc {
    /// The document as a `<TEI>` element, its Sanskrit in `script`. `name` is its title, and is in every id.
    pub fn to_tei(&self, name: &str, script: Scheme) -> String {
        let prefix = id_prefix(name);
        let (mut body, mut glosses) = (String::new(), String::new());
        for (index, notes) in notes(self).iter().enumerate() {
            body.extend(notes.iter().map(|note| format!("<note xml:lang=\"und\">{note}</note>\n")));
            let Some(sentence) = self.sentences.get(index) else { break };
            let id = format!("{prefix}.{}", index + 1);
            body += &self.tei_sentence(index, &id, script);
            glosses.extend(sentence.words.iter().enumerate().filter_map(|(index, word)| {
                let gloss = escaped(word.gloss.as_ref()?);
                Some(format!("<span target=\"{}\">{gloss}</span>\n", pointer(&id, index)))
            }));
        }
        if !glosses.is_empty() {
            glosses = format!(
                "<standOff><spanGrp type=\"gloss\" xml:lang=\"en\">\n{glosses}</spanGrp></standOff>\n"
            );
        }
        let (title, language) = (escaped(name), language(script));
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
{body}</ab></body></text>
{glosses}</TEI>
"#
        )
    }

    fn tei_sentence(&self, sentence: usize, id: &str, script: Scheme) -> String {
        let words = &self.sentences[sentence].words;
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
        let text: String = pieces(self, sentence).into_iter().map(element).collect();
        format!("<s xml:id=\"{id}\">{text}{}{}\n</s>\n", tree(words, id), anvaya(words, id))
    }
}

/// A valid start for an `xml:id`, which differs for each name.
fn id_prefix(name: &str) -> String {
    let spelt = |c: char| match c {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '-' => c.to_string(),
        _ => format!("_{:x}_", u32::from(c)),
    };
    format!("s.{}", name.chars().map(spelt).collect::<String>())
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
    use super::id_prefix;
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
        assert_eq!(id_prefix("06 gītā.2"), "s.06_20_g_12b_t_101__2e_2");
    }
}
