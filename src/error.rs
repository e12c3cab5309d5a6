//! What can go wrong. Each message names the cause and the way out.

/// Why a text could not be read, or a model could not be loaded.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("the text is empty: paste or type a passage of Sanskrit")]
    Empty,
    #[error(
        "no Sanskrit was found in the text: paste it in IAST, Devanagari or another known scheme, or name its scheme"
    )]
    NoSanskrit,
    #[error("the text is CoNLL-U, whose words are already split: give the plain text, or use `anvaya parse`")]
    AlreadySplit,
    #[error("the text is over the limit of {limit_mb} MB: read it in parts")]
    TooLong { limit_mb: usize },
    #[error("{name}.pack {problem}")]
    Pack { name: &'static str, problem: String },
    #[error("{0}")]
    Options(String),
    #[error("the correction cannot be applied: {0}")]
    Pin(String),
    #[error("line {line}: {problem}")]
    Conllu { line: usize, problem: String },
    #[error("line {line} of the glosses must be a lemma, a part of speech and a gloss, separated by tabs")]
    Glosses { line: usize },
}
