//! A conditional random field over the lattice: how likely each word is, given its neighbours.
//!
//! Features are hashed into one table. They lean on the lexicon's counts, so that the table has only
//! to learn what counts cannot say: sandhi habits, agreement, and which words keep company.

use super::lattice::{Lattice, NO_LEMMA, Node, Origin};
use super::surface::Style;
use crate::decode::viterbi::{Bounds, Edge};
use crate::features::suffix;
use crate::hash::{self, mix};
use crate::nn::normalise;
use crate::tag::{self, Tag};

pub const TABLE_SIZE: usize = 1 << 21;
/// The slot of a feature that does not apply. Its weight is always zero.
pub const ABSENT: u32 = 0;
/// The features only correct a score that starts as this much of a word's log frequency.
const PRIOR_WEIGHT: f32 = 0.6;
/// Of the words that lead to a state, only so many go on, and none this far behind the best.
const BEAM_WIDTH: usize = 8;
const BEAM_MARGIN: f32 = 11.0;
/// Pairs are costly, so they are scored only for words on a path this near the best without them.
const WORD_MARGIN: f32 = 10.0;
const BATCH: usize = 128;

/// The hash of a template's number and some values. A macro, so that it is unrolled in any build.
macro_rules! hashed {
    ($template:literal $(, $value:expr)*) => {{
        let hash = const { mix(0, $template) };
        $(let hash = mix(hash, $value);)*
        hash
    }};
}

/// The slot of a feature, if it applies.
macro_rules! slot {
    (if $applies:expr => $($feature:tt)*) => {
        if $applies { slot!($($feature)*) } else { ABSENT }
    };
    ($($feature:tt)*) => {
        slot(hashed!($($feature)*))
    };
}

#[inline(always)]
fn slot(hash: u64) -> u32 {
    1 + hash::bucket(mix(hash, hash >> 32), TABLE_SIZE - 1) as u32
}

/// Whether a word's lemma is frequent enough for weights of its own.
#[inline(always)]
fn is_common(node: &Node, least_level: u8) -> bool {
    node.entry.lemma != NO_LEMMA && node.entry.stem_frequency.all >= least_level
}

/// Case, gender, number and person, or the part of speech where there are none.
#[inline(always)]
fn inflection(tag: Tag) -> u64 {
    let inflection = tag.0
        & const {
            tag::CASE.mask()
                | tag::COMPOUND.mask()
                | tag::GENDER.mask()
                | tag::NUMBER.mask()
                | tag::PERSON.mask()
        };
    u64::from(if inflection == 0 { tag.0 } else { inflection })
}

#[inline]
pub fn word_features(lattice: &Lattice, node: &Node) -> [u32; 22] {
    let (entry, joint, form) = (&node.entry, &lattice.surface.joints[node.joint], lattice.form(node));
    let guessed = node.origin != Origin::Lexicon;
    let source = if guessed { 0 } else { 1 + u64::from(entry.frequency.all > 0) };
    let style = lattice.surface.style;
    let given = u64::from(style == Style::Given);
    let loose = match style {
        Style::Spaced | Style::Closed | Style::Solid => 0,
        other => other as u64,
    };
    let (all, epic) = (u64::from(entry.frequency.all), u64::from(entry.frequency.epic));
    let (stem_all, stem_epic) = (u64::from(entry.stem_frequency.all), u64::from(entry.stem_frequency.epic));
    let (lemma, tag, rule) = (u64::from(entry.lemma), u64::from(entry.tag.0), joint.rule as u64);
    let (last, next) = (hash::of_bytes(suffix(form, 1)), u64::from(joint.next_sound));
    let (compound, length) = (u64::from(entry.tag.is_compound()), form.len().min(20) as u64);
    let ends_line = node.to + 1 == lattice.states.len();
    let gap = if ends_line { 2 } else { u64::from(joint.spaced) };
    let start = lattice.states[node.from];
    let after_gap = u64::from(start.at == 0 || lattice.surface.is_gap(start.at - 1));
    let edges = u64::from(node.from == 0) + 2 * u64::from(ends_line);
    let common = is_common(node, 5);
    [
        slot!(1, source, all),
        slot!(2, source, epic, given),
        slot!(3, source, all / 3, epic / 3),
        slot!(4, source, stem_all, compound),
        slot!(5, source, stem_epic, given),
        slot!(6, source, length),
        slot!(7, tag, given),
        slot!(8, source, entry.ending.into(), entry.gender_seen.into(), if guessed { tag } else { 0 }),
        slot!(9, source, entry.gender_seen.into(), entry.tag.get(tag::UPOS) as u64, stem_all / 4),
        slot!(if common => 10, lemma, entry.tag.get(tag::UPOS) as u64),
        slot!(if !guessed && all >= 5 => 11, lemma, tag, entry.ending.into()),
        slot!(12, rule, last, next, loose),
        slot!(13, rule, last, gap, compound, style as u64),
        slot!(14, gap, compound, style as u64, source),
        slot!(15, rule, hash::of_bytes(suffix(form, 2)), inflection(entry.tag)),
        slot!(if is_common(node, 14) => 16, lemma, rule, gap, compound),
        slot!(if edges != 0 => 17, edges, tag),
        slot!(if edges != 0 && is_common(node, 12) => 18, edges, lemma),
        slot!(if is_common(node, 14) => 19, lemma, after_gap, compound),
        slot!(if guessed => 20, hash::of_bytes(&form[..form.len().min(2)])),
        slot!(if guessed => 21, hash::of_bytes(suffix(form, 3))),
        slot!(22, source, length.min(6), after_gap, gap, u64::from(all >= 12)),
    ]
}

/// What the features of a pair ask of either word.
#[derive(Clone, Copy)]
pub struct Neighbour {
    lemma: u64,
    tag: u64,
    inflection: u64,
    rarity: u64,
    compound: u64,
    is_common: bool,
    is_very_common: bool,
}

impl Neighbour {
    #[inline]
    pub fn new(node: &Node) -> Self {
        let entry = &node.entry;
        Self {
            lemma: entry.lemma.into(),
            tag: entry.tag.0.into(),
            inflection: inflection(entry.tag),
            rarity: if node.origin == Origin::Lexicon {
                1 + u64::from(entry.frequency.all).div_ceil(6)
            } else {
                0
            },
            compound: entry.tag.is_compound().into(),
            is_common: is_common(node, 5),
            is_very_common: is_common(node, 14),
        }
    }
}

#[inline(always)]
pub fn pair_features(left: &Neighbour, right: &Neighbour) -> [u32; 6] {
    [
        slot!(30, left.tag, right.tag),
        slot!(31, left.inflection, right.inflection),
        slot!(32, left.rarity, right.rarity, left.compound),
        slot!(if left.is_common && right.is_common => 33, left.lemma, right.lemma, left.compound),
        slot!(if left.is_very_common => 34, left.lemma, left.compound, right.inflection),
        slot!(if right.is_very_common => 35, left.inflection, right.lemma),
    ]
}

/// The probability of each node, and of each pair of neighbours that the beam kept.
pub struct Posterior {
    pub nodes: Vec<f32>,
    #[cfg(feature = "training")]
    pub pairs: Vec<(usize, usize, f32)>,
}

/// The words that lead to a state, the best first, with the log of the total weight of their paths.
#[derive(Clone, Copy, Default)]
struct Beam {
    words: [(u32, f32); BEAM_WIDTH],
    length: usize,
}

impl Beam {
    #[inline]
    fn add(&mut self, node: usize, total: f32) {
        let mut place = self.length;
        while place > 0 && self.words[place - 1].1 < total {
            if place < BEAM_WIDTH {
                self.words[place] = self.words[place - 1];
            }
            place -= 1;
        }
        if place < BEAM_WIDTH {
            self.words[place] = (node as u32, total);
            self.length = BEAM_WIDTH.min(self.length + 1);
        }
    }

    fn kept(&self) -> impl Iterator<Item = (usize, f32)> {
        let near = self.words[..self.length].iter().take_while(|word| word.1 > self.words[0].1 - BEAM_MARGIN);
        near.map(|&(node, total)| (node as usize, total))
    }
}

/// Forward-backward over the nodes that are `allowed`. `None` if no path of them spans the line.
/// `score` adds up the weights in some slots.
pub fn posterior(
    lattice: &Lattice,
    score: impl Fn(&[u32]) -> f32,
    allowed: impl Fn(usize) -> bool,
) -> Option<Posterior> {
    let (nodes, end) = (&lattice.nodes, lattice.states.len() - 1);
    let mut words = Vec::with_capacity(nodes.len());
    // Slots are found for a batch of words before any is read, so that the reads wait for memory together.
    let mut slots = Vec::with_capacity(BATCH);
    for batch in nodes.chunks(BATCH) {
        slots.clear();
        slots.extend(batch.iter().map(|node| word_features(lattice, node)));
        for (node, slots) in batch.iter().zip(&slots) {
            let gain = PRIOR_WEIGHT * node.prior() + score(slots);
            let gain = if allowed(words.len()) { gain } else { f32::NEG_INFINITY };
            words.push(Edge { from: node.from, to: node.to, gain });
        }
    }
    let bounds = Bounds::new(&words, end + 1, WORD_MARGIN);

    let mut beams = vec![Beam::default(); end];
    let mut last: Vec<(usize, f32)> = Vec::with_capacity(4 * BEAM_WIDTH);
    // The beam of the state in hand.
    let (mut state, mut before) = (0, Vec::with_capacity(BEAM_WIDTH));
    // Each pair holds, at first, the share of the right node's paths that come through the left one.
    let mut pairs: Vec<(usize, usize, f32)> = Vec::with_capacity(2 * nodes.len());
    for (index, word) in words.iter().enumerate().filter(|(_, word)| bounds.admit(word)) {
        if word.from != state {
            state = word.from;
            before.clear();
            before
                .extend(beams[state].kept().map(|(left, total)| (left, total, Neighbour::new(&nodes[left]))));
        }
        if state != 0 && before.is_empty() {
            continue;
        }
        let (first, right) = (pairs.len(), Neighbour::new(&nodes[index]));
        let mut slots = [[ABSENT; 6]; BEAM_WIDTH];
        for (slots, (_, _, left)) in slots.iter_mut().zip(&before) {
            *slots = pair_features(left, &right);
        }
        for (slots, (left, total, _)) in slots.iter().zip(&before) {
            pairs.push((*left, index, total + score(slots)));
        }
        let total = if state == 0 { 0.0 } else { normalise(&mut pairs[first..], |pair| &mut pair.2) };
        match beams.get_mut(word.to) {
            Some(beam) => beam.add(index, total + word.gain),
            None => last.push((index, total + word.gain)),
        }
    }
    if last.is_empty() {
        return None;
    }
    normalise(&mut last, |arrival| &mut arrival.1);
    let mut probabilities = vec![0.0; nodes.len()];
    last.iter().for_each(|&(index, share)| probabilities[index] = share);
    for (left, right, share) in pairs.iter_mut().rev() {
        *share *= probabilities[*right];
        probabilities[*left] += *share;
    }
    Some(Posterior {
        nodes: probabilities,
        #[cfg(feature = "training")]
        pairs,
    })
}
