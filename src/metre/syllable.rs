//! Cuts a line into syllables and weighs them.
//!
//! A syllable is heavy if its vowel is long, or is followed by *ṃ*, *ḥ* or two consonants, in the same
//! word or not.

use crate::sound::{self, CONSONANTS, SPACE, Sound, Sounds, VOWELS};
use crate::{Span, Syllable};

const SHORT: Sounds = Sounds::of(b"aiufx");
const CODAS: Sounds = Sounds::of(b"MH");
/// After a vowel it stands for *cch*, however it is written.
const CH: Sound = b'C';

/// Consonants go with the vowel after them, as the Indian scripts write them, unless they end a word.
pub(super) fn syllables(text: &str) -> Vec<Syllable> {
    let sounds = sound::from_iast(text).unwrap_or_default();
    let mut offsets = vec![0];
    for &sound in &sounds {
        offsets.push(offsets[offsets.len() - 1] + sound::iast(sound).len());
    }
    let vowels: Vec<usize> = (0..sounds.len()).filter(|&at| VOWELS.contains(sounds[at])).collect();
    let mut start = 0;
    let syllable = |(index, &vowel): (usize, &usize)| {
        let next = vowels.get(index + 1).copied();
        let gap = &sounds[vowel + 1..next.unwrap_or(sounds.len())];
        let consonants = gap.iter().filter(|&&sound| CONSONANTS.contains(sound)).count();
        let closed = gap.iter().any(|&sound| CODAS.contains(sound) || sound == CH)
            || consonants > usize::from(next.is_some());
        let kept = match next {
            Some(_) => {
                gap.iter().rposition(|&sound| sound == SPACE || CODAS.contains(sound)).map_or(0, |at| at + 1)
            }
            None => gap.len(),
        };
        let letters = Span::new(start, offsets[vowel + 1 + kept]);
        start = letters.end;
        Syllable { letters, heavy: closed || !SHORT.contains(sounds[vowel]) }
    };
    vowels.iter().enumerate().map(syllable).collect()
}

/// The line with one syllable made light, for each that a poet may count so: a short final vowel before a
/// word that starts like *pra* or *brāhmaṇa*.
pub(super) fn with_licence(text: &str, syllables: &[Syllable]) -> Vec<Vec<Syllable>> {
    let sounds = |at: usize| sound::from_iast(&text[syllables[at].letters.start..syllables[at].letters.end]);
    let is_licensed = |at: usize| match (sounds(at).as_deref(), sounds(at + 1).as_deref()) {
        (Some([.., vowel, SPACE]), Some([_, b'r', ..])) => SHORT.contains(*vowel),
        _ => false,
    };
    let lightened = |at: usize| {
        let mut syllables = syllables.to_vec();
        syllables[at].heavy = false;
        syllables
    };
    (0..syllables.len().saturating_sub(1)).filter(|&at| is_licensed(at)).map(lightened).collect()
}
