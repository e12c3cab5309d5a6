//! The learned order of a head's dependents. training/anvaya_training/prose_order.py writes the table.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::unit::Unit;

/// Where a role stands that prose had too seldom: among the obliques and attributes.
const UNSEEN: f32 = -2.8;

/// The lower, the earlier; the head is at 0.
pub(super) fn rank(dependent: &Unit, in_clause: bool) -> f32 {
    static RANKS: LazyLock<HashMap<(bool, &str, &str), f32>> = LazyLock::new(|| {
        let row = |row: &'static str| {
            let [kind, role, rank] = row.split('\t').collect::<Vec<_>>()[..] else { return None };
            let (relation, form) = role.split_once('/')?;
            Some(((kind == "clause", relation, form), rank.parse().ok()?))
        };
        include_str!("ranks.tsv").lines().filter_map(row).collect()
    });
    let form = dependent.main.feature("Case").or(dependent.main.feature("VerbForm")).unwrap_or_default();
    RANKS.get(&(in_clause, dependent.role(), form)).copied().unwrap_or(UNSEEN)
}
