//! What the network that chooses words is told about each candidate.

use crate::doc::Danda;
use crate::features::{Row, suffix};
use crate::sandhi::lattice::Origin;
use crate::sandhi::shortlist::{Candidate, Segment};

/// One row for each candidate of each segment of a line, in order.
pub fn rows(segments: &[Segment], danda: Option<Danda>) -> Vec<Row> {
    let end = segments.iter().map(|segment| segment.cuts.1).max();
    let mut rows = Vec::with_capacity(segments.iter().map(|segment| segment.candidates.len()).sum());
    let mut covered = 0;
    for (index, segment) in segments.iter().enumerate() {
        let total = segment.probability();
        let overlaps_next = segments.get(index + 1).is_some_and(|next| next.cuts.0 < segment.cuts.1);
        for candidate in &segment.candidates {
            let follows = match danda {
                _ if Some(segment.cuts.1) != end => usize::from(candidate.links[0].1.spaced),
                None => 1,
                Some(Danda::Single) => 2,
                Some(Danda::Double) => 3,
            };
            let guessed = matches!(candidate.origin, Origin::Guess(_));
            let mut row = Row::of_word(&candidate.token, 0.0);
            row.push_hashed(suffix(&candidate.token.form, 3), 512);
            row.push_scale(
                candidate.probability / total,
                &[0.003, 0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.97, 0.995],
            );
            row.push_scale(total, &[0.03, 0.1, 0.25, 0.5, 0.75, 0.9, 0.97, 0.995]);
            row.push(if guessed { 0 } else { 1 + usize::from(candidate.frequency.all).div_ceil(3) }, 12);
            row.push(if guessed { 0 } else { 1 + usize::from(candidate.frequency.epic).div_ceil(3) }, 12);
            row.push(follows, 4);
            row.push(2 * usize::from(segment.cuts.0 < covered) + usize::from(overlaps_next), 4);
            rows.push(row);
        }
        covered = covered.max(segment.cuts.1);
    }
    rows
}

pub(crate) fn table_size() -> usize {
    rows(&[Segment { cuts: (0, 0), candidates: vec![Candidate::default()] }], None)[0].table_size
}
