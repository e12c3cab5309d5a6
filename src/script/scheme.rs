//! The schemes and their names.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// A script or a romanisation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scheme {
    /// *kṛṣṇa uvāca*
    Iast,
    /// *kr̥ṣṇa uvāca*
    #[serde(rename = "iso-15919")]
    Iso15919,
    /// `kRSNa uvAca`
    HarvardKyoto,
    /// `kRRiShNa uvAcha`
    Itrans,
    /// `kfzRa uvAca`
    Slp1,
    /// `k.r.s.na uvaaca`
    Velthuis,
    /// `kqRNa uvAca`
    Wx,
    /// IAST as devotional sites spell it: *kṛiṣhṇa uvācha*.
    Devotional,
    /// Plain English letters: *krishna uvacha*.
    NoDiacritics,
    /// कृष्ण
    Devanagari,
    /// কৃষ্ণ
    Bengali,
    /// કૃષ્ણ
    Gujarati,
    /// ಕೃಷ್ಣ
    Kannada,
    /// കൃഷ്ണ
    Malayalam,
    /// కృష్ణ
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
        match self {
            Self::Iast => "iast",
            Self::Iso15919 => "iso-15919",
            Self::HarvardKyoto => "harvard-kyoto",
            Self::Itrans => "itrans",
            Self::Slp1 => "slp1",
            Self::Velthuis => "velthuis",
            Self::Wx => "wx",
            Self::Devotional => "devotional",
            Self::NoDiacritics => "no-diacritics",
            Self::Devanagari => "devanagari",
            Self::Bengali => "bengali",
            Self::Gujarati => "gujarati",
            Self::Kannada => "kannada",
            Self::Malayalam => "malayalam",
            Self::Telugu => "telugu",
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

impl FromStr for Scheme {
    type Err = Error;

    /// Ignores case and hyphens, and takes `hk`, `iso` and `deva` for short.
    fn from_str(name: &str) -> Result<Self, Error> {
        let bare = |name: &str| name.replace(['-', '_', ' '], "").to_ascii_lowercase();
        let unknown = || {
            let known: Vec<&str> = Self::ALL.iter().map(|scheme| scheme.name()).collect();
            Error::Options(format!("there is no scheme {name:?}: choose one of {}", known.join(", ")))
        };
        match bare(name).as_str() {
            "hk" => Ok(Self::HarvardKyoto),
            "iso" => Ok(Self::Iso15919),
            "deva" => Ok(Self::Devanagari),
            wanted => {
                (Self::ALL.iter().copied()).find(|scheme| bare(scheme.name()) == wanted).ok_or_else(unknown)
            }
        }
    }
}
