//! Reads and writes the Indian scripts.
//!
//! A consonant letter includes an *a*, unless a vowel sign replaces it or a virāma removes it:
//! क *ka*, कि *ki*, क् *k*. Unicode lays all these scripts out alike, so one table of places serves them.

use super::{Scheme, Spelling, is_invisible};
use crate::doc::Span;
use crate::sound::{CONSONANTS, Sound, Sounds, VOWELS};

/// The letters from the start of a block. A sound's first place is the one we write; `.` is none.
const LETTERS: &[u8; 0x62] =
    b"..MH.aAiIuUfx..eE..oOkKgGNcCjJYwWqQRtTdDn.pPbBmyr.l..vSzsh...'..................................FX";
/// The vowel signs, from [`FIRST_SIGN`].
const SIGNS: &[u8; 0x26] = b"AiIuUfF..eE..oO.....................xX";
const FIRST_SIGN: u32 = 0x3e;
const VIRAMA: u32 = 0x4d;

enum Part {
    Consonant(Sound, Sounds),
    /// A vowel sign.
    Vowel(Sound),
    Virama,
    Candrabindu,
    /// Sounds that take no vowel sign.
    Whole(&'static [Sound], Sounds),
    /// The second half of a vowel sign that was stored in two pieces.
    Lengthener,
    Silent,
    Unread,
}

/// What a character is, and whether it is odd in Sanskrit.
fn part(c: char, scheme: Scheme, block: u32) -> (Part, bool) {
    let whole = |sounds| Part::Whole(sounds, Sounds::NONE);
    let consonant = |sound| Part::Consonant(sound, Sounds::NONE);
    let usual = match c {
        'ॐ' | 'ૐ' => whole(b"oM"),
        'ऽ' | 'S' => whole(b"'"),
        '\u{a8f2}'..='\u{a8f7}' | '\u{1ce9}'..='\u{1cec}' => whole(b"M"),
        '\u{1cf2}' | '\u{1cf3}' | '\u{1cf5}' | '\u{1cf6}' | 'ೱ' | 'ೲ' => whole(b"H"),
        '\u{951}'..='\u{954}' | '\u{1cd0}'..='\u{1cff}' | '\u{a8e0}'..='\u{a8f1}' | '\u{300}'..='\u{36f}' => {
            Part::Silent
        }
        // Bengali has one letter for b and v, and dots its y and ḍ between vowels.
        'ব' => Part::Consonant(b'v', Sounds::of(b"b")),
        '\u{9bc}' => Part::Silent,
        '\u{9dc}' => consonant(b'q'),
        '\u{9dd}' => consonant(b'Q'),
        '\u{9df}' => consonant(b'y'),
        'ৰ' => consonant(b'r'),
        'ৱ' => consonant(b'v'),
        'ৎ' => whole(b"t"),
        // The Vedic ḷ stands for ḍ; in the south the same letter stands for l.
        'ळ' | 'ળ' => Part::Consonant(b'q', Sounds::of(b"l")),
        'ళ' | 'ಳ' | 'ള' => Part::Consonant(b'l', Sounds::of(b"q")),
        'ൺ' => whole(b"R"),
        'ൻ' | 'ೝ' | 'ౝ' => whole(b"n"),
        'ർ' | 'ൎ' => whole(b"r"),
        'ൽ' => Part::Whole(b"l", Sounds::of(b"t")),
        'ൾ' => whole(b"l"),
        'ൿ' => whole(b"k"),
        'ൔ' => whole(b"m"),
        '\u{9d7}' | '\u{d57}' => Part::Vowel(b'O'),
        '\u{c56}' | '\u{cd6}' => Part::Vowel(b'E'),
        '\u{c55}' | '\u{cd5}' => Part::Lengthener,
        _ if is_invisible(c) => Part::Silent,
        _ => return by_place(u32::from(c).wrapping_sub(block), scheme),
    };
    (usual, false)
}

fn by_place(place: u32, scheme: Scheme) -> (Part, bool) {
    let at = |table: &'static [u8], place: u32| table.get(place as usize).filter(|&&sound| sound != b'.');
    let northern = matches!(scheme, Scheme::Devanagari | Scheme::Gujarati);
    let part = match (place, at(LETTERS, place), at(SIGNS, place.wrapping_sub(FIRST_SIGN))) {
        (_, Some(&sound), _) if CONSONANTS.contains(sound) => Part::Consonant(sound, Sounds::NONE),
        (_, Some(sound), _) => Part::Whole(std::slice::from_ref(sound), Sounds::NONE),
        (_, _, Some(&sound)) => Part::Vowel(sound),
        (VIRAMA, ..) => Part::Virama,
        (0 | 1, ..) => Part::Candrabindu,
        // Short e and o belong to the southern languages, but their printers use them in Sanskrit too.
        (0x0e, ..) => Part::Whole(b"e", Sounds::NONE),
        (0x12, ..) => Part::Whole(b"o", Sounds::NONE),
        (0x46, ..) => return (Part::Vowel(b'e'), northern),
        (0x4a, ..) => return (Part::Vowel(b'o'), northern),
        // The nukta, a dot for the sounds of modern languages.
        (0x3c, ..) => return (Part::Silent, true),
        _ => Part::Unread,
    };
    (part, false)
}

pub(super) fn read(
    chars: impl Iterator<Item = (char, Span)>,
    scheme: Scheme,
    block: u32,
    out: &mut Spelling,
) {
    // Whether the last sign is the a that a consonant includes.
    let mut inherent = false;
    for (c, span) in chars {
        let (part, odd) = part(c, scheme, block);
        out.oddities += usize::from(odd);
        let was_inherent = std::mem::take(&mut inherent);
        match part {
            Part::Consonant(sound, others) => {
                out.push(&[sound], others, span);
                out.push(b"a", Sounds::NONE, span);
                inherent = true;
            }
            Part::Vowel(sign) => match out.last_letter().filter(|letter| VOWELS.contains(letter.sound)) {
                Some(letter) => {
                    letter.sound = with_sign(letter.sound, sign);
                    letter.span.end = span.end;
                }
                None => {
                    out.oddities += 1;
                    out.push(&[sign], Sounds::NONE, span);
                }
            },
            Part::Virama => {
                if was_inherent {
                    out.signs.pop();
                }
                out.push_silent(c, span);
            }
            Part::Lengthener => {
                if let Some(letter) = out.last_letter().filter(|letter| letter.sound == b'i') {
                    letter.sound = b'I';
                }
                out.push_silent(c, span);
            }
            Part::Silent => {
                inherent = was_inherent;
                out.push_silent(c, span);
            }
            Part::Candrabindu => out.push_candrabindu(span),
            Part::Whole(sounds, others) => out.push(sounds, others, span),
            Part::Unread => out.push_unread(if matches!(c, '’' | '‘') { '\'' } else { c }, span),
        }
    }
}

/// The vowel after one more sign. Decomposed text, and typists, build *o* and *au* from two.
fn with_sign(vowel: Sound, sign: Sound) -> Sound {
    match (vowel, sign) {
        (b'e', b'A' | b'U') | (b'A', b'e') => b'o',
        (b'A', b'E') => b'O',
        _ => sign,
    }
}

pub(super) fn write(sounds: &[Sound], scheme: Scheme, block: u32, written: &mut String) {
    let place =
        |table: &[u8], sound| table.iter().position(|&known| known == sound).map(|place| place as u32);
    let mut push = |place: Option<u32>| written.extend(place.and_then(|place| char::from_u32(block + place)));
    for (at, &sound) in sounds.iter().enumerate() {
        if VOWELS.contains(sound) && at > 0 && CONSONANTS.contains(sounds[at - 1]) {
            push(place(SIGNS, sound).map(|place| FIRST_SIGN + place));
            continue;
        }
        push(place(LETTERS, if scheme == Scheme::Bengali && sound == b'v' { b'b' } else { sound }));
        if CONSONANTS.contains(sound) && !sounds.get(at + 1).is_some_and(|&next| VOWELS.contains(next)) {
            push(Some(VIRAMA));
        }
    }
}
