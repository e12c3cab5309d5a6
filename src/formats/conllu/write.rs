//! Puts what the engine found into rows.

use super::block::{Block, Id, Row};
use crate::formats::excerpt::Excerpt;
use crate::formats::tokens::tokens;
use crate::formats::{danda_sign, one_line};
use crate::script::transliterate;
use crate::sort::sort_by_key;
use crate::{Analysis, Punctuation, Scheme, Span, Word};

/// A sentence's block, its forms and lemmas in `script`. The first starts the document called `name`.
pub(in crate::formats) fn sentence(excerpt: &Excerpt, name: &str, script: Scheme) -> String {
    let &Excerpt { source, sentence, number, .. } = excerpt;
    let name = one_line(name);
    let mut block = Block { rows: rows(excerpt, script), ..Block::default() };
    if number == 1 {
        block.add_comment("newdoc id", &name);
    }
    block.complete(&name, number);
    block.add_comment(
        "source",
        &one_line(source.get(sentence.span.start..sentence.span.end).unwrap_or_default()),
    );
    set_tree(&mut block, &sentence.words);
    block.to_string()
}

fn rows(excerpt: &Excerpt, script: Scheme) -> Vec<Row> {
    let span = |span: Span| Some(format!("{}-{}", span.start, span.end));
    let mut rows = Vec::new();
    let mut id = 0;
    for token in tokens(excerpt) {
        if token.words.len() > 1 {
            // UD allows no space in a multiword token.
            let form = transliterate(&token.written.replace(' ', ""), script);
            rows.push(Row::new(Id::Range(id + 1, id + token.words.len()), form));
        }
        for word in &excerpt.sentence.words[token.words] {
            id += 1;
            let mut row = Row::new(Id::Word(id), transliterate(&word.analysis.form, script));
            row.set_misc("Span", span(word.span));
            row.set_misc(
                "Cite",
                excerpt.lines.get(word.line).and_then(|line| line.cite.as_deref()).map(one_line),
            );
            set_analysis(&mut row, word, script);
            set_punctuation(&mut row, word.punctuation);
            set_gloss(&mut row, word);
            rows.push(row);
        }
        if let Some((danda, at)) = token.ends.and_then(|line| line.danda.zip(line.danda_span)) {
            id += 1;
            let sign = danda_sign(danda, script);
            let mut row = Row { lemma: sign.clone(), upos: "PUNCT".into(), ..Row::new(Id::Word(id), sign) };
            row.set_misc("Span", span(at));
            rows.push(row);
        }
    }
    rows
}

/// Writes LEMMA, UPOS and FEATS. `Formation` goes to MISC, as UD refuses its lower-case values in FEATS.
pub(super) fn set_analysis(row: &mut Row, word: &Word, script: Scheme) {
    let Analysis { lemma, upos, feats, .. } = &word.analysis;
    let mut feats: Vec<&str> = feats.split_terminator('|').filter(|f| !f.starts_with("Formation=")).collect();
    sort_by_key(&mut feats, |feature| feature.to_ascii_lowercase());
    row.lemma = transliterate(lemma, script);
    row.upos.clone_from(upos);
    row.feats = feats.join("|");
    row.set_misc("Formation", word.feature("Formation"));
    row.set_misc("Unknown", word.unknown.then_some("Yes"));
}

pub(super) fn set_punctuation(row: &mut Row, punctuation: Option<Punctuation>) {
    let name = punctuation.map(|mark| match mark {
        Punctuation::Comma => "comma",
        Punctuation::FullStop => "fullStop",
    });
    row.set_misc("Punctuation", name);
}

pub(super) fn set_gloss(row: &mut Row, word: &Word) {
    row.set_misc("Gloss", word.gloss.as_deref().map(one_line));
}

/// Writes HEAD, DEPREL and `Anvaya`, if the block's `words` are parsed.
pub(super) fn set_tree(block: &mut Block, words: &[Word]) {
    if words.iter().any(|word| word.attachment.is_none()) {
        return;
    }
    let number = |row: &Row| if let Id::Word(id) = row.id { id } else { 0 };
    let ids: Vec<usize> = block.words_mut().map(|row| number(row)).collect();
    for (row, word) in block.words_mut().zip(words) {
        let Some(attachment) = &word.attachment else { continue };
        row.head = Some(attachment.head.map_or(0, |head| ids[head]));
        row.relation.clone_from(&attachment.relation);
        row.set_misc("Anvaya", word.anvaya);
    }
    // A mark between words hangs on the word before it, where its arc crosses no other. The rest hang
    // on the root, which in a block without words is the first mark.
    let root = block.words_mut().find(|row| row.head == Some(0)).map_or(1, |row| number(row));
    for row in block.rows.iter_mut().filter(|row| row.is_punctuation()) {
        let id = number(row);
        let before = ids.partition_point(|&word| word < id);
        let head = if (1..ids.len()).contains(&before) { ids[before - 1] } else { root };
        let (head, relation) = if head == id { (0, "root") } else { (head, "punct") };
        (row.head, row.relation, row.upos) = (Some(head), relation.into(), "PUNCT".into());
    }
}
