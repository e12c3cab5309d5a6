//! A Sanskrit reader: splits a passage into words, punctuates it, and draws its dependency trees.
//!
//! [`Model::read`] gives a [`Doc`]. For a book, [`Model::start`] gives a [`Reading`], which comes in sections or is
//! written as it is read. [`Conllu`] adds layers to words that are already known.
//!
//! ```
//! # #[cfg(feature = "builtin-models")] {
//! use anvaya::{Format, Model, Options, Output, Scheme};
//!
//! let (model, text) = (Model::builtin(), "rāmo vanaṃ gacchati");
//! let doc = model.read(text, &Options::default())?;
//! assert_eq!(doc.sentences[0].words[2].analysis.lemma, "gam");
//!
//! let mut written = Vec::new();
//! model.start(text, &Options::default())?.write("rama", Output::new(Format::Text, Scheme::Slp1), &mut written)?;
//! assert_eq!(written, b"rAmo vanaM gacCati.\n");
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `builtin-models` | the packs and glosses, compiled in; without it, give the packs to [`Model::from_packs`] |
//! | `parallel` | reading on all cores, in rayon's current pool, with the same result |
//! | `cli`, the default | both of those, and the `anvaya` command |
//!
//! Any other feature serves this repository's own tools, and may change in any release.

#![cfg_attr(not(feature = "training"), warn(missing_docs))]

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
mod sort;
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
pub use script::{Scheme, transliterate};

/// What training must share with inference. It may change in any release.
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod internals;

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
