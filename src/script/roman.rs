//! Reads and writes the romanisations.

use super::tables::{self, Table};
use super::{Scheme, Sign, Spelling, is_invisible};
use crate::doc::Span;
use crate::normal::decompose_latin;
use crate::sound::{CONSONANTS, SPACE, Sound, Sounds, VOWELS};

const MACRON: u8 = 1;
const DOT_BELOW: u8 = 2;
const DOT_ABOVE: u8 = 4;
const ACUTE: u8 = 8;
const TILDE: u8 = 16;
const CANDRABINDU: u8 = 32;
const DIAERESIS: u8 = 64;
const LINE_BELOW: u8 = 128;

/// The diacritic that a combining character is, or stands in for. Accents that change no sound are 0.
fn diacritic(c: char) -> Option<u8> {
    Some(match c {
        '\u{304}' | '\u{305}' | '\u{302}' => MACRON,
        '\u{323}' | '\u{325}' => DOT_BELOW,
        '\u{307}' => DOT_ABOVE,
        // Older books write ç for ś.
        '\u{301}' | '\u{327}' => ACUTE,
        '\u{303}' => TILDE,
        '\u{310}' | '\u{901}' => CANDRABINDU,
        '\u{308}' => DIAERESIS,
        '\u{331}' | '\u{32e}' => LINE_BELOW,
        '\u{300}'..='\u{36f}' | '\u{951}'..='\u{954}' | '\u{1cd0}'..='\u{1ce8}' => 0,
        _ => return None,
    })
}

/// A character with its diacritics, however they were encoded.
struct Glyph {
    base: char,
    marks: u8,
    span: Span,
}

impl Glyph {
    /// The letter of IAST that it is, and whether a candrabindu follows.
    fn in_iast(&self) -> (char, bool) {
        let has = |mark| self.marks & mark != 0;
        let letter = match self.base {
            _ if self.marks == 0 => self.base,
            'a' if has(MACRON) => 'ā',
            'i' if has(MACRON) => 'ī',
            'u' if has(MACRON) => 'ū',
            'i' if has(DIAERESIS) => 'ï',
            'u' if has(DIAERESIS) => 'ü',
            'r' if has(DOT_BELOW) && has(MACRON) => 'ṝ',
            'l' if has(DOT_BELOW) && has(MACRON) => 'ḹ',
            'r' if has(DOT_BELOW) => 'ṛ',
            'l' if has(DOT_BELOW | LINE_BELOW) => 'ḷ',
            'm' if has(DOT_BELOW | DOT_ABOVE | CANDRABINDU | TILDE) => return ('ṃ', false),
            'n' if has(CANDRABINDU) => return ('ṃ', false),
            'h' if has(DOT_BELOW | LINE_BELOW) => 'ḥ',
            'n' if has(DOT_ABOVE) => 'ṅ',
            'n' if has(TILDE) => return ('ñ', false),
            'n' if has(DOT_BELOW) => 'ṇ',
            't' if has(DOT_BELOW) => 'ṭ',
            'd' if has(DOT_BELOW) => 'ḍ',
            's' if has(DOT_BELOW) => 'ṣ',
            's' | 'c' if has(ACUTE) => 'ś',
            base => base,
        };
        (letter, has(CANDRABINDU | TILDE) && letter.is_alphabetic())
    }
}

/// Gathers characters into glyphs, in small letters unless the scheme needs its capitals.
fn glyphs(chars: impl Iterator<Item = (char, Span)>, scheme: Scheme, oddities: &mut usize) -> Vec<Glyph> {
    let ascii = tables::is_ascii(scheme);
    let mut glyphs: Vec<Glyph> = Vec::with_capacity(chars.size_hint().1.unwrap_or(0));
    let mut after_small = false;
    for (c, span) in chars {
        let mut add = |part: char| {
            let marks = diacritic(part).or(is_invisible(part).then_some(0));
            if let (Some(marks), Some(last)) =
                (marks, glyphs.last_mut().filter(|last| last.base.is_alphabetic()))
            {
                last.marks |= marks;
                last.span.end = span.end;
                return;
            }
            // Some devotional sites write "Ch" for the aspirate.
            let aspirate = scheme == Scheme::Devotional && part == 'C' && after_small;
            *oddities += usize::from(!ascii && !aspirate && after_small && part.is_ascii_uppercase());
            after_small = part.is_ascii_lowercase();
            let base = match part {
                '’' | '‘' | 'ʼ' | 'ʻ' | '′' | '`' | '´' | 'ऽ' => '\'',
                '“' | '”' => '"',
                _ if ascii || aspirate => part,
                _ => part.to_ascii_lowercase(),
            };
            glyphs.push(Glyph { base, marks: 0, span });
        };
        if ascii {
            add(c);
        } else {
            decompose_latin(c, add);
        }
    }
    glyphs
}

pub(super) fn read(chars: impl Iterator<Item = (char, Span)>, scheme: Scheme, spelling: &mut Spelling) {
    let glyphs = glyphs(chars, scheme, &mut spelling.oddities);
    let table = Table::of(scheme);
    let mut rest = &glyphs[..];
    while let Some(first) = rest.first() {
        let letter = first.in_iast().0;
        let entry = table.starting(letter).iter().find(|entry| {
            entry.letters.len() <= rest.len()
                && entry.letters.iter().zip(rest).all(|(&letter, glyph)| letter == glyph.in_iast().0)
        });
        let (spelt, after) = rest.split_at(entry.map_or(1, |entry| entry.letters.len()));
        let last = &spelt[spelt.len() - 1];
        let span = Span::new(first.span.start, last.span.end);
        match entry {
            None if letter == 'ॐ' => spelling.push(b"oM", Sounds::NONE, span),
            None => {
                // Before a letter, these belong to another scheme's spelling of it.
                let prefix = matches!(letter, '.' | '~' | '^')
                    && after.first().is_some_and(|next| next.base.is_alphabetic());
                spelling.oddities += usize::from(prefix);
                spelling.push_unread(letter, span);
            }
            Some(entry) if entry.sounds.is_empty() => {
                // ITRANS's .h is a virāma, so after a vowel it must be Velthuis's visarga.
                let after_vowel = spelling.last_letter().is_some_and(|letter| VOWELS.contains(letter.sound));
                spelling.oddities += usize::from(letter == '.' && after_vowel);
                spelling.push_silent(letter, span);
            }
            Some(entry) if entry.sounds == b"~" => spelling.push_candrabindu(span),
            Some(entry) => {
                spelling.push(entry.sounds, entry.others, span);
                if last.in_iast().1 {
                    spelling.push_candrabindu(span);
                }
            }
        }
        rest = after;
    }
    if tables::is_ascii(scheme) {
        spelling.oddities += spelling.signs.windows(2).filter(|pair| is_split_letter(pair)).count();
    } else {
        settle_by_neighbours(&mut spelling.signs, scheme);
    }
}

/// Whether two sounds are what another scheme means as one: *bh*, *sh*, *ai* and *aa* in SLP1.
fn is_split_letter(pair: &[Sign]) -> bool {
    const BEFORE_H: Sounds = Sounds::of(b"kgcjwqtdpbsSzCWQTDR");
    let [Sign::Letter(first), Sign::Letter(second)] = pair else { return false };
    second.sound == b'h' && BEFORE_H.contains(first.sound)
        || VOWELS.contains(first.sound) && VOWELS.contains(second.sound)
}

/// Narrows or widens the letters whose sound depends on what stands beside them.
fn settle_by_neighbours(signs: &mut [Sign], scheme: Scheme) {
    let sound_at = |signs: &[Sign], at: usize| match signs.get(at) {
        Some(Sign::Letter(letter)) => letter.sound,
        _ => SPACE,
    };
    for at in 0..signs.len() {
        let (before, after) = (sound_at(signs, at.wrapping_sub(1)), sound_at(signs, at + 1));
        let Sign::Letter(letter) = &mut signs[at] else { continue };
        let (follows_vowel, precedes_vowel) = (VOWELS.contains(before), VOWELS.contains(after));
        let (sound, others): (Sound, &[Sound]) = match letter.sound {
            // Before a vowel, ḷ is the Vedic consonant of īḷe, which the lexicon spells ḍ.
            b'x' if precedes_vowel => (b'q', b"l"),
            _ if scheme != Scheme::NoDiacritics => continue,
            b'r' if !follows_vowel && CONSONANTS.contains(after) => (b'f', b"F"),
            b'r' if matches!(after, b'i' | b'u') => (b'r', b"fF"),
            b'l' if before == b'k' && after == b'p' => (b'x', b""),
            b'h' if follows_vowel && matches!(after, SPACE | b'k' | b'K' | b'p' | b'P' | b's' | b'S') => {
                (b'H', b"")
            }
            b'h' => (b'h', b""),
            b'm' if precedes_vowel => (b'm', b""),
            b'n' if precedes_vowel && before == b'c' => (b'Y', b""),
            b'n' if precedes_vowel => (b'n', b"RN"),
            // Hindi speakers write gy for jñ.
            b'g' if after == b'y' => (b'g', b"j"),
            b'y' if before == b'g' => (b'y', b"Y"),
            _ => continue,
        };
        (letter.sound, letter.others) = (sound, Sounds::of(others));
    }
}

pub(super) fn write(sounds: &[Sound], scheme: Scheme, written: &mut String) {
    written.extend(sounds.iter().map(|&sound| tables::spell(sound, scheme)));
}
