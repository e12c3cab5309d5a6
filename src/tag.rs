//! A word's part of speech and grammar, packed into one integer.
//!
//! *rāmeṇa* is `NOUN` with `Case=Ins|Gender=Masc|Number=Sing`. A compound's inner member has no
//! case, and is `Compound=Yes`.

use serde::{Deserialize, Serialize};

/// One category of grammar. Value 0 means that a word lacks it.
#[derive(Clone, Copy)]
pub struct Field {
    name: &'static str,
    shift: u32,
    mask: u32,
    values: &'static [&'static str],
}

impl Field {
    const fn new(name: &'static str, shift: u32, values: &'static [&'static str]) -> Self {
        Self { name, shift, mask: ((values.len() + 1).next_power_of_two() as u32 - 1) << shift, values }
    }

    /// The number of values, "none" included.
    #[inline]
    pub const fn size(self) -> usize {
        self.values.len() + 1
    }

    #[inline(always)]
    pub const fn mask(self) -> u32 {
        self.mask
    }
}

const PARTS_OF_SPEECH: &[&str] =
    &["NOUN", "VERB", "ADJ", "PRON", "PART", "ADV", "CCONJ", "NUM", "SCONJ", "ADP", "INTJ"];
pub const UPOS: Field = Field::new("", 0, PARTS_OF_SPEECH);
pub const CASE: Field = Field::new("Case", 4, &["Nom", "Acc", "Ins", "Dat", "Abl", "Gen", "Loc", "Voc"]);
pub const COMPOUND: Field = Field::new("Compound", 8, &["Yes"]);
pub const GENDER: Field = Field::new("Gender", 9, &["Masc", "Fem", "Neut"]);
pub const NUMBER: Field = Field::new("Number", 11, &["Sing", "Dual", "Plur"]);
pub const PERSON: Field = Field::new("Person", 13, &["1", "2", "3"]);
pub const TENSE: Field = Field::new("Tense", 15, &["Pres", "Past", "Impf", "Fut", "Pqp"]);
pub const MOOD: Field = Field::new("Mood", 18, &["Ind", "Opt", "Imp", "Jus", "Sub", "Prec", "Cond"]);
pub const VERB_FORM: Field = Field::new("VerbForm", 21, &["Part", "Conv", "Gdv", "Inf"]);
pub const VOICE: Field = Field::new("Voice", 24, &["Pass"]);
pub const FORMATION: Field =
    Field::new("Formation", 25, &["root", "peri", "them", "s", "is", "red", "sa", "sis"]);

/// In the alphabetical order that UD demands.
const FEATURES: [Field; 10] =
    [CASE, COMPOUND, FORMATION, GENDER, MOOD, NUMBER, PERSON, TENSE, VERB_FORM, VOICE];

/// Enough for a noun's features, or a finite verb's.
const USUAL_FEATS_BYTES: usize = 40;

/// The names and values in `Case=Nom|Number=Sing`. Features are too short for `str::split` to pay.
fn pairs(feats: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = feats;
    std::iter::from_fn(move || {
        while !rest.is_empty() {
            let (pair, later) =
                rest.split_at(rest.bytes().position(|byte| byte == b'|').unwrap_or(rest.len()));
            rest = later.get(1..).unwrap_or_default();
            if let Some(at) = pair.bytes().position(|byte| byte == b'=') {
                return Some((&pair[..at], &pair[at + 1..]));
            }
        }
        None
    })
}

/// The value that some features give to each of the `names`.
pub(crate) fn values<'a, const N: usize>(feats: &'a str, names: [&str; N]) -> [Option<&'a str>; N] {
    let mut values = [None; N];
    for (name, value) in pairs(feats) {
        if let Some(index) = names.iter().position(|&wanted| wanted == name) {
            values[index].get_or_insert(value);
        }
    }
    values
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tag(pub u32);

impl Tag {
    /// Reads the conventions of both the DCS and UD. What neither knows is left out.
    pub fn parse(upos: &str, feats: &str) -> Self {
        let upos = match upos {
            "CONJ" => "CCONJ",
            "AUX" => "VERB",
            "DET" => "PRON",
            "PROPN" => "NOUN",
            other => other,
        };
        let mut tag = Self::default().with(UPOS, upos);
        for feature in pairs(feats) {
            let (name, value) = match feature {
                ("Case", "Cpd") => ("Compound", "Yes"),
                ("Tense", "Plp") => ("Tense", "Pqp"),
                ("Mood", "Pot") => ("Mood", "Cond"),
                other => other,
            };
            if let Some(&field) = FEATURES.iter().find(|field| field.name == name) {
                tag = tag.with(field, value);
            }
        }
        if tag.is_compound() {
            tag.0 &= !(CASE.mask() | GENDER.mask() | NUMBER.mask());
        }
        if tag.value(VERB_FORM) == "Part" && tag.get(TENSE) == 0 {
            tag = tag.with(TENSE, "Past");
        }
        tag
    }

    /// Sets a field; an unknown value clears it.
    pub fn with(self, field: Field, value: &str) -> Self {
        let number = field.values.iter().position(|&known| known == value).map_or(0, |index| index + 1);
        Self(self.0 & !field.mask() | (number as u32) << field.shift)
    }

    /// A field's value as a number below [`Field::size`].
    #[inline(always)]
    pub fn get(self, field: Field) -> usize {
        let number = ((self.0 & field.mask()) >> field.shift) as usize;
        if number < field.size() { number } else { 0 }
    }

    /// A field's value by name; empty if the word lacks it.
    #[inline]
    pub fn value(self, field: Field) -> &'static str {
        self.get(field).checked_sub(1).map_or("", |index| field.values[index])
    }

    #[inline]
    pub fn is_compound(self) -> bool {
        self.get(COMPOUND) != 0
    }

    pub fn upos(self) -> &'static str {
        if self.get(UPOS) == 0 { "X" } else { self.value(UPOS) }
    }

    pub fn feats(self) -> String {
        let mut feats = String::new();
        for &field in FEATURES.iter().filter(|&&field| self.get(field) != 0) {
            if feats.is_empty() {
                feats.reserve(USUAL_FEATS_BYTES);
            } else {
                feats.push('|');
            }
            feats.extend([field.name, "=", self.value(field)]);
        }
        feats
    }

    /// As the treebank has it, with one past tense for imperfect, perfect and aorist.
    #[inline]
    pub fn folded(self) -> Self {
        let tag = Self(self.0 & !FORMATION.mask());
        if tag.value(TENSE) == "Impf" { tag.with(TENSE, "Past") } else { tag }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn corpus_conventions_become_ud() {
        assert_eq!(Tag::parse("NOUN", "Case=Cpd|Gender=Masc").feats(), "Compound=Yes");
        assert_eq!(Tag::parse("CONJ", "").upos(), "CCONJ");
        let participle = Tag::parse("VERB", "VerbForm=Part|Number=Sing|Case=Voc|Gender=Neut");
        assert_eq!(participle.feats(), "Case=Voc|Gender=Neut|Number=Sing|Tense=Past|VerbForm=Part");
    }

    #[test]
    fn past_tenses_fold_together() {
        let [imperfect, aorist] =
            ["Tense=Impf", "Tense=Past|Formation=sis"].map(|feats| Tag::parse("VERB", feats));
        assert_eq!(aorist.feats(), "Formation=sis|Tense=Past");
        assert_eq!(imperfect.folded(), aorist.folded());
    }

    #[test]
    fn fields_do_not_overlap() {
        let masks = FEATURES.iter().chain([&UPOS]).map(|field| field.mask());
        assert_eq!(
            masks.clone().fold(0, |all, mask| all | mask).count_ones(),
            masks.map(u32::count_ones).sum::<u32>()
        );
    }
}
