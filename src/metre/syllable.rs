//! Cuts a line into syllables and weighs them.
//!
//! A syllable is heavy if its vowel is long, or is followed by *ṃ*, *ḥ* or two consonants, in the same
//! word or not.

use crate::sound::{self, CONSONANTS, SPACE, Sounds, VOWELS};
use crate::{Span, Syllable};

const SHORT: Sounds = Sounds::of(b"aiufx");
const CODAS: Sounds = Sounds::of(b"MH");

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
        let closed =
            gap.iter().any(|&sound| CODAS.contains(sound)) || consonants > usize::from(next.is_some());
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
