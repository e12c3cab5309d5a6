//! The rules of external sandhi, with the irregular ones of the epic and the Veda.
//!
//! A rule only says what may happen. How likely it is, and for which words, is learned.

use std::sync::LazyLock;

use crate::sound::{CONSONANTS, Sound, Sounds, VOWELS};

/// One way of writing the end of a word and the start of the next.
#[derive(Debug, Clone, Copy)]
pub struct Rule {
    /// The sounds that end the first word...
    pub left: &'static [Sound],
    /// ...and what is written for them.
    pub left_written: &'static [Sound],
    pub right: Right,
}

/// What a rule asks of the second word.
#[derive(Debug, Clone, Copy)]
pub enum Right {
    /// Nothing: there need not even be one.
    Any,
    /// It starts with one of these sounds, unchanged.
    Before(Sounds),
    /// It starts with this sound, which is written so.
    Changed(Sound, &'static [Sound]),
    /// It starts with this vowel, which is merged into what is written for the first word.
    Fused(Sound),
}

const VOICED_CONSONANTS: Sounds = Sounds::of(b"gGNjJYqQRdDnbBmyrlvh");
pub(super) const VOICED: Sounds = VOICED_CONSONANTS.union(VOWELS);

const fn before(sounds: &[Sound]) -> Right {
    Right::Before(Sounds::of(sounds))
}

/// First sounds, second sounds, and the vowel that any pair of them becomes.
const FUSIONS: [(&str, &str, &str); 8] = [
    ("aA", "aA", "A"),
    ("aA", "iI", "e"),
    ("aA", "uUo", "o"),
    ("aA", "eE", "E"),
    ("aA", "oO", "O"),
    ("iI", "iI", "I"),
    ("uU", "uU", "U"),
    ("f", "f", "F"),
];

/// The first rule changes nothing. Trained weights refer to rules by position: add at the end.
#[rustfmt::skip]
const CHANGES: &[(&str, &str, Right)] = {
    use Right::{Any, Before, Changed};
    &[
        ("", "", Any),
        // Vowels.
        ("i", "y", Before(VOWELS)), ("I", "y", Before(VOWELS)), ("u", "v", Before(VOWELS)),
        ("U", "v", Before(VOWELS)), ("f", "r", Before(VOWELS)),
        ("e", "a", Before(VOWELS)), ("e", "ay", Before(VOWELS)), ("o", "a", Before(VOWELS)),
        ("o", "av", Before(VOWELS)), ("E", "A", Before(VOWELS)), ("E", "Ay", Before(VOWELS)),
        ("O", "A", Before(VOWELS)), ("O", "Av", Before(VOWELS)),
        ("a", "a", Changed(b'f', b"r")), ("A", "a", Changed(b'f', b"r")), ("A", "a", before(b"f")),
        // A lost initial a, with its avagraha and without.
        ("e", "e", Changed(b'a', b"'")), ("o", "o", Changed(b'a', b"'")), ("aH", "o", Changed(b'a', b"'")),
        ("e", "e", Changed(b'a', b"")), ("o", "o", Changed(b'a', b"")), ("aH", "o", Changed(b'a', b"")),
        // Visarga.
        ("aH", "o", Before(VOICED_CONSONANTS)), ("aH", "o", before(b"a")), ("aH", "a", Before(VOWELS)),
        ("aH", "a", Before(CONSONANTS)), ("AH", "A", Before(VOICED)), ("oH", "o", Before(VOICED)),
        ("H", "r", Any), ("H", "s", Any), ("H", "S", before(b"cCS")), ("H", "z", before(b"wWzkKpP")),
        ("aH", "A", before(b"r")), ("iH", "I", before(b"r")), ("uH", "U", before(b"r")), ("H", "", before(b"rs")),
        // Nasals.
        ("m", "M", Any), ("m", "N", before(b"kKgG")), ("m", "Y", before(b"cCjJ")), ("m", "R", before(b"wWqQ")),
        ("m", "n", before(b"tTdDn")),
        ("n", "Y", before(b"jJScC")), ("n", "Y", Changed(b'S', b"C")), ("n", "Yc", Changed(b'S', b"C")),
        ("n", "M", Changed(b'S', b"C")), ("n", "R", before(b"qQ")), ("n", "MS", before(b"cC")),
        ("n", "Mz", before(b"wW")), ("n", "Ms", before(b"tT")), ("n", "Ml", before(b"l")), ("n", "lM", before(b"l")),
        ("n", "l", before(b"l")), ("n", "M", Before(VOWELS)), ("n", "M", Before(CONSONANTS)),
        ("n", "Mr", Before(VOICED)), ("n", "nt", before(b"s")),
        ("n", "nn", Before(VOWELS)), ("N", "NN", Before(VOWELS)), ("R", "RR", Before(VOWELS)),
        // Stops.
        ("k", "g", Any), ("k", "N", before(b"nm")), ("k", "g", Changed(b'h', b"G")), ("k", "k", Changed(b'S', b"C")),
        ("w", "q", Any), ("w", "R", before(b"nmR")), ("w", "q", Changed(b'h', b"Q")),
        ("p", "b", Any), ("p", "m", before(b"nm")), ("p", "b", Changed(b'h', b"B")),
        ("t", "d", Any), ("t", "n", before(b"nm")), ("t", "c", before(b"cCS")), ("t", "j", before(b"jJ")),
        ("t", "w", before(b"wW")), ("t", "q", before(b"qQ")), ("t", "l", before(b"l")),
        ("t", "c", Changed(b'S', b"C")), ("t", "d", Changed(b'h', b"D")),
        // ch is doubled after a vowel.
        ("", "", Changed(b'C', b"cC")),
    ]
};

pub static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let fusions = FUSIONS.iter().flat_map(|&(lefts, rights, fused)| {
        lefts.as_bytes().chunks(1).flat_map(move |left| {
            rights.bytes().map(move |right| Rule {
                left,
                left_written: fused.as_bytes(),
                right: Right::Fused(right),
            })
        })
    });
    let change = |&(left, written, right): &(&'static str, &'static str, Right)| Rule {
        left: left.as_bytes(),
        left_written: written.as_bytes(),
        right,
    };
    let (unchanged, changes) = CHANGES.split_at(1);
    unchanged.iter().map(change).chain(fusions).chain(changes.iter().map(change)).collect()
});

/// Respells a word as it sounds before a pause, which is how the lexicon has it: *punar* as *punaḥ*.
pub fn to_pausa(form: &mut [Sound]) {
    if let [_, .., last] = form {
        *last = match *last {
            b's' | b'r' => b'H',
            b'M' => b'm',
            b'd' => b't',
            b'g' => b'k',
            b'q' => b'w',
            b'b' => b'p',
            other => other,
        };
    }
}
