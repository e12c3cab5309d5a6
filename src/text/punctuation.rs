//! Decides what a mark among Sanskrit words is doing there.
//!
//! The apostrophe of *te 'pi* is an avagraha and that of *'gaccha' iti* a quotation mark; the colon of
//! `नम:` is a visarga and that of `उवाच:` is not.

use super::outline::ends_with;
use super::speaker;
use crate::script::{Scheme, Sign, is_invisible};
use crate::sound::{AVAGRAHA, CONSONANTS, Sound, Sounds, VOWELS};
use crate::stream::Letter;

/// How far ahead, in signs, a closing quotation mark is looked for.
const QUOTATION_REACH: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Role {
    Sound(Sound),
    Danda,
    /// Ends a sentence, and so implies a daṇḍa.
    Stop,
    /// Parts words, as a space does.
    Pause,
    /// Joins the letters on its two sides.
    Hyphen,
    Quote {
        opens: bool,
    },
    /// Neither parts nor joins.
    Inert,
    Footnote,
    Hidden,
}

pub(super) struct Context<'a> {
    /// The row's letters so far, and whether the mark touches the last.
    pub before: &'a [Letter],
    pub touches: bool,
    pub after: &'a [Sign],
    pub scheme: Scheme,
    pub has_visarga: bool,
    pub in_quotation: bool,
    /// The row has an id of the critical edition's kind.
    pub in_e_text: bool,
}

impl Context<'_> {
    fn follows(&self, sounds: Sounds) -> bool {
        self.before.last().is_some_and(|letter| sounds.contains(letter.sound))
    }

    fn next_sound(&self, skip: usize) -> Option<Sound> {
        match self.after.get(skip) {
            Some(Sign::Letter(letter)) => Some(letter.sound),
            _ => None,
        }
    }

    fn next_word_sound(&self, skip: usize) -> Option<Sound> {
        matches!(self.after.first(), Some(Sign::Other(' ', _))).then(|| self.next_sound(1 + skip))?
    }

    /// Whether the last word introduces speech, and so may well be followed by a colon or a dash.
    fn introduces(&self) -> bool {
        speaker::has_verb(self.before) || ends_with(self.before, " iti")
    }
}

pub(super) fn role(mark: char, context: &Context) -> Role {
    let touches_word = context.touches && !context.before.is_empty();
    let inside_word = touches_word && context.next_sound(0).is_some();
    match mark {
        '\'' => apostrophe(context),
        // ISO 15919 parts two vowels with a colon.
        ':' if inside_word && context.next_sound(0).is_some_and(|next| VOWELS.contains(next)) => Role::Inert,
        ':' | '꞉' | '：' if touches_word && is_visarga(context) => Role::Sound(b'H'),
        '-' | '‐' | '‑' | '¬' if inside_word => Role::Hyphen,
        '-' | '‐' | '‑' | '¬' if touches_word && !context.introduces() && !doubled(context) => {
            Role::Hyphen
        }
        ';' if context.in_e_text && (inside_word || cuts_word(context)) => Role::Hyphen,
        '.' if matches!(context.scheme, Scheme::Slp1 | Scheme::Wx) => Role::Danda,
        '?' | '!' if !inside_word => Role::Stop,
        ',' | ';' | ':' | '.' | '-' | '–' | '—' | '―' | '…' | '+' | '_' | '=' | '&' | '॰' => {
            Role::Pause
        }
        _ if mark.is_numeric() => Role::Footnote,
        _ if is_invisible(mark) => Role::Hidden,
        _ => Role::Inert,
    }
}

fn doubled(context: &Context) -> bool {
    matches!(context.after.first(), Some(Sign::Other('-', _)))
}

fn is_visarga(context: &Context) -> bool {
    context.follows(VOWELS)
        && !context.introduces()
        && (context.scheme.block().is_some() || !context.has_visarga)
}

/// The e-text in Indian scripts parts two quarters between syllables, so a word's last consonant may
/// follow the semicolon: `महानुभावा; ञ्श्रेयो`.
fn cuts_word(context: &Context) -> bool {
    let starts =
        |skip, sounds: Sounds| context.next_word_sound(skip).is_some_and(|sound| sounds.contains(sound));
    context.scheme.block().is_some()
        && context.follows(Sounds::of(b"aAiIuUfEM"))
        && (starts(0, Sounds::of(b"gqdbNnmrv")) || starts(0, CONSONANTS) && starts(1, CONSONANTS))
}

fn apostrophe(context: &Context) -> Role {
    let after_loss = context.follows(Sounds::of(b"eo"));
    let after_fusion = context.follows(Sounds::of(b"A")) && context.touches;
    let doubled = matches!(context.after.first(), Some(Sign::Other('\'', _)));
    let next = context.next_sound(usize::from(doubled));
    if next.is_none() {
        // Some write so' pi for so 'pi.
        let misplaced = after_loss && context.touches && !context.in_quotation;
        let before_consonant = context.next_word_sound(0).is_some_and(|sound| !VOWELS.contains(sound));
        return if misplaced && before_consonant {
            Role::Sound(AVAGRAHA)
        } else {
            Role::Quote { opens: false }
        };
    }
    let inside_word = context.touches && !context.before.is_empty();
    let possible = next.is_some_and(|next| !VOWELS.contains(next))
        && (after_loss || context.before.is_empty() || context.follows(Sounds::of(b"A")));
    if after_fusion || possible && (inside_word || context.in_quotation || !closes_later(context.after)) {
        Role::Sound(AVAGRAHA)
    } else if inside_word {
        Role::Inert
    } else {
        Role::Quote { opens: true }
    }
}

/// Whether the next apostrophe that is no avagraha closes a quotation.
fn closes_later(signs: &[Sign]) -> bool {
    let signs = &signs[..signs.len().min(QUOTATION_REACH)];
    let letter_at = |at: usize| matches!(signs.get(at), Some(Sign::Letter(_) | Sign::Other('\'', _)));
    let loses_a =
        |sign: &Sign| matches!(sign, Sign::Letter(letter) if matches!(letter.sound, b'e' | b'o' | b'A'));
    (1..signs.len())
        .filter(|&at| matches!(signs[at], Sign::Other('\'', _)))
        .find(|&at| !letter_at(at + 1) || !signs[at.saturating_sub(2)..at].iter().any(loses_a))
        .is_some_and(|at| !letter_at(at + 1))
}
