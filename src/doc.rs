//! The analysed text. The source is never altered: everything points into it by span.
//!
//! All Sanskrit held here is IAST, whatever the source was written in.

use serde::{Deserialize, Serialize};

use crate::script::Scheme;

/// A half-open range of a text: bytes in Rust, UTF-16 units in JavaScript.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Span {
    /// The offset of its first unit.
    pub start: usize,
    /// The offset after its last unit.
    pub end: usize,
}

impl Span {
    /// From `start` up to, and without, `end`.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

/// A text and all that was found in it.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Doc {
    /// The text, exactly as it was given.
    pub source: String,
    /// The schemes that the Sanskrit is written in, the commonest first.
    pub schemes: Vec<Scheme>,
    /// Its Sanskrit, in order.
    pub lines: Vec<Line>,
    /// What is in the source but is not analysed, in order.
    pub asides: Vec<Aside>,
    /// The words of its lines, in order.
    pub sentences: Vec<Sentence>,
    /// What the reader should be told about how it was read.
    pub notices: Vec<Notice>,
}

/// What a [`Reading`](crate::Reading) has found since its last section. Any of the three may be empty.
///
/// Lines and asides come ahead of the sentences that stand among them. A [`Word::line`] counts the lines of
/// all sections.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Section {
    /// The next of [`Doc::lines`].
    pub lines: Vec<Line>,
    /// The next of [`Doc::asides`].
    pub asides: Vec<Aside>,
    /// The next of [`Doc::sentences`].
    pub sentences: Vec<Sentence>,
}

impl Section {
    /// Adds the section that follows it.
    pub fn append(&mut self, next: Self) {
        self.lines.extend(next.lines);
        self.asides.extend(next.asides);
        self.sentences.extend(next.sentences);
    }
}

/// A stretch of Sanskrit up to a daṇḍa, written or implied: in verse, usually half a stanza.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Line {
    /// From its first letter to its last.
    pub span: Span,
    /// Its letters and single spaces, with sandhi as written.
    pub text: String,
    /// `None` only where the text stops without a mark, or an overlong line was cut.
    pub danda: Option<Danda>,
    /// Where the daṇḍa is written; `None` if it is only implied.
    pub danda_span: Option<Span>,
    /// The id or number of its verse, as the source gives it.
    pub cite: Option<String>,
    /// `None` for prose, and for a line such as *arjuna uvāca* that stands outside the verse.
    pub metre: Option<Metre>,
}

/// The scansion of a line of verse.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Metre {
    /// Such as `śloka`, `triṣṭubh` or `vasantatilakā`. If the line does not scan, the metre around it.
    pub name: String,
    /// Its quarter-verses (pādas), in order: usually two.
    pub quarters: Vec<Quarter>,
    /// Why the line does not scan, which often means a typo; `None` if it scans.
    pub fault: Option<String>,
}

/// A quarter of a verse.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Quarter {
    /// Its kind within the metre, if that has a name: `pathyā`, `na-vipulā`, `indravajrā`.
    pub variety: Option<String>,
    /// Its syllables, in order.
    pub syllables: Vec<Syllable>,
}

/// A vowel and the consonants that go with it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Syllable {
    /// Its letters within [`Line::text`]. It may hold a space; a line's syllables cover its text.
    pub letters: Span,
    /// Whether it is *guru*: long by its vowel, or by what follows.
    pub heavy: bool,
}

/// The bar that ends a line (`|`) or a verse (`||`).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Danda {
    /// `|`
    Single,
    /// `||`
    Double,
}

/// A part of the source that is kept but not analysed. It may lie inside a line.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Aside {
    /// Its place in the source.
    pub span: Span,
    /// Why it is not analysed.
    pub kind: AsideKind,
}

/// What an [`Aside`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum AsideKind {
    /// A verse id or number.
    Citation,
    /// A title, a page number, a note, or another language.
    Foreign,
    /// An editor's punctuation.
    Punctuation,
    /// XML or HTML tags, and the elements that are not text.
    Markup,
}

/// Something that the reader should be told about how the text was read.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Notice {
    /// A sentence in English.
    pub message: String,
}

/// The words of one tree. It may start inside a line, and run over several verses.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Sentence {
    /// From its first letter to its last.
    pub span: Span,
    /// At least one, in the order of the source.
    pub words: Vec<Word>,
}

/// A word without sandhi, with its lemma and grammar.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Analysis {
    /// The word as it stands before a pause: *rāmaḥ* for *rāmo*.
    pub form: String,
    /// The lemma as the Digital Corpus of Sanskrit has it.
    pub lemma: String,
    /// The Universal Dependencies part of speech.
    pub upos: String,
    /// Universal Dependencies features, sorted, such as `Case=Nom|Number=Sing`; empty if none.
    pub feats: String,
}

/// A word or a compound's member.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Word {
    /// Neighbours' spans overlap where sandhi fused their letters (*ca* + *eva* = *caiva*).
    pub span: Span,
    /// The index of its line in [`Doc::lines`].
    pub line: usize,
    /// Its letters within that line's [`Line::text`].
    pub letters: Span,
    /// Its likeliest form, lemma and grammar.
    pub analysis: Analysis,
    /// The lexicon lacks it, so its lemma and grammar are guesses.
    pub unknown: bool,
    /// The probability that its extent and analysis are right.
    pub confidence: f32,
    /// Other readings of its letters, the likeliest first.
    pub alternatives: Vec<Alternative>,
    /// The sandhi undone between it and the next word.
    pub sandhi: Option<Junction>,
    /// The mark that we add after it.
    pub punctuation: Option<Punctuation>,
    /// The probability that a sentence ends after it.
    pub stop_probability: f32,
    /// Its place in the tree; `None` until the sentence is parsed.
    pub attachment: Option<Attachment>,
    /// Other places in the tree, the likeliest first.
    pub other_attachments: Vec<Attachment>,
    /// Its place in the sentence's prose order, from 1; `None` until the sentence is parsed.
    pub anvaya: Option<usize>,
    /// A short English meaning; `None` until glosses are added, or if they lack the lemma.
    pub gloss: Option<String>,
    /// What the lemma and ending of a verb, finite or not, tell beyond its features.
    pub verb: Option<Verb>,
    /// On a compound's last member: the kind of the whole compound, where tree and gender tell it.
    pub compound: Option<Compound>,
    /// With kāraka labels a compound is one word, and these are its members, which have no arcs. Else empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub members: Vec<Word>,
    /// The kind of its XPOS, if it came with a tag of the kāraka treebank; else 0.
    #[serde(skip)]
    pub(crate) treebank_kind: u8,
}

impl Word {
    /// The value of a feature, such as `Nom` for `Case`.
    pub(crate) fn feature(&self, name: &str) -> Option<&str> {
        crate::tag::values(&self.analysis.feats, [name])[0]
    }

    /// Whether it is a member of a compound other than the last.
    pub(crate) fn is_member(&self) -> bool {
        self.feature("Compound").is_some()
    }
}

/// How a verb is built: *prasthāpayati* is *pra* + √*sthā*, causative, parasmaipada.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Verb {
    /// `None` where the lemma is not built on a known root, as a denominative is not.
    pub root: Option<String>,
    /// In order and without sandhi: *sam*, *upa*, *ā*.
    pub preverbs: Vec<String>,
    /// It is known to be a causative.
    pub causative: bool,
    /// `None` for a passive, a form without a voice, or an ending that both voices have.
    pub pada: Option<Pada>,
    /// The tense of a finite indicative, with the past tenses told apart.
    pub tense: Option<Tense>,
}

/// The two sets of personal endings: active (*-ti*) and middle (*-te*).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Pada {
    /// Active.
    Parasmaipada,
    /// Middle.
    Atmanepada,
}

/// The tenses of the indicative.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Tense {
    /// *Laṭ*: *karoti*.
    Present,
    /// *Laṅ*: *akarot*.
    Imperfect,
    /// *Liṭ*: *cakāra*.
    Perfect,
    /// *Liṭ* with an auxiliary: *kārayāmāsa*.
    PeriphrasticPerfect,
    /// *Luṅ*: *akārṣīt*.
    Aorist,
    /// The Vedic perfect with an augment.
    Pluperfect,
    /// *Lṛṭ*: *kariṣyati*.
    Future,
    /// *Luṭ*: *kartā*.
    PeriphrasticFuture,
}

/// The kinds of compound.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Compound {
    /// A list: "A and B".
    Dvandva,
    /// The first member describes the last: "a B that is A".
    Karmadharaya,
    /// The first member stands in a case to the last: "the B of A".
    Tatpurusha,
    /// It describes something outside itself: "whose B is A".
    Bahuvrihi,
    /// An adverb that starts with an indeclinable: *yathā-śakti*.
    Avyayibhava,
}

/// Another way to read a span: one word with other grammar, or another split.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Alternative {
    /// The letters that it covers, which may include a neighbour's.
    pub span: Span,
    /// The words that they would be.
    pub words: Vec<Analysis>,
    /// The probability that this reading is right.
    pub confidence: f32,
}

/// The sounds at the edges of two words, and what is written for them: *a* + *e* gives *ai*.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Junction {
    /// The last sounds of the word before.
    pub left: String,
    /// Empty where the next word's first sound is unchanged.
    pub right: String,
    /// What stands in the text for both.
    pub written: String,
}

/// A mark that we add.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Punctuation {
    /// A pause inside a sentence.
    Comma,
    /// The end of a sentence.
    FullStop,
}

/// An arc of the dependency tree, seen from the dependent.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Attachment {
    /// The index of the head in [`Sentence::words`]; `None` for the root.
    pub head: Option<usize>,
    /// A relation of UD Sanskrit-Vedic, such as `nsubj` or `obl:instr`, or a kāraka one, such as `kartā`.
    pub relation: String,
    /// The probability that the head is right.
    pub confidence: f32,
}
