//! What the neural kāraka parsers are told about a word.

use super::treebank_tag::KIND_COUNT;
use crate::features::{Row, suffix};
use crate::syntax::Node;

/// The UD parser's columns, so that its weights serve, and then these parsers' own.
pub fn row(node: &Node) -> Row {
    let mut row = Row::of_word(&node.token, node.doubt);
    // An ending shows agreement where the tag is wrong, and a long word is seldom the one described.
    row.push_hashed(suffix(&node.token.form, 3), 512);
    row.push_hashed(suffix(&node.token.form, 2), 256);
    row.push_scale(node.sounds as f32, &[5.0, 7.0, 9.0, 12.0, 16.0]);
    row.push(2 * usize::from(node.is_compound) + usize::from(node.has_other_gender), 4);
    row.push(node.treebank_kind.into(), KIND_COUNT);
    // Training sets this for trees that were converted from the DCS, whose conventions differ a little.
    row.push(0, 2);
    row
}
