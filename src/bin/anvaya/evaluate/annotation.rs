//! Reads what is scored from a CoNLL-U file.
//!
//! The library's reader refuses a head that is no word. Published treebanks have some, and a scorer
//! must take those as they are, as arcs that nobody gets right.

use std::collections::BTreeSet;
use std::ops::Range;

use anvaya::Danda;
use anyhow::{Context, Result, bail, ensure};
use unicode_normalization::UnicodeNormalization;

const SCORED_FEATURES: [&str; 9] =
    ["Case", "Compound", "Gender", "Mood", "Number", "Person", "Tense", "VerbForm", "Voice"];

/// At least one word, without punctuation or multiword ranges.
pub type Document = Vec<Word>;

#[derive(Clone, Copy, PartialEq)]
pub enum Head {
    Root,
    /// An index into the document.
    Word(usize),
}

pub struct Word {
    /// In the spelling that [`folded_form`] gives.
    pub form: String,
    pub lemma: Option<String>,
    pub features: BTreeSet<String>,
    pub head: Option<Head>,
    /// Without its subtype.
    pub relation: String,
    /// The number of its block.
    pub sentence: usize,
    /// MISC's `Line`, which a gold file may have in place of daṇḍas.
    pub line: Option<String>,
    pub anvaya: Option<usize>,
    /// The daṇḍa that is written after it.
    pub danda: Option<Danda>,
}

type Row<'a> = [&'a str; 10];

pub fn read(text: &str) -> Result<Vec<Document>> {
    let text: String = text.replace("\r\n", "\n").replace('\r', "\n").nfc().collect();
    let (mut documents, mut document, mut block) = (Vec::new(), Document::new(), Vec::new());
    for (line, number) in text.lines().chain([""]).zip(1..) {
        let line = line.trim_start_matches(['\u{feff}', ' ']);
        if line.starts_with('#') || line.trim().is_empty() {
            add_sentence(&mut document, &std::mem::take(&mut block));
            if line.trim_start_matches(['#', ' ']).starts_with("newdoc") {
                documents.push(std::mem::take(&mut document));
            }
        } else {
            block.extend(row(line, block.len() + 1).with_context(|| format!("line {number}"))?);
        }
    }
    documents.push(document);
    documents.retain(|document| !document.is_empty());
    ensure!(!documents.is_empty(), "it has no words: give a CoNLL-U file");
    Ok(documents)
}

/// `None` for a multiword range or an elided word.
fn row(line: &str, expected_id: usize) -> Result<Option<Row<'_>>> {
    let columns: Vec<&str> = line.split('\t').map(str::trim).collect();
    let row: Row = match columns.split_first_chunk() {
        Some((row, rest)) if rest.iter().all(|column| column.is_empty()) => *row,
        _ => bail!("a CoNLL-U row has 10 columns separated by tabs, but this one has {}", columns.len()),
    };
    let [id, .., head, _, _, _] = row;
    if id.contains(['-', '.']) {
        return Ok(None);
    }
    ensure!(id.parse() == Ok(expected_id), "the ID is {id:?}, but word {expected_id} comes next");
    ensure!(
        matches!(head, "" | "_") || head.parse::<usize>().is_ok(),
        "the HEAD is {head:?}, but must be a word's ID, 0 or _"
    );
    Ok(Some(row))
}

fn add_sentence(document: &mut Document, rows: &[Row]) {
    let is_word = |row: &Row| row[3] != "PUNCT";
    let mut next = document.len()..;
    let heads: Vec<Option<Head>> = std::iter::once(Some(Head::Root))
        .chain(rows.iter().map(|row| is_word(row).then(|| next.next().map(Head::Word)).flatten()))
        .collect();
    let sentence = document.last().map_or(0, |last| last.sentence + 1);
    for row @ &[_, form, lemma, _, _, features, head, relation, _, misc] in rows {
        let entry = |key: &str| misc.split('|').find_map(|entry| entry.strip_prefix(key));
        if is_word(row) {
            document.push(Word {
                form: folded_form(form),
                lemma: (!matches!(lemma, "" | "_")).then(|| lemma.to_owned()),
                features: features.split('|').filter_map(folded_feature).map(String::from).collect(),
                head: head.parse().ok().and_then(|id: usize| *heads.get(id)?),
                relation: relation.split(':').next().unwrap_or_default().to_owned(),
                sentence,
                line: entry("Line=").map(String::from),
                anvaya: entry("Anvaya=").and_then(|place| place.parse().ok()),
                danda: None,
            });
        } else if let Some(last) = document.last_mut() {
            last.danda = match form {
                "|" | "/" | "।" if last.danda.is_none() => Some(Danda::Single),
                "|" | "/" | "।" | "||" | "//" | "॥" => Some(Danda::Double),
                _ => last.danda,
            };
        }
    }
}

/// One spelling for the nasals and last sounds that editors write in several ways.
fn folded_form(form: &str) -> String {
    let mut form = form.replace(['ṃ', 'ṅ', 'ñ'], "m");
    let last = form.pop().map(|last| match last {
        's' | 'r' => 'ḥ',
        'd' => 't',
        other => other,
    });
    form.extend(last);
    form
}

/// As the treebank has it, which merges some tenses and moods; `None` if it is not scored.
fn folded_feature(feature: &str) -> Option<&str> {
    SCORED_FEATURES.contains(&feature.split('=').next()?).then_some(match feature {
        "Tense=Impf" => "Tense=Past",
        "Tense=Plp" => "Tense=Pqp",
        "Mood=Pot" => "Mood=Cond",
        other => other,
    })
}

/// Whether most forms have a Latin letter.
pub fn is_romanised(documents: &[Document]) -> bool {
    let words = || documents.iter().flatten();
    2 * words().filter(|word| word.form.contains(|c: char| c.is_ascii_alphabetic())).count() > words().count()
}

/// The stretches of neighbouring words that are `together`.
pub fn runs(words: &[Word], together: impl FnMut(&Word, &Word) -> bool) -> Vec<Range<usize>> {
    let mut end = 0;
    let range = |run: &[Word]| {
        end += run.len();
        end - run.len()..end
    };
    words.chunk_by(together).map(range).collect()
}

pub fn sentences(words: &[Word]) -> Vec<Range<usize>> {
    runs(words, |a, b| a.sentence == b.sentence)
}
