//! Āryā, the metre that counts morae: a light syllable is one, a heavy syllable two.
//!
//! A line is seven feet of four morae and one more syllable. No odd foot is `u-u`. The sixth is `u-u` or
//! `uuuu`, or a lone light syllable, as it usually is in a verse's second line.

use crate::Syllable;

/// If the line is āryā, how many syllables its first quarter has: those of three feet.
pub(super) fn first_quarter(syllables: &[Syllable]) -> Option<usize> {
    const FEET: &[&str] = &["--", "-uu", "uu-", "uuuu", "u-u"];
    let weights: String = syllables.iter().map(|syllable| if syllable.heavy { '-' } else { 'u' }).collect();
    let fit = |sixth: &[&str]| {
        let (mut at, mut quarter) = (0, 0);
        for foot in 1..=7 {
            let allowed = match foot {
                6 => sixth,
                2 | 4 => FEET,
                _ => &FEET[..4],
            };
            at += allowed.iter().find(|&&pattern| weights[at..].starts_with(pattern))?.len();
            if foot == 3 {
                quarter = at;
            }
        }
        (at + 1 == weights.len()).then_some(quarter)
    };
    fit(&FEET[3..]).or_else(|| fit(&["u"]))
}
