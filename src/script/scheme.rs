//! The schemes and their names.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A script or a romanisation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scheme {
    Iast,
    #[serde(rename = "iso-15919")]
    Iso15919,
    HarvardKyoto,
    Itrans,
    Slp1,
    Velthuis,
    Wx,
    /// IAST as devotional sites spell it: *kṛiṣhṇa uvācha*.
    Devotional,
    /// Plain English letters: *krishna uvacha*.
    NoDiacritics,
    Devanagari,
    Bengali,
    Gujarati,
    Kannada,
    Malayalam,
    Telugu,
}

impl Scheme {
    /// Every scheme, the romanisations first.
    pub const ALL: &[Self] = &[
        Self::Iast,
        Self::Iso15919,
        Self::HarvardKyoto,
        Self::Itrans,
        Self::Slp1,
        Self::Velthuis,
        Self::Wx,
        Self::Devotional,
        Self::NoDiacritics,
        Self::Devanagari,
        Self::Bengali,
        Self::Gujarati,
        Self::Kannada,
        Self::Malayalam,
        Self::Telugu,
    ];

    /// Its name in flags and JSON, such as `harvard-kyoto`. This is what `Display` writes.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// Its name for people, such as `Harvard-Kyoto`.
    pub fn label(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Iast => ("iast", "IAST"),
            Self::Iso15919 => ("iso-15919", "ISO 15919"),
            Self::HarvardKyoto => ("harvard-kyoto", "Harvard-Kyoto"),
            Self::Itrans => ("itrans", "ITRANS"),
            Self::Slp1 => ("slp1", "SLP1"),
            Self::Velthuis => ("velthuis", "Velthuis"),
            Self::Wx => ("wx", "WX"),
            Self::Devotional => ("devotional", "Devotional spelling"),
            Self::NoDiacritics => ("no-diacritics", "No diacritics"),
            Self::Devanagari => ("devanagari", "Devanagari"),
            Self::Bengali => ("bengali", "Bengali"),
            Self::Gujarati => ("gujarati", "Gujarati"),
            Self::Kannada => ("kannada", "Kannada"),
            Self::Malayalam => ("malayalam", "Malayalam"),
            Self::Telugu => ("telugu", "Telugu"),
        }
    }

    /// Whether it is a romanisation with letters beyond ASCII.
    pub(crate) fn has_diacritics(self) -> bool {
        matches!(self, Self::Iast | Self::Iso15919 | Self::Devotional)
    }

    /// Where an Indian script's Unicode block starts; `None` for a romanisation.
    pub(crate) fn block(self) -> Option<u32> {
        match self {
            Self::Devanagari => Some(0x900),
            Self::Bengali => Some(0x980),
            Self::Gujarati => Some(0xa80),
            Self::Telugu => Some(0xc00),
            Self::Kannada => Some(0xc80),
            Self::Malayalam => Some(0xd00),
            _ => None,
        }
    }

    /// The Indian script that a character belongs to.
    pub(crate) fn of_char(c: char) -> Option<Self> {
        let block = u32::from(c) & !0x7f;
        (block >= 0x900).then(|| Self::ALL.iter().copied().find(|scheme| scheme.block() == Some(block)))?
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A name that is no [`Scheme`]'s. Its message lists those that are.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a known scheme: use one of {known}", known = known_names())]
pub struct UnknownScheme(String);

fn known_names() -> String {
    Scheme::ALL.iter().map(|scheme| scheme.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Scheme {
    type Err = UnknownScheme;

    /// Ignores case and hyphens, and takes `hk`, `iso` and `deva` for short.
    fn from_str(name: &str) -> Result<Self, UnknownScheme> {
        let bare = |name: &str| name.replace(['-', '_', ' '], "").to_ascii_lowercase();
        match bare(name).as_str() {
            "hk" => Ok(Self::HarvardKyoto),
            "iso" => Ok(Self::Iso15919),
            "deva" => Ok(Self::Devanagari),
            wanted => (Self::ALL.iter().copied())
                .find(|scheme| bare(scheme.name()) == wanted)
                .ok_or_else(|| UnknownScheme(name.to_owned())),
        }
    }
}
