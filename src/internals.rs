pub use crate::features::{AGREEMENT_COLUMNS, LEMMA_VECTORS, OWN_LEMMAS, Row, Token};
pub use crate::karaka::{
    RELATIONS as KARAKA_RELATIONS, input::row as karaka_row, node as karaka_node, tagged_node, whole_node,
};
pub use crate::lexicon::{LONGEST_GUESS, Lexicon, MOST_GUESSES, tables};
pub use crate::model::pack;
pub use crate::morph::input::rows as morph_rows;
pub use crate::morph::network::Chooser;
pub use crate::nn::weights;
pub use crate::sandhi::{lattice, rules, scorer, shortlist, surface, table as sandhi_table};
pub use crate::sentence::crf;
pub use crate::sentence::input::rows as sentence_rows;
pub use crate::sentence::network::Detector;
pub use crate::syntax::network::Parser;
pub use crate::syntax::relations::RELATIONS;
pub use crate::syntax::{Link, Node, Parse, classic};

pub mod hash {
    pub use crate::hash::*;
}

pub mod sound {
    pub use crate::sound::*;
}

pub mod tag {
    pub use crate::tag::*;
}
