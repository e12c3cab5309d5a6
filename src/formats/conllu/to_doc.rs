//! Makes a [`Doc`] of given words, so that the models can work on them.
//!
//! CoNLL-U need not come with its text, so the source is made up of the tokens, a block a line.

use super::block::{BLANK, Block, Id, Row};
use crate::formats::danda_sign;
use crate::script::to_iast;
use crate::{Analysis, Attachment, Danda, Doc, Line, Punctuation, Scheme, Sentence, Span, Word};

/// One sentence for each block that has words.
pub(super) fn doc(blocks: &[Block], scheme: Scheme) -> Doc {
    let mut doc = Doc { schemes: vec![scheme], ..Doc::default() };
    blocks.iter().for_each(|block| add_block(&mut doc, block, scheme));
    // As in raw text, a line break counts only where there are no marks.
    if doc.lines.iter().all(|line| line.danda.is_none()) {
        doc.lines.iter_mut().for_each(|line| line.danda = Some(Danda::Single));
    }
    doc
}

fn add_block(doc: &mut Doc, block: &Block, scheme: Scheme) {
    let ids: Vec<Id> = block.rows.iter().filter(|row| row.is_word()).map(|row| row.id).collect();
    let mut words = Vec::with_capacity(ids.len());
    let mut line_is_open = false;
    // The multiword token being read: its last word, and its place in the source.
    let mut range = (0, Span::default());
    for row in &block.rows {
        let span = match row.id {
            Id::Empty(..) => continue,
            Id::Word(_) if row.is_punctuation() => {
                if let Some(danda) = row.danda() {
                    end_line(doc, danda);
                    (line_is_open, range.0) = (false, 0);
                }
                continue;
            }
            Id::Word(id) if id <= range.0 => range.1,
            Id::Word(_) | Id::Range(..) => add_token(doc, &spelling(&row.form, scheme), line_is_open),
        };
        line_is_open = true;
        if let Id::Range(_, last) = row.id {
            range = (last, span);
            continue;
        }
        let index = doc.lines.len() - 1;
        let line = &mut doc.lines[index];
        line.cite = line.cite.take().or_else(|| text_entry(row, "Cite"));
        let letters = Span::new(span.start - line.span.start, span.end - line.span.start);
        words.push(Word { span, line: index, letters, ..word(row, &ids, scheme) });
    }
    doc.sentences.extend(sentence(words));
}

pub(super) fn sentence(words: Vec<Word>) -> Option<Sentence> {
    Some(Sentence { span: Span::new(words.first()?.span.start, words.last()?.span.end), words })
}

fn append(source: &mut String, separator: &str, text: &str) -> Span {
    if !source.is_empty() {
        source.push_str(separator);
    }
    source.push_str(text);
    Span::new(source.len() - text.len(), source.len())
}

fn add_token(doc: &mut Doc, token: &str, line_is_open: bool) -> Span {
    let span = append(&mut doc.source, if line_is_open { " " } else { "\n" }, token);
    match doc.lines.last_mut().filter(|_| line_is_open) {
        Some(line) => {
            append(&mut line.text, " ", token);
            line.span.end = span.end;
        }
        None => doc.lines.push(Line { span, text: token.to_owned(), ..Line::default() }),
    }
    span
}

fn end_line(doc: &mut Doc, danda: Danda) {
    let Some(line) = doc.lines.last_mut() else { return };
    // Two bars in a row are a double daṇḍa.
    line.danda = Some(if line.danda.is_some() { Danda::Double } else { danda });
    let sign = append(&mut doc.source, " ", &danda_sign(danda, Scheme::Iast));
    line.danda_span = Some(Span::new(line.danda_span.unwrap_or(sign).start, sign.end));
}

fn word(row: &Row, ids: &[Id], scheme: Scheme) -> Word {
    // In the Digital Corpus of Sanskrit, FORM has sandhi.
    let form = row.misc("Unsandhied").filter(|&form| form != BLANK).unwrap_or(&row.form);
    let upos = match row.upos.as_str() {
        "" => BLANK,
        "CONJ" => "CCONJ",
        upos => upos,
    };
    let analysis = Analysis {
        form: spelling(form, scheme),
        lemma: spelling(&row.lemma, scheme),
        upos: upos.to_owned(),
        feats: features(row),
    };
    let attachment = row.head.map(|head| Attachment {
        head: ids.binary_search(&Id::Word(head)).ok(),
        relation: row.relation.clone(),
        confidence: 1.0,
    });
    let punctuation = match row.misc("Punctuation") {
        Some("fullStop") => Some(Punctuation::FullStop),
        Some("comma") => Some(Punctuation::Comma),
        _ => None,
    };
    let anvaya = row.misc("Anvaya").and_then(|place| place.parse().ok());
    let gloss = text_entry(row, "Gloss");
    Word { analysis, attachment, punctuation, anvaya, gloss, confidence: 1.0, ..Word::default() }
}

fn text_entry(row: &Row, key: &str) -> Option<String> {
    row.misc(key).map(|value| value.replace(r"\p", "|"))
}

fn spelling(column: &str, scheme: Scheme) -> String {
    if column.is_empty() { BLANK.to_owned() } else { to_iast(column, scheme) }
}

fn features(row: &Row) -> String {
    let formation = row.misc("Formation").map(|kind| format!("Formation={kind}"));
    let given = row.feats.split_terminator('|').map(|f| if f == "Case=Cpd" { "Compound=Yes" } else { f });
    let mut features: Vec<&str> = given.chain(formation.as_deref()).collect();
    features.sort_unstable();
    features.dedup();
    features.join("|")
}
