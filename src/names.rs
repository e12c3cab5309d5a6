//! The label sets, parsers, detectors and formats that a reader can ask for by name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::Error;

/// An enum whose variants are read from their names, and written as them.
macro_rules! named {
    ($(#[$meta:meta])* $kind:literal $type:ident { $($(#[$note:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$note])* #[serde(rename = $name)] $variant,)+
        }

        impl fmt::Display for $type {
            fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str(match self {
                    $(Self::$variant => $name,)+
                })
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self, Error> {
                match name.to_lowercase().replace('ā', "a").as_str() {
                    $($name => Ok(Self::$variant),)+
                    _ => {
                        let known = [$($name),+].join(", ");
                        Err(Error::Options(format!("there is no {} {name:?}: choose one of {known}", $kind)))
                    }
                }
            }
        }
    };
}

named! {
    /// The relations that a tree is drawn in.
    #[derive(Default)]
    "label set" Labels {
        /// Universal Dependencies, as UD Sanskrit-Vedic uses them.
        #[default]
        Ud = "ud",
        /// Pāṇini's: *kartā*, *karma*, *karaṇam* and the rest. A compound is one word.
        Karaka = "karaka",
    }
}

named! {
    /// A way to find a sentence's tree.
    "parser" ParserName {
        /// The Universal Dependencies parser, taught kāraka relations and the word order of verse.
        Transfer = "transfer",
        /// The biaffine parser with a second encoder, self-trained on automatic trees.
        Dcst = "dcst",
        /// A BiLSTM with biaffine scores for each pair of words.
        Biaffine = "biaffine",
        /// Arc-eager transitions, a perceptron and a beam.
        Yap = "yap",
        /// Arc-hybrid transitions, chosen by a small network that has learned to search.
        L2s = "l2s",
        /// The same, within the rules of case and agreement.
        L2sCase = "l2s-case",
        /// An energy-based model, which ignores the order of the words.
        Ebm = "ebm",
        /// The same, with arcs pruned by the rules of case and agreement.
        EbmStar = "ebm-star",
    }
}

named! {
    /// A way to find where sentences end.
    #[derive(Default)]
    "detector" DetectorName {
        /// A stacked BiLSTM with a CRF layer.
        #[default]
        Bilstm = "bilstm",
        /// A conditional random field over the grammar of the six words on each side.
        Crf = "crf",
        /// A stop at every daṇḍa.
        Danda = "danda",
        /// A stop at every double daṇḍa.
        DoubleDanda = "double-danda",
    }
}

named! {
    /// A way to write a document.
    "format" Format {
        /// The punctuated text, a sentence a line.
        Text = "text",
        /// The table format of Universal Dependencies.
        Conllu = "conllu",
        /// The [`Doc`](crate::Doc) and its name, as one object on one line. It is always in IAST.
        Json = "json",
        /// A self-contained web page with the punctuation, glosses and trees.
        Html = "html",
        /// TEI XML, with lemmas, morphology and dependency links.
        Tei = "tei",
    }
}

impl DetectorName {
    /// The optional pack that it needs.
    pub(crate) fn pack(self) -> Option<&'static str> {
        (self == Self::Crf).then_some(crate::sentence::crf::PACK)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_name_lists_the_known_ones() {
        assert_eq!("Kāraka".parse(), Ok(Labels::Karaka));
        let message = "pos".parse::<Labels>().unwrap_err().to_string();
        assert_eq!(message, r#"there is no label set "pos": choose one of ud, karaka"#);
    }
}
