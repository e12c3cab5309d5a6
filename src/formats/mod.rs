//! Writes a [`Doc`](crate::Doc) or a [`Reading`](crate::Reading) as punctuated text, CoNLL-U, JSON, HTML or
//! TEI, and reads CoNLL-U.

mod conllu;
mod excerpt;
#[cfg(test)]
pub(crate) mod fixture;
mod html;
mod json;
mod markup;
mod output;
mod pieces;
mod tei;
mod text;
mod tokens;
mod writer;

pub use conllu::Conllu;
pub use output::Output;
#[cfg(target_arch = "wasm32")]
pub(crate) use writer::Writer;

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
