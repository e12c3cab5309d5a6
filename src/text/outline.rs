//! Compares letters with a known word, however loosely they were spelt.
//!
//! *vaiśaṃpāyana*, *vaiśampāyana* and *vaishampayana* have one outline.

use crate::sound::{AVAGRAHA, SPACE, Sound, from_iast};
use crate::stream::Letter;

/// What is left of a sound without its diacritics.
fn outline(sound: &Sound) -> &[Sound] {
    match sound {
        b'A' => b"a",
        b'I' => b"i",
        b'U' => b"u",
        b'f' => b"ri",
        b'M' | b'N' | b'Y' | b'R' | b'm' => b"n",
        b'S' | b'z' => b"s",
        b'w' => b"t",
        b'W' => b"T",
        b'q' => b"d",
        b'Q' => b"D",
        b'b' => b"v",
        &AVAGRAHA => b"",
        _ => std::slice::from_ref(sound),
    }
}

/// How many letters at the end of `letters` spell `iast`. Spaces count only where `iast` has one.
pub(super) fn suffix(letters: &[Letter], iast: &str) -> Option<usize> {
    let sounds = from_iast(iast)?;
    let mut wanted = sounds.iter().rev().flat_map(|sound| outline(sound).iter().rev()).peekable();
    for (taken, letter) in letters.iter().rev().enumerate() {
        if wanted.peek().is_none() {
            return Some(taken);
        }
        let idle_space = letter.sound == SPACE && wanted.peek() != Some(&&SPACE);
        if !idle_space && !outline(&letter.sound).iter().rev().all(|sound| wanted.next() == Some(sound)) {
            return None;
        }
    }
    wanted.all(|&sound| sound == SPACE).then_some(letters.len())
}

pub(super) fn ends_with(letters: &[Letter], iast: &str) -> bool {
    suffix(letters, iast).is_some()
}

pub(super) fn spells(letters: &[Letter], iast: &str) -> bool {
    suffix(letters, iast) == Some(letters.len())
}
