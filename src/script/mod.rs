//! Turns written Sanskrit into sounds, and sounds back into writing.
//!
//! Sanskrit has no script of its own. *kṛṣṇaḥ* is `कृष्णः` in Devanagari, `kRSNaH` in Harvard-Kyoto,
//! `k.r.s.na.h` in Velthuis and `krishnah` on a keyboard without diacritics. Each gives the sounds
//! `kfzRaH`, every one with the span of its letters; the last also lists what else each could be.
//!
//! The tables are our own rather than vidyut-lipi's. Reading needs a span and the alternatives for each
//! sound, which that crate does not give, and the same tables then serve for writing, where it would add
//! 239 KB and its own exports to the wasm.

mod brahmic;
mod roman;
mod scheme;
mod tables;

pub use scheme::Scheme;

use crate::doc::Span;
use crate::sound::{AVAGRAHA, Sound, Sounds};
use crate::stream::Letter;

/// What a character, or a few together, stand for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Sign {
    Letter(Letter),
    /// A letter that the scheme lacks, such as *q* in IAST.
    Stray(Span),
    /// A space, a digit or a mark. Apostrophes are here, as only their context makes them avagrahas.
    Other(char, Span),
}

/// A stretch of text, read in one scheme. The signs' spans cover all of it.
#[derive(Debug, Default)]
pub(crate) struct Spelling {
    pub signs: Vec<Sign>,
    /// How many letters are stray, or are readable but not how Sanskrit is written in this scheme.
    pub oddities: usize,
}

impl Spelling {
    pub fn read(text: &str, span: Span, scheme: Scheme) -> Self {
        let mut spelling = Self { signs: Vec::with_capacity((span.end - span.start).min(256)), oddities: 0 };
        let chars = text[span.start..span.end]
            .char_indices()
            .map(|(at, c)| (c, Span::new(span.start + at, span.start + at + c.len_utf8())));
        match scheme.block() {
            Some(block) => brahmic::read(chars, scheme, block, &mut spelling),
            None => roman::read(chars, scheme, &mut spelling),
        }
        spelling
    }

    fn push(&mut self, sounds: &[Sound], others: Sounds, span: Span) {
        self.signs.extend(sounds.iter().map(|&sound| Sign::Letter(Letter { sound, others, span })));
    }

    fn last_letter(&mut self) -> Option<&mut Letter> {
        match self.signs.last_mut() {
            Some(Sign::Letter(letter)) => Some(letter),
            _ => None,
        }
    }

    /// Adds a character without a sound, such as an accent or a joiner, to the letter before it.
    fn push_silent(&mut self, c: char, span: Span) {
        match self.last_letter() {
            Some(letter) => letter.span.end = span.end,
            None => self.signs.push(Sign::Other(c, span)),
        }
    }

    /// Adds a character that the scheme has no use for.
    fn push_unread(&mut self, c: char, span: Span) {
        self.oddities += usize::from(c.is_alphabetic());
        self.signs.push(if c.is_alphabetic() { Sign::Stray(span) } else { Sign::Other(c, span) });
    }

    /// Adds a candrabindu. On an *l* it is sounded before it: *lokāl̐ loke* is *lokāṃl loke*.
    fn push_candrabindu(&mut self, span: Span) {
        match self.last_letter() {
            Some(letter) if letter.sound == b'l' => {
                letter.sound = b'M';
                letter.span.end = span.end;
                let span = letter.span;
                self.push(b"l", Sounds::NONE, span);
            }
            _ => self.push(b"M", Sounds::NONE, span),
        }
    }
}

/// Characters that take no room: joiners, soft hyphens, direction marks, the byte order mark, controls.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
        || (c.is_control() && !c.is_whitespace())
}

/// Rewrites IAST in another scheme. Whatever is not a letter of IAST is kept, except that the Indian
/// scripts get their own daṇḍas for `|` and `||`.
///
/// ```
/// use anvaya::{Scheme, transliterate};
///
/// assert_eq!(transliterate("kṛṣṇo 'pi ||", Scheme::Devanagari), "कृष्णो ऽपि ॥");
/// assert_eq!(transliterate("kṛṣṇo 'pi ||", Scheme::HarvardKyoto), "kRSNo 'pi ||");
/// ```
pub fn transliterate(iast: &str, to: Scheme) -> String {
    if to == Scheme::Iast {
        return iast.to_owned();
    }
    let mut written = String::with_capacity(iast.len());
    let mut word = Vec::new();
    let flush = |word: &mut Vec<Sound>, written: &mut String| {
        match to.block() {
            Some(block) => brahmic::write(word, to, block, written),
            None => roman::write(word, to, written),
        }
        word.clear();
    };
    for sign in Spelling::read(iast, Span::new(0, iast.len()), Scheme::Iast).signs {
        match sign {
            Sign::Letter(letter) => word.push(letter.sound),
            Sign::Other('\'', _) => word.push(AVAGRAHA),
            Sign::Other(_, span) | Sign::Stray(span) => {
                flush(&mut word, &mut written);
                written.push_str(&iast[span.start..span.end]);
            }
        }
    }
    flush(&mut word, &mut written);
    if to.block().is_some() { written.replace("||", "॥").replace('|', "।") } else { written }
}

/// Rewrites a word in IAST. Whatever is not a letter of `from` is kept.
pub(crate) fn to_iast(word: &str, from: Scheme) -> String {
    (Spelling::read(word, Span::new(0, word.len()), from).signs.iter())
        .map(|sign| match sign {
            Sign::Letter(letter) => crate::sound::iast(letter.sound),
            Sign::Other(_, span) | Sign::Stray(span) => &word[span.start..span.end],
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALPHABET: &str = "a ā i ī u ū ṛ ṝ ḷ ḹ e ai o au kaṃ kāḥ khi gī ghu ṅū cṛ chṝ jḷp jhḹ ñe ṭai ṭho ḍau \
        ḍha ṇa ta tha da dha na pa pha ba bha ma ya ra la va śa ṣa sa hat";

    #[test]
    fn every_sound_survives_each_exact_scheme() {
        for &scheme in
            Scheme::ALL.iter().filter(|scheme| !matches!(scheme, Scheme::NoDiacritics | Scheme::Bengali))
        {
            assert_eq!(to_iast(&transliterate(ALPHABET, scheme), scheme), ALPHABET, "in {scheme}");
        }
    }

    #[test]
    fn each_scheme_is_written_as_its_users_write_it() {
        let written = "kṛṣṇaś_cāṅge kr̥ṣṇaś_cāṅgē kRSNaz_cAGge kRRiShNash_chA~Nge kfzRaS_cANge k.r.s.na\"s_caa\"nge \
            kqRNaS_cAfge kṛiṣhṇaśh_chāṅge krishnash_change कृष्णश्_चाङ्गे কৃষ্ণশ্_চাঙ্গে કૃષ્ણશ્_ચાઙ્ગે ಕೃಷ್ಣಶ್_ಚಾಙ್ಗೇ \
            കൃഷ്ണശ്_ചാങ്ഗേ కృష్ణశ్_చాఙ్గే";
        let all: Vec<_> = Scheme::ALL.iter().map(|&scheme| transliterate("kṛṣṇaś_cāṅge", scheme)).collect();
        assert_eq!(all.join(" "), written);
    }

    #[test]
    fn a_scheme_has_one_name_everywhere() {
        for &scheme in Scheme::ALL {
            assert_eq!(scheme.to_string().parse(), Ok(scheme));
            assert_eq!(serde_json::to_value(scheme).unwrap(), scheme.name());
        }
        assert_eq!("HK".parse(), Ok(Scheme::HarvardKyoto));
        assert!(
            "tamil".parse::<Scheme>().unwrap_err().to_string().contains("iast, iso-15919, harvard-kyoto")
        );
    }
}
