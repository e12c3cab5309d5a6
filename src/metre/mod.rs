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
    let fits: Vec<Option<Fit>> =
        lines.iter().map(|(line, syllables)| fit_line(&line.text, syllables)).collect();
    let ends_verse: Vec<bool> = lines.iter().map(|(line, _)| line.danda == Some(Danda::Double)).collect();
    for (at, (line, syllables)) in lines.iter_mut().enumerate() {
        let around = (at.saturating_sub(REACH)..fits.len().min(at + REACH + 1)).filter(|&other| other != at);
        let scanning = around.clone().filter(|&other| fits[other].is_some()).count();
        let in_verse = 2 * scanning >= around.clone().count();
        let partners =
            around.filter(|&other| in_verse && other.abs_diff(at) == 1 && !ends_verse[other.min(at)]);
        let partners: Vec<&Fit> = partners.filter_map(|other| fits[other].as_ref()).collect();
        line.metre = judge(fits[at].as_ref(), &partners, syllables);
    }
}

fn fit_line(text: &str, syllables: &[Syllable]) -> Option<Fit> {
    // No verse is longer, and prose would be tried many times over.
    let licensed = || (syllables.len() <= 100).then(|| syllable::with_licence(text, syllables));
    fit::fit(syllables).or_else(|| licensed()?.iter().find_map(|syllables| fit::fit(syllables)))
}

/// `partners` are the lines beside it in the same verse that scan.
fn judge(own: Option<&Fit>, partners: &[&Fit], syllables: &[Syllable]) -> Option<Metre> {
    let family = |fit: &Fit| {
        let name = if fit.metre.name.contains("jagatī") { "triṣṭubh" } else { &fit.metre.name };
        (name.to_owned(), fit.metre.quarters.len())
    };
    match own {
        Some(own) if own.firm || partners.iter().any(|other| family(other) == family(own)) => {
            Some(own.metre.clone())
        }
        _ => (partners.iter().filter(|other| other.firm))
            .find_map(|other| fit::near_miss(other.prosody?, other.metre.quarters.len(), syllables)),
    }
}

/// A speaker's line, such as *arjuna uvāca*, or a colophon. Neither is part of a verse.
fn stands_outside(text: &str, syllables: &[Syllable]) -> bool {
    // *uvāca* and *ūcuḥ*, less the vowel that sandhi may have fused.
    let speaks = ["vāca", "ūcuḥ", "ocuḥ", "ūcatuḥ"].iter().any(|verb| text.ends_with(verb));
    syllables.is_empty() || speaks && syllables.len() <= 10 || text.starts_with("iti śrī")
}
