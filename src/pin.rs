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
    Words { span: Span, words: Vec<PinnedWord> },
    /// The word at `span` is followed by this mark, or by none.
    Stop { span: Span, punctuation: Option<Punctuation> },
    /// The word at `span` depends on the word at `head`, or is the root.
    Arc { span: Span, head: Option<Span>, relation: Option<String> },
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
    pub form: String,
    #[serde(default)]
    pub lemma: Option<String>,
    #[serde(default)]
    pub upos: Option<String>,
    #[serde(default)]
    pub feats: Option<String>,
}

impl PinnedWord {
    pub fn new(form: impl Into<String>) -> Self {
        Self { form: form.into(), ..Self::default() }
    }
}
