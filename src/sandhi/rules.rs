//! The rules of external sandhi, with the irregular ones of the epic and the Veda.
//!
//! A rule only says what may happen. How likely it is, and for which words, is learned.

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

const FUSED_PAIRS: usize = {
    let (mut pairs, mut index) = (0, 0);
    while index < FUSIONS.len() {
        pairs += FUSIONS[index].0.len() * FUSIONS[index].1.len();
        index += 1;
    }
    pairs
};

/// The first of the changes, each pair of vowels that fuse, and the other changes.
pub static RULES: [Rule; FUSED_PAIRS + CHANGES.len()] = {
    let mut rules = [Rule { left: b"", left_written: b"", right: Right::Any }; FUSED_PAIRS + CHANGES.len()];
    let (mut index, mut fusion) = (1, 0);
    while fusion < FUSIONS.len() {
        let (lefts, rights, fused) = FUSIONS[fusion];
        let mut pair = 0;
        while pair < lefts.len() * rights.len() {
            let left = std::slice::from_ref(&lefts.as_bytes()[pair / rights.len()]);
            let right = Right::Fused(rights.as_bytes()[pair % rights.len()]);
            rules[index] = Rule { left, left_written: fused.as_bytes(), right };
            (index, pair) = (index + 1, pair + 1);
        }
        fusion += 1;
    }
    while index < rules.len() {
        let (left, written, right) = CHANGES[index - FUSED_PAIRS];
        rules[index] = Rule { left: left.as_bytes(), left_written: written.as_bytes(), right };
        index += 1;
    }
    rules
};

/// A set of rules, which gives their positions in order.
#[derive(Clone, Copy)]
pub(crate) struct RuleSet(u128);

impl RuleSet {
    /// The rule that changes nothing.
    pub const UNCHANGED: Self = Self(1);
    pub const NONE: Self = Self(0);

    /// The rules worth trying at a letter with these readings: what they write starts with one, or is empty.
    #[inline]
    pub fn starting_with(readings: Sounds) -> Self {
        // The set for a sound is at its distance from `@`, which is where the set for no sound is.
        static SETS: [u128; 64] = {
            let (mut sets, mut index) = ([0; 64], 0);
            while index < RULES.len() {
                let first = if let [first, ..] = RULES[index].left_written { *first } else { b'@' };
                sets[(first - b'@') as usize] |= 1 << index;
                index += 1;
            }
            sets
        };
        Self(readings.iter().fold(SETS[0], |set, sound| set | SETS[usize::from(sound - b'@')]))
    }
}

impl Iterator for RuleSet {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let first = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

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
