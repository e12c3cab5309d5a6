//! Pastes against the letters, daṇḍas and asides that they should give, with the real lexicon.

mod languages;
mod markup;
mod parts;
mod properties;
mod spelling;
mod structure;

use std::sync::LazyLock;

use crate::doc::{AsideKind, Danda};
use crate::lexicon::Lexicon;
use crate::model::pack;
use crate::sound;
use crate::stream::Stream;

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let bytes = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/models/lexicon.pack")).unwrap();
    let (tables, _) = pack::read("lexicon", &bytes).unwrap();
    Lexicon::new(tables).unwrap()
});

const HALVES: [&str; 4] = [
    "dharmakṣetre kurukṣetre samavetā yuyutsavaḥ",
    "māmakāḥ pāṇḍavāś caiva kim akurvata saṃjaya",
    "dṛṣṭvā tu pāṇḍavānīkaṃ vyūḍhaṃ duryodhanas tadā",
    "ācāryam upasaṃgamya rājā vacanam abravīt",
];

/// A pattern with `{0}` to `{3}` replaced by [`HALVES`].
fn fill(pattern: &str) -> String {
    HALVES
        .iter()
        .enumerate()
        .fold(pattern.to_owned(), |text, (at, half)| text.replace(&format!("{{{at}}}"), half))
}

fn read(source: &str) -> Stream {
    let stream = super::read(source, None, &LEXICON).unwrap_or_else(|error| panic!("{error}: {source}"));
    super::invariants::check(source, &stream);
    stream
}

/// The phrases on one line, in IAST.
fn written(stream: &Stream) -> String {
    let phrases = stream.phrases.iter().map(|phrase| {
        let letters: String = phrase.letters.iter().map(|letter| sound::iast(letter.sound)).collect();
        letters + phrase.danda.map_or("", |danda| if danda == Danda::Double { " ||" } else { " |" })
    });
    phrases.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_reads(source: &str, expected: &str) {
    assert_eq!(written(&read(&fill(source))), fill(expected), "for {source:?}");
}

fn asides(source: &str, kind: AsideKind) -> Vec<&str> {
    let asides = read(source).asides.into_iter().filter(|aside| aside.kind == kind);
    asides.map(|aside| &source[aside.span.start..aside.span.end]).collect()
}

fn cites(source: &str) -> Vec<String> {
    read(&fill(source)).phrases.into_iter().map(|phrase| phrase.cite.unwrap_or_default()).collect()
}
