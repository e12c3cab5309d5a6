//! The sounds of Sanskrit. Inside the engine each is one byte, its letter in the SLP1 scheme:
//! *kṛṣṇaḥ* is `kfzRaH`.

/// A sound in SLP1, or [`SPACE`], or [`AVAGRAHA`].
pub type Sound = u8;

pub const SPACE: Sound = b' ';
/// The sign for an initial *a* that sandhi dropped: *te 'pi*.
pub const AVAGRAHA: Sound = b'\'';

#[rustfmt::skip]
const IAST: [(Sound, &str); 50] = [
    (b'E', "ai"), (b'O', "au"), (b'K', "kh"), (b'G', "gh"), (b'C', "ch"), (b'J', "jh"), (b'W', "ṭh"),
    (b'Q', "ḍh"), (b'T', "th"), (b'D', "dh"), (b'P', "ph"), (b'B', "bh"),
    (b'a', "a"), (b'A', "ā"), (b'i', "i"), (b'I', "ī"), (b'u', "u"), (b'U', "ū"), (b'f', "ṛ"), (b'F', "ṝ"),
    (b'x', "ḷ"), (b'X', "ḹ"), (b'e', "e"), (b'o', "o"), (b'M', "ṃ"), (b'H', "ḥ"),
    (b'k', "k"), (b'g', "g"), (b'N', "ṅ"), (b'c', "c"), (b'j', "j"), (b'Y', "ñ"), (b'w', "ṭ"), (b'q', "ḍ"),
    (b'R', "ṇ"), (b't', "t"), (b'd', "d"), (b'n', "n"), (b'p', "p"), (b'b', "b"), (b'm', "m"),
    (b'y', "y"), (b'r', "r"), (b'l', "l"), (b'v', "v"), (b'S', "ś"), (b'z', "ṣ"), (b's', "s"), (b'h', "h"),
    (AVAGRAHA, "'"),
];

/// A set of sounds. It cannot hold a space or an avagraha.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Sounds(u64);

impl Sounds {
    pub const NONE: Self = Self(0);

    #[inline]
    pub const fn of(sounds: &[u8]) -> Self {
        let (mut bits, mut i) = (0, 0);
        while i < sounds.len() {
            bits |= Self::bit(sounds[i]);
            i += 1;
        }
        Self(bits)
    }

    #[inline]
    const fn bit(sound: Sound) -> u64 {
        if sound.is_ascii_alphabetic() { 1 << (sound - b'A') } else { 0 }
    }

    #[inline]
    pub const fn contains(self, sound: Sound) -> bool {
        self.0 & Self::bit(sound) != 0
    }

    #[inline]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Sound> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| b'A' + bits.trailing_zeros() as u8)?;
            bits &= bits - 1;
            Some(lowest)
        })
    }
}

pub const VOWELS: Sounds = Sounds::of(b"aAiIuUfFxXeEoO");
pub const CONSONANTS: Sounds = Sounds::of(b"kKgGNcCjJYwWqQRtTdDnpPbBmyrlvSzsh");

/// The nasal made in the same place as a stop: *ṅ* for *k*.
pub fn class_nasal(stop: Sound) -> Option<Sound> {
    match stop {
        b'k' | b'K' | b'g' | b'G' => Some(b'N'),
        b'c' | b'C' | b'j' | b'J' => Some(b'Y'),
        b'w' | b'W' | b'q' | b'Q' => Some(b'R'),
        b't' | b'T' | b'd' | b'D' => Some(b'n'),
        b'p' | b'P' | b'b' | b'B' => Some(b'm'),
        _ => None,
    }
}

/// One sound in IAST; anything that is not a sound is a space.
#[inline]
pub fn iast(sound: Sound) -> &'static str {
    static BY_SOUND: [&str; 128] = {
        let (mut spellings, mut index) = ([" "; 128], 0);
        while index < IAST.len() {
            spellings[IAST[index].0 as usize] = IAST[index].1;
            index += 1;
        }
        spellings
    };
    BY_SOUND.get(usize::from(sound)).unwrap_or(&" ")
}

pub fn to_iast(sounds: &[Sound]) -> String {
    let mut text = String::with_capacity(sounds.iter().map(|&sound| iast(sound).len()).sum());
    sounds.iter().for_each(|&sound| text.push_str(iast(sound)));
    text
}

/// The sound of an IAST letter by itself.
#[inline]
fn of_letter(letter: char) -> Option<Sound> {
    Some(match letter {
        'ā' => b'A',
        'ī' => b'I',
        'ū' => b'U',
        'ṛ' => b'f',
        'ṝ' => b'F',
        'ḷ' => b'x',
        'ḹ' => b'X',
        'ṃ' => b'M',
        'ḥ' => b'H',
        'ṅ' => b'N',
        'ñ' => b'Y',
        'ṭ' => b'w',
        'ḍ' => b'q',
        'ṇ' => b'R',
        'ś' => b'S',
        'ṣ' => b'z',
        'f' | 'q' | 'w' | 'x' | 'z' => return None,
        'a'..='z' | ' ' | '\'' => letter as Sound,
        _ => return None,
    })
}

/// Reads clean, lower-case, composed IAST, as the corpus and a [`Doc`](crate::Doc) have it.
/// `None` if there is anything else in it.
pub fn from_iast(text: &str) -> Option<Vec<Sound>> {
    let mut sounds: Vec<Sound> = Vec::with_capacity(text.len());
    for letter in text.chars() {
        match (sounds.last_mut(), letter) {
            (Some(vowel @ b'a'), 'i') => *vowel = b'E',
            (Some(vowel @ b'a'), 'u') => *vowel = b'O',
            (Some(stop), 'h') if const { Sounds::of(b"kgcjwqtdpb") }.contains(*stop) => {
                stop.make_ascii_uppercase()
            }
            _ => sounds.push(of_letter(letter)?),
        }
    }
    Some(sounds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn iast_round_trips() {
        let sounds = from_iast("kṛṣṇo 'tha bhaikṣam").unwrap();
        assert_eq!(sounds, b"kfzRo 'Ta BEkzam");
        assert_eq!(to_iast(&sounds), "kṛṣṇo 'tha bhaikṣam");
        assert_eq!(["Kṛṣṇa", "fa"].map(from_iast), [None, None]);
        assert!(IAST.iter().all(|&(sound, letters)| from_iast(letters) == Some(vec![sound])));
    }

    #[test]
    fn a_set_lists_its_sounds() {
        assert_eq!(Sounds::of(b"za' A").iter().collect::<Vec<_>>(), b"Aaz");
    }
}
