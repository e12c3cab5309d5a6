//! A Sanskrit reader: splits a passage into words, punctuates it, and draws its dependency trees.

mod cores;
mod decode;
mod doc;
mod error;
mod features;
mod finder;
mod formats;
mod given;
mod gloss;
mod grammar;
mod hash;
mod karaka;
mod lexicon;
mod limits;
mod memory;
mod metre;
mod model;
mod morph;
mod names;
mod nn;
mod normal;
mod outline;
mod pin;
mod pipeline;
mod prose;
mod reading;
mod sandhi;
mod script;
mod sentence;
mod sound;
mod stream;
mod syntax;
mod tag;
mod text;
#[cfg(any(test, target_arch = "wasm32"))]
mod utf16;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod window;

pub use doc::{
    Alternative, Analysis, Aside, AsideKind, Attachment, Compound, Danda, Doc, Junction, Line, Metre, Notice,
    Pada, Punctuation, Quarter, Section, Sentence, Span, Syllable, Tense, Verb, Word,
};
pub use error::Error;
pub use formats::{Conllu, Output};
pub use gloss::Glosses;
pub use limits::{MAX_INPUT_BYTES, check_length};
pub use model::Model;
pub use names::{DetectorName, Format, Labels, ParserName};
pub use pin::{Pin, PinnedWord};
pub use reading::{Options, Reading};
pub use script::{Scheme, UnknownScheme, transliterate};

/// What training must share with inference. It may change in any release.
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod internals;
