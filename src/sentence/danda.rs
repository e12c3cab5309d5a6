//! The metrical baselines: a stop at every daṇḍa, or at every double one.

use super::{Detect, Marks};
use crate::doc::Danda;
use crate::features::{Row, Token};

pub(super) struct StopAt {
    /// The lightest daṇḍa that ends a sentence.
    pub least: Danda,
}

/// 0 for no daṇḍa, 1 for a single one and 2 for a double.
pub(super) fn bars(danda: Option<Danda>) -> usize {
    danda.map_or(0, |danda| if danda == Danda::Single { 1 } else { 2 })
}

impl Detect for StopAt {
    fn rows(&self, words: &[(Token, f32)], danda: Option<Danda>) -> Vec<Row> {
        let row =
            |number| Row { ids: vec![bars(danda.filter(|_| number == words.len())) as u16], table_size: 3 };
        (1..=words.len()).map(row).collect()
    }

    fn marks(&self, words: &[&Row]) -> Vec<Marks> {
        let stop = |row: &&Row| match usize::from(row.ids[0]) {
            0 => 0.0,
            // Not quite nothing, so that an overlong sentence is cut at the end of a line.
            few if few < bars(Some(self.least)) => f32::EPSILON,
            _ => 1.0,
        };
        words.iter().map(stop).map(|stop| [1.0 - stop, 0.0, stop]).collect()
    }
}
