//! Unicode's normal forms. In wasm JavaScript supplies them, as their tables would be a fifth of the module.

#[cfg(target_arch = "wasm32")]
pub(crate) use in_wasm::{decompose_latin, nfc};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use native::{decompose_latin, nfc};

/// The blocks of Latin letters that have diacritics.
const LATIN: [std::ops::RangeInclusive<char>; 2] = ['\u{c0}'..='\u{24f}', '\u{1e00}'..='\u{1eff}'];

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use unicode_normalization::UnicodeNormalization;
    use unicode_normalization::char::decompose_canonical;

    pub(crate) fn nfc(text: &str) -> String {
        text.nfc().collect()
    }

    /// Gives a Latin letter as its base and marks, and any other character as it is.
    pub(crate) fn decompose_latin(c: char, mut add: impl FnMut(char)) {
        if super::LATIN.iter().any(|block| block.contains(&c)) { decompose_canonical(c, add) } else { add(c) }
    }
}

#[cfg(target_arch = "wasm32")]
mod in_wasm {
    use std::sync::LazyLock;

    use unicode_normalization::char::canonical_combining_class;

    use super::LATIN;
    use crate::wasm::js::normalize;

    pub(crate) fn nfc(text: &str) -> String {
        // Precomposed IAST is normal already, and too common to send over.
        if text.chars().all(|c| c < '\u{300}' || LATIN[1].contains(&c)) {
            return text.into();
        }
        // Browsers put a letter's marks in order in quadratic time, unless they are in order already.
        let mut chars: Vec<char> = text.chars().collect();
        for marks in chars.split_mut(|&c| canonical_combining_class(c) == 0) {
            marks.sort_by_key(|&mark| canonical_combining_class(mark));
        }
        normalize(&String::from_iter(chars), "NFC")
    }

    pub(crate) fn decompose_latin(c: char, mut add: impl FnMut(char)) {
        static PARTS: LazyLock<[Vec<String>; 2]> = LazyLock::new(|| {
            LATIN.map(|block| {
                let letters: String = block.flat_map(|letter| [letter, ' ']).collect();
                normalize(&letters, "NFD").split(' ').map(String::from).collect()
            })
        });
        match LATIN.iter().position(|block| block.contains(&c)) {
            Some(block) => PARTS[block][c as usize - *LATIN[block].start() as usize].chars().for_each(add),
            None => add(c),
        }
    }
}
