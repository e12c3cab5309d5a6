//! Puts a sentence in prose order (anvaya), as a teacher reads a verse back.
//!
//! The address comes first, then the subject, the other cases and the verb, each after its own
//! attributes: *kim akurvata saṃjaya* becomes *saṃjaya kim akurvata*. A tree can be wrong, so it is not
//! simply read off. Each pair of words gets a preference from the tree, as far as the parser trusts it,
//! from the endings and from the verse's order, and the words move until no move is preferred.

mod preference;
mod rank;
#[cfg(test)]
mod tests;
mod unit;

use ndarray::ArrayView2;

use crate::Sentence;

/// Bounds the time that a very long sentence takes.
const MAX_PASSES: usize = 8;

/// Sets [`Word::anvaya`](crate::Word::anvaya).
pub(crate) fn order(sentence: &mut Sentence) {
    let units = unit::units(&sentence.words);
    let arranged = arrange(preference::preferences(&units).view());
    let words: Vec<usize> = arranged.into_iter().flat_map(|unit| units[unit].words.clone()).collect();
    for (word, place) in words.into_iter().zip(1..) {
        sentence.words[word].anvaya = Some(place);
    }
}

/// Starts from the verse's order, and moves each unit in turn to where it gains most.
fn arrange(preferences: ArrayView2<f32>) -> Vec<usize> {
    let mut order: Vec<usize> = (0..preferences.nrows()).collect();
    for _ in 0..MAX_PASSES {
        let mut moved = false;
        for (unit, row) in preferences.rows().into_iter().enumerate() {
            let Some(from) = order.iter().position(|&other| other == unit) else { continue };
            // A gain that is only rounding is no reason to move.
            let mut best = (1e-4, from);
            let mut try_places = |places: &mut dyn Iterator<Item = usize>, sign: f32| {
                let mut gain = 0.0;
                for place in places {
                    gain += sign * row[order[place]];
                    if gain > best.0 {
                        best = (gain, place);
                    }
                }
            };
            try_places(&mut (0..from).rev(), 1.0);
            try_places(&mut (from + 1..order.len()), -1.0);
            if best.1 != from {
                order.remove(from);
                order.insert(best.1, unit);
                moved = true;
            }
        }
        if !moved {
            break;
        }
    }
    order
}
