//! Names the metre of each line, and finds the lines that do not scan.
//!
//! A metre is a pattern of heavy (`-`) and light (`u`) syllables in each quarter of a verse. The epic's
//! śloka has eight to a quarter, and fixes mainly the fifth to seventh:
//!
//! ```text
//! dhar ma kṣe tre ku ru kṣe tre   sa ma ve tā yu yut sa vaḥ
//! -    -  -   -   u  -  -   -     u  u  -  -  u  -   u  -
//! ```
//!
//! Prose can scan by chance, and a line with a typo looks like prose, so the lines around decide both.

mod arya;
mod fit;
mod syllable;
mod table;
#[cfg(test)]
mod tests;

use self::fit::Fit;
use crate::{Danda, Line, Metre, Syllable};

/// How many lines on each side say whether a line stands in verse.
const REACH: usize = 2;

/// Sets [`Line::metre`].
pub(crate) fn scan(lines: &mut [Line]) {
    let mut lines: Vec<(&mut Line, Vec<Syllable>)> = (lines.iter_mut())
        .map(|line| {
            let syllables = syllable::syllables(&line.text);
            (line, syllables)
        })
        .filter(|(line, syllables)| !stands_outside(&line.text, syllables))
        .collect();
    let fits: Vec<Option<Fit>> = lines.iter().map(|(_, syllables)| fit::fit(syllables)).collect();
    for (at, (line, syllables)) in lines.iter_mut().enumerate() {
        // The nearest first, and of those the one in the same verse.
        let ends_verse = line.danda == Some(Danda::Double);
        let sides = |step| {
            let (before, after) = (at.checked_sub(step), Some(at + step));
            if ends_verse { [before, after] } else { [after, before] }
        };
        let around: Vec<_> = (1..=REACH).flat_map(sides).filter_map(|other| fits.get(other?)).collect();
        line.metre = judge(fits[at].as_ref(), &around, syllables);
    }
}

fn judge(own: Option<&Fit>, around: &[&Option<Fit>], syllables: &[Syllable]) -> Option<Metre> {
    let scanning: Vec<&Fit> = around.iter().copied().flatten().collect();
    let in_verse = !scanning.is_empty() && 2 * scanning.len() >= around.len();
    let is_like = |own: &Fit, other: &Fit| {
        let (own, other) = (&own.metre, &other.metre);
        let family = |name: &str| name.starts_with("triṣṭubh") || name == "jagatī";
        own.quarters.len() == other.quarters.len()
            && (own.name == other.name || family(&own.name) && family(&other.name))
    };
    match own {
        Some(own) if own.firm || in_verse && scanning.iter().any(|other| is_like(own, other)) => {
            Some(own.metre.clone())
        }
        _ if !in_verse => None,
        _ => {
            let miss = |other: &&Fit| fit::near_miss(other.prosody?, other.metre.quarters.len(), syllables);
            scanning.iter().find_map(miss)
        }
    }
}

/// A speaker's line, such as *arjuna uvāca*, or a colophon. Neither is part of a verse.
fn stands_outside(text: &str, syllables: &[Syllable]) -> bool {
    // *uvāca* and *ūcuḥ*, less the vowel that sandhi may have fused.
    let speaks = ["vāca", "ūcuḥ", "ocuḥ", "ūcatuḥ"].iter().any(|verb| text.ends_with(verb));
    syllables.is_empty() || speaks && syllables.len() <= 10 || text.starts_with("iti śrī")
}
