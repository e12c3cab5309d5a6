//! Made-up analyses for tests. The verse has each way in which words and written tokens can differ.

use crate::{Analysis, Attachment, Danda, Doc, Line, Punctuation, Sentence, Span, Word};

const SOURCE: &str = "kaś cic caiva |\ngacchāmītyabravīt || 1.2";

fn find(text: &str, part: &str) -> Span {
    let start = text.find(part).unwrap();
    Span::new(start, start + part.len())
}

pub(crate) fn fused_verse() -> Doc {
    let line = |text: &str, danda, sign| Line {
        span: find(SOURCE, text),
        text: text.into(),
        danda: Some(danda),
        danda_span: Some(find(SOURCE, sign)),
        cite: Some("1.2".into()),
        ..Line::default()
    };
    let lines =
        vec![line("kaś cic caiva", Danda::Single, "|"), line("gacchāmītyabravīt", Danda::Double, "||")];
    let word = |line: usize, letters, analysis: [&str; 4], head, relation: &str, punctuation| {
        let [form, lemma, upos, feats] = analysis.map(String::from);
        Word {
            span: find(SOURCE, letters),
            line,
            letters: find(&lines[line].text, letters),
            analysis: Analysis { form, lemma, upos, feats },
            attachment: Some(Attachment { head, relation: relation.into(), confidence: 1.0 }),
            punctuation,
            ..Word::default()
        }
    };
    let (comma, stop) = (Some(Punctuation::Comma), Some(Punctuation::FullStop));
    let first = vec![
        word(0, "kaś cic", ["kaścit", "kaścit", "PRON", "Case=Nom"], Some(3), "nsubj", None),
        word(0, "cai", ["ca", "ca", "CCONJ", ""], Some(3), "cc", None),
        word(0, "aiva", ["eva", "eva", "PART", ""], Some(0), "advmod", comma),
        word(1, "gacchāmī", ["gacchāmi", "gam", "VERB", "Tense=Pres"], None, "root", stop),
    ];
    let second = vec![
        word(1, "īty", ["iti", "iti", "PART", ""], Some(1), "mark", None),
        word(1, "abravīt", ["abravīt", "brū", "VERB", "Formation=root|Tense=Past"], None, "root", stop),
    ];
    let sentence = |words: Vec<Word>| Sentence {
        span: Span::new(words[0].span.start, words[words.len() - 1].span.end),
        words,
    };
    Doc { source: SOURCE.into(), sentences: vec![sentence(first), sentence(second)], lines, ..Doc::default() }
}

/// A word from `form lemma UPOS feats head relation`, with heads counted as in CoNLL-U.
pub(crate) fn word(row: &str) -> Word {
    let columns: Vec<String> = row.split_whitespace().map(String::from).collect();
    let [form, lemma, upos, feats, head, relation] = columns.try_into().unwrap();
    let feats = if feats == "_" { String::new() } else { feats };
    let head = head.parse::<usize>().unwrap().checked_sub(1);
    let attachment = Some(Attachment { head, relation, confidence: 1.0 });
    Word { analysis: Analysis { form, lemma, upos, feats }, attachment, ..Word::default() }
}

/// A sentence from a [`word`] on each line.
pub(crate) fn parsed(rows: &str) -> Sentence {
    Sentence { words: rows.lines().map(word).collect(), ..Sentence::default() }
}
