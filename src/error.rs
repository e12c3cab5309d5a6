//! What can go wrong. Each message names the cause and the way out.

/// Why a text could not be read, or a model could not be loaded.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input has nothing but white space.
    #[error("the text is empty: paste or type a passage of Sanskrit")]
    Empty,
    /// The text is all in other languages.
    #[error(
        "no Sanskrit was found in the text: paste it in IAST, Devanagari or another known scheme, or name its scheme"
    )]
    NoSanskrit,
    /// A text to be read is CoNLL-U, which is for [`Conllu`](crate::Conllu).
    #[error("the text is CoNLL-U, whose words are already split: give the plain text, or use `anvaya parse`")]
    AlreadySplit,
    /// The input is over [`MAX_INPUT_BYTES`](crate::MAX_INPUT_BYTES).
    #[error("the text is over the limit of {limit_mb} MB: read it in parts")]
    TooLong {
        /// The limit, in megabytes.
        limit_mb: usize,
    },
    /// A pack is missing, damaged, or from another release.
    #[error("{name}.pack {problem}")]
    Pack {
        /// The pack's name, without `.pack`.
        name: &'static str,
        /// What is wrong with it.
        problem: String,
    },
    /// A name is unknown, or two options do not go together.
    #[error("{0}")]
    Options(String),
    /// A [`Pin`](crate::Pin) does not fit the text.
    #[error("the correction cannot be applied: {0}")]
    Pin(String),
    /// A CoNLL-U file is malformed, or over a limit.
    #[error("line {line}: {problem}")]
    Conllu {
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        problem: String,
    },
    /// A table of glosses is malformed.
    #[error("line {line} of the glosses must be a lemma, a part of speech and a gloss, separated by tabs")]
    Glosses {
        /// Counted from 1.
        line: usize,
    },
}
