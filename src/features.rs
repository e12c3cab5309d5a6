//! What the networks are told about a word.
//!
//! A word is a row of ids. The first picks a shared lemma vector; each of the others picks one row of
//! a network's own table, and those rows are summed. Grammar is decomposed, so that a rare tag such as
//! the genitive dual borrows from genitives and from duals.

use crate::doc::Analysis;
use crate::hash;
use crate::lexicon::Lexicon;
use crate::sound::{self, Sound};
use crate::tag::{self, Tag};

/// The most frequent lemmas have a shared vector...
pub const LEMMA_VECTORS: usize = 24_000;
/// ...and the very most frequent also a row in each network.
pub const OWN_LEMMAS: usize = 3_000;

/// A word with its lemma looked up.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Token {
    pub form: Vec<Sound>,
    pub lemma: Vec<Sound>,
    pub lemma_id: Option<u32>,
    pub tag: Tag,
}

impl Token {
    pub(crate) fn new(analysis: &Analysis, lexicon: &Lexicon) -> Self {
        let lemma = sound::from_iast(&analysis.lemma).unwrap_or_default();
        Self {
            form: sound::from_iast(&analysis.form).unwrap_or_default(),
            lemma_id: lexicon.lemma_id(&lemma),
            lemma,
            tag: Tag::parse(&analysis.upos, &analysis.feats),
        }
    }

    pub(crate) fn analysis(&self) -> Analysis {
        Analysis {
            form: sound::to_iast(&self.form),
            lemma: sound::to_iast(&self.lemma),
            upos: self.tag.upos().into(),
            feats: self.tag.feats(),
        }
    }
}

/// A row of ids, in which each column has its own range of the table.
#[derive(Debug, Clone)]
pub struct Row {
    pub ids: Vec<u16>,
    /// The size of a table that serves rows like this one.
    pub table_size: usize,
}

/// The columns that the parser compares between two words: case, gender and number.
pub const AGREEMENT_COLUMNS: [usize; 3] = [4, 5, 6];

impl Row {
    /// The columns that every network has. `doubt` is 1 less the confidence in the analysis.
    pub fn of_word(token: &Token, doubt: f32) -> Self {
        let among =
            |top: usize| token.lemma_id.map(|id| id as usize).filter(|&id| id < top).map_or(0, |id| id + 1);
        let tag = token.tag.folded();
        let case = if tag.is_compound() { tag::CASE.size() } else { tag.get(tag::CASE) };
        let (gender, number) = (tag.get(tag::GENDER), tag.get(tag::NUMBER));
        let verbal = tag::TENSE.mask() | tag::MOOD.mask() | tag::VERB_FORM.mask() | tag::VOICE.mask();
        let cases = tag::CASE.size() + 1;
        let mut row = Self { ids: Vec::with_capacity(24), table_size: 0 };
        row.ids.push(among(LEMMA_VECTORS) as u16);
        row.push(among(OWN_LEMMAS), OWN_LEMMAS + 1);
        row.push_hashed(suffix(&token.lemma, 3), 512);
        row.push_hashed(&token.lemma[..token.lemma.len().min(3)], 256);
        row.push(case, cases);
        row.push(gender, tag::GENDER.size());
        row.push(number, tag::NUMBER.size());
        row.push(tag.get(tag::UPOS), tag::UPOS.size());
        row.push(tag.get(tag::PERSON), tag::PERSON.size());
        row.push(tag.get(tag::VERB_FORM), tag::VERB_FORM.size());
        row.push_hashed(&(tag.0 & verbal).to_le_bytes(), 128);
        row.push((case * 4 + gender) * 4 + number, cases * 16);
        row.push(tag.get(tag::UPOS) * cases + case, tag::UPOS.size() * cases);
        row.push_scale(doubt, &[0.03, 0.12, 0.3]);
        row
    }

    /// Adds a column of `size` values; a greater value counts as the last.
    #[inline]
    pub(crate) fn push(&mut self, value: usize, size: usize) {
        self.ids.push((self.table_size + value.min(size - 1)) as u16);
        self.table_size += size;
    }

    pub(crate) fn push_hashed(&mut self, bytes: &[u8], size: usize) {
        self.push(hash::bucket(hash::of_bytes(bytes), size), size);
    }

    /// Adds a column that says between which of the rising `steps` a value lies.
    pub(crate) fn push_scale(&mut self, value: f32, steps: &[f32]) {
        self.push(steps.iter().filter(|&&step| step < value).count(), steps.len() + 1);
    }
}

#[inline]
pub(crate) fn suffix(sounds: &[Sound], length: usize) -> &[Sound] {
    &sounds[sounds.len().saturating_sub(length)..]
}
