//! A Sanskrit reader: splits a passage into words, punctuates it, and draws its dependency trees.

mod doc;
mod error;
mod pin;
mod pipeline;
mod script;
mod sound;
mod stream;
mod text;

pub use doc::{
    Alternative, Analysis, Aside, AsideKind, Attachment, Danda, Doc, Junction, Line, Notice, Punctuation,
    Sentence, Span, Word,
};
pub use error::Error;
pub use pin::{Pin, PinnedWord};
pub use pipeline::{Model, Options, Reading};
pub use script::Scheme;
