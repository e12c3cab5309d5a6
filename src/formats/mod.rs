//! Writes a [`Doc`](crate::Doc) as punctuated text, CoNLL-U, HTML or TEI, and reads CoNLL-U. JSON is the
//! `Doc` itself, through serde.

mod conllu;
#[cfg(test)]
pub(crate) mod fixture;
mod html;
mod markup;
mod pieces;
mod tei;
mod text;
mod tokens;

pub use conllu::Conllu;

use crate::{Danda, Scheme, script};

/// A daṇḍa as `script` writes it.
fn danda_sign(danda: Danda, script: Scheme) -> String {
    let bars = match danda {
        Danda::Single => "|",
        Danda::Double => "||",
    };
    script::transliterate(bars, script)
}

/// Puts any text on one line, with single spaces.
fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}
