//! What the feature templates know about a word, and how they are hashed.

use crate::features::suffix;
use crate::hash::{mix, of_bytes};
use crate::syntax::Node;
use crate::tag::{self, Tag};

/// Views of a word from the finest to the coarsest. The examples are for *rāmeṇa*.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbols {
    pub form: u64,
    pub lemma: u64,
    /// The lemma's last sounds and whether it ends a compound, which stand in for a rare lemma.
    pub shape: u64,
    /// The form's last sounds, which still tell something where the tag is wrong.
    pub ending: u64,
    /// From 0 for an adjective or a participle to 4 for a simple noun in its own gender.
    pub substance: u64,
    /// The kind of tag that the treebank gave it; 0 in any other text.
    pub tagged: u64,
    /// How rare its lemma is and how long its form, in a few steps each.
    pub rarity: u64,
    pub length: u64,
    /// Noun, instrumental singular masculine.
    pub tag: Tag,
    /// Noun, instrumental.
    pub kind: u64,
    /// Instrumental. Words without a case are finite, absolutive, infinitive or indeclinable.
    pub class: u64,
    /// The class; but the lemma of an indeclinable, as *ca* and *iva* have little in common.
    pub role: u64,
}

impl Symbols {
    pub fn new(node @ Node { token, is_compound, .. }: &Node) -> Self {
        let tag = token.tag.folded();
        let masked = |mask: u32| u64::from(tag.0 & mask) + 1;
        let verbal = masked(tag::VERB_FORM.mask() | tag::VOICE.mask()) + u64::from(is_finite(tag));
        let class = if tag.get(tag::CASE) == 0 { verbal } else { masked(tag::CASE.mask()) };
        let lemma = of_bytes(&token.lemma);
        Self {
            form: of_bytes(&token.form),
            lemma,
            shape: mix(of_bytes(suffix(&token.lemma, 2)), (*is_compound).into()),
            ending: of_bytes(suffix(&token.form, 3)),
            substance: match tag.upos() {
                "NOUN" if node.has_other_gender => 1,
                "NOUN" => 4 - u64::from(*is_compound),
                "PRON" => 2,
                _ => 0,
            },
            tagged: node.treebank_kind.into(),
            rarity: token.lemma_id.map_or(0, |id| 1 + u64::from((id / 64 + 1).ilog2())),
            length: [0, 3, 5, 7, 9, 12, 16].partition_point(|&step| step < node.sounds) as u64,
            tag,
            kind: mix(masked(tag::UPOS.mask() | tag::CASE.mask()), verbal),
            class,
            role: if is_indeclinable(tag) { lemma } else { mix(class, is_verb(tag).into()) },
        }
    }

    /// A sentence's words counted from 1, after a blank that stands for the root and for no word.
    pub fn of_sentence(nodes: &[Node]) -> Vec<Self> {
        std::iter::once(Self::default()).chain(nodes.iter().map(Self::new)).collect()
    }

    /// Whether this is its lemma, in the lexicon's letters.
    #[inline]
    pub(super) fn is(&self, lemma: &[u8]) -> bool {
        self.lemma == of_bytes(lemma)
    }

    #[inline]
    pub(super) fn grammar(&self) -> u64 {
        self.tag.0.into()
    }

    /// Whether both have the same case and number, and no different gender.
    #[inline]
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let same = |field| self.tag.get(field) == other.tag.get(field);
        let lacks_gender = self.tag.get(tag::GENDER) == 0 || other.tag.get(tag::GENDER) == 0;
        self.tag.get(tag::CASE) != 0
            && same(tag::CASE)
            && same(tag::NUMBER)
            && (lacks_gender || same(tag::GENDER))
    }

    /// For each of case, gender and number: whether two words share it, differ in it, or do not both have it.
    pub(super) fn agreement(&self, other: &Self) -> u64 {
        [tag::CASE, tag::GENDER, tag::NUMBER].iter().fold(0, |code, &field| {
            let (own, other) = (self.tag.get(field), other.tag.get(field));
            code * 3 + if own == 0 || other == 0 { 0 } else { 1 + u64::from(own == other) }
        })
    }
}

pub(super) fn is_finite(tag: Tag) -> bool {
    tag.get(tag::MOOD) != 0
}

pub(super) fn is_verb(tag: Tag) -> bool {
    is_finite(tag) || tag.get(tag::VERB_FORM) != 0
}

pub(super) fn is_indeclinable(tag: Tag) -> bool {
    tag.get(tag::CASE) == 0 && !is_verb(tag)
}

/// For each word, what is yet to come: verbs, and words that agree with it.
pub(super) fn prospects(words: &[Symbols]) -> Vec<u64> {
    let prospect = |(at, word): (usize, &Symbols)| {
        let later = &words[at + 1..];
        let finite = later.iter().filter(|later| is_finite(later.tag)).take(2).count() as u64;
        let verb = later.iter().any(|later| is_verb(later.tag) && !is_finite(later.tag));
        let mut clause = later.iter().take_while(|later| !is_finite(later.tag));
        let agrees = clause.any(|later| word.agrees_with(later));
        finite * 4 + u64::from(verb) * 2 + u64::from(agrees)
    };
    words.iter().enumerate().map(prospect).collect()
}

/// One feature for each template, in a fixed order: a template is known by its place.
pub(super) struct Features(pub Vec<u32>);

impl Features {
    pub fn new() -> Self {
        Self(Vec::with_capacity(160))
    }

    #[inline]
    pub fn add<const PARTS: usize>(&mut self, parts: [u64; PARTS]) {
        self.0.push(key(self.0.len(), parts));
    }
}

#[inline]
pub(super) fn key<const PARTS: usize>(template: usize, parts: [u64; PARTS]) -> u32 {
    (parts.into_iter().fold(mix(0, template as u64), mix) >> 32) as u32
}
