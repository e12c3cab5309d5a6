//! A reader's corrections. The engine keeps them, and analyses the rest around them.

use serde::{Deserialize, Serialize};

use crate::doc::{Punctuation, Span};

/// A choice that a reading must respect. It holds spans and strings only, so it outlives a model.
///
/// A stop or an arc whose span is no longer a word's, because the split has changed, has no effect.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[non_exhaustive]
pub enum Pin {
    /// The letters of `span` are these words. They must join by sandhi to those letters.
    Words {
        /// Letters of one line of the source.
        span: Span,
        /// In order.
        words: Vec<PinnedWord>,
    },
    /// The word at `span` is followed by this mark, or by none.
    Stop {
        /// The [`Word::span`](crate::Word::span) of a word.
        span: Span,
        /// `None` for no mark.
        punctuation: Option<Punctuation>,
    },
    /// The word at `span` depends on the word at `head`, or is the root.
    Arc {
        /// The [`Word::span`](crate::Word::span) of the dependent.
        span: Span,
        /// That of its head; `None` for the root.
        head: Option<Span>,
        /// The parser chooses if `None`.
        relation: Option<String>,
    },
}

impl Pin {
    pub(crate) fn spans_mut(&mut self) -> impl Iterator<Item = &mut Span> {
        let spans = match self {
            Self::Words { span, .. } | Self::Stop { span, .. } => [Some(span), None],
            Self::Arc { span, head, .. } => [Some(span), head.as_mut()],
        };
        spans.into_iter().flatten()
    }
}

/// A word in IAST, without sandhi. The engine chooses what is left out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct PinnedWord {
    /// As in [`Analysis`](crate::Analysis), like the other fields.
    pub form: String,
    /// The lemma that it must have.
    #[serde(default)]
    pub lemma: Option<String>,
    /// The part of speech that it must have.
    #[serde(default)]
    pub upos: Option<String>,
    /// The features that it must have.
    #[serde(default)]
    pub feats: Option<String>,
}

impl PinnedWord {
    /// A word of which only the form is settled.
    pub fn new(form: impl Into<String>) -> Self {
        Self { form: form.into(), ..Self::default() }
    }
}
