//! Unicode's normal forms and small letters. In wasm JavaScript supplies them, as their tables are 70 KB gzipped.

pub(crate) use platform::{decompose_latin, lowercase};

/// The blocks of Latin letters that have diacritics.
const LATIN: [std::ops::RangeInclusive<char>; 2] = ['\u{c0}'..='\u{24f}', '\u{1e00}'..='\u{1eff}'];

pub(crate) fn nfc(text: &str) -> String {
    // Precomposed IAST is normal already, and is most of what comes here.
    let is_normal = text.chars().all(|c| c < '\u{300}' || LATIN[1].contains(&c));
    if is_normal { text.into() } else { platform::nfc(text) }
}

#[cfg(not(target_arch = "wasm32"))]
mod platform {
    use unicode_normalization::UnicodeNormalization;
    use unicode_normalization::char::decompose_canonical;

    pub(super) fn nfc(text: &str) -> String {
        text.nfc().collect()
    }

    pub(crate) fn lowercase(text: &str) -> String {
        text.to_lowercase()
    }

    /// Gives a Latin letter as its base and marks, and any other character as it is.
    pub(crate) fn decompose_latin(c: char, mut add: impl FnMut(char)) {
        if super::LATIN.iter().any(|block| block.contains(&c)) { decompose_canonical(c, add) } else { add(c) }
    }
}

#[cfg(target_arch = "wasm32")]
mod platform {
    use std::sync::LazyLock;

    use unicode_normalization::char::canonical_combining_class;

    use super::LATIN;
    use crate::sort::sort_by_key;
    pub(crate) use crate::wasm::js::lowercase;
    use crate::wasm::js::normalize;

    pub(super) fn nfc(text: &str) -> String {
        // Browsers put a letter's marks in order in quadratic time, unless they are in order already.
        let mut chars: Vec<char> = text.chars().collect();
        for marks in chars.split_mut(|&c| canonical_combining_class(c) == 0) {
            sort_by_key(marks, |&mark| canonical_combining_class(mark));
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
