//! A conditional random field over the lattice: how likely each word is, given its neighbours.
//!
//! Features are hashed into one table. They lean on the lexicon's counts, so that the table has only
//! to learn what counts cannot say: sandhi habits, agreement, and which words keep company.

use super::lattice::{Lattice, NO_LEMMA, Node, Origin};
use super::surface::Style;
use crate::features::suffix;
use crate::hash::{self, mix};
use crate::nn::normalise;
use crate::tag::{self, Tag};

pub const TABLE_SIZE: usize = 1 << 21;
/// The weight of one unit in the stored table.
pub const WEIGHT_STEP: f32 = 1.0 / 16.0;
/// The slot of a feature that does not apply. Its weight is always zero.
pub const ABSENT: u32 = 0;
/// The features only correct a score that starts as this much of a word's log frequency.
const PRIOR_WEIGHT: f32 = 0.6;
/// Of the words that lead to a state, only so many go on, and none this far behind the best.
const BEAM_WIDTH: usize = 8;
const BEAM_MARGIN: f32 = 11.0;
/// Pairs are costly, so they are scored only for words on a path this near the best without them.
const WORD_MARGIN: f32 = 10.0;

#[inline(always)]
fn slot<const N: usize>(template: u64, values: [u64; N]) -> u32 {
    let hash = values.iter().fold(mix(0, template), |hash, &value| mix(hash, value));
    1 + hash::bucket(mix(hash, hash >> 32), TABLE_SIZE - 1) as u32
}

#[inline(always)]
fn slot_if<const N: usize>(applies: bool, template: u64, values: [u64; N]) -> u32 {
    if applies { slot(template, values) } else { ABSENT }
}

/// Whether a word's lemma is frequent enough for weights of its own.
fn is_common(node: &Node, least_level: u8) -> bool {
    node.entry.lemma != NO_LEMMA && node.entry.stem_frequency.all >= least_level
}

/// Case, gender, number and person, or the part of speech where there are none.
#[inline]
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
    let [all, epic, stem_all, stem_epic] =
        [entry.frequency.all, entry.frequency.epic, entry.stem_frequency.all, entry.stem_frequency.epic]
            .map(u64::from);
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
        slot(1, [source, all]),
        slot(2, [source, epic, given]),
        slot(3, [source, all / 3, epic / 3]),
        slot(4, [source, stem_all, compound]),
        slot(5, [source, stem_epic, given]),
        slot(6, [source, length]),
        slot(7, [tag, given]),
        slot(8, [source, entry.ending.into(), entry.gender_seen.into(), if guessed { tag } else { 0 }]),
        slot(9, [source, entry.gender_seen.into(), entry.tag.get(tag::UPOS) as u64, stem_all / 4]),
        slot_if(common, 10, [lemma, entry.tag.get(tag::UPOS) as u64]),
        slot_if(!guessed && all >= 5, 11, [lemma, tag, entry.ending.into()]),
        slot(12, [rule, last, next, loose]),
        slot(13, [rule, last, gap, compound, style as u64]),
        slot(14, [gap, compound, style as u64, source]),
        slot(15, [rule, hash::of_bytes(suffix(form, 2)), inflection(entry.tag)]),
        slot_if(is_common(node, 14), 16, [lemma, rule, gap, compound]),
        slot_if(edges != 0, 17, [edges, tag]),
        slot_if(edges != 0 && is_common(node, 12), 18, [edges, lemma]),
        slot_if(is_common(node, 14), 19, [lemma, after_gap, compound]),
        slot_if(guessed, 20, [hash::of_bytes(&form[..form.len().min(2)])]),
        slot_if(guessed, 21, [hash::of_bytes(suffix(form, 3))]),
        slot(22, [source, length.min(6), after_gap, gap, u64::from(all >= 12)]),
    ]
}

pub fn pair_features(left: &Node, right: &Node) -> [u32; 6] {
    let [left_lemma, right_lemma] = [left, right].map(|node| u64::from(node.entry.lemma));
    let [left_tag, right_tag] = [left, right].map(|node| node.entry.tag);
    let rarity = |node: &Node| {
        if node.origin == Origin::Lexicon { 1 + u64::from(node.entry.frequency.all).div_ceil(6) } else { 0 }
    };
    let compound = u64::from(left_tag.is_compound());
    [
        slot(30, [left_tag.0.into(), right_tag.0.into()]),
        slot(31, [inflection(left_tag), inflection(right_tag)]),
        slot(32, [rarity(left), rarity(right), compound]),
        slot_if(is_common(left, 5) && is_common(right, 5), 33, [left_lemma, right_lemma, compound]),
        slot_if(is_common(left, 14), 34, [left_lemma, compound, inflection(right_tag)]),
        slot_if(is_common(right, 14), 35, [inflection(left_tag), right_lemma]),
    ]
}

/// The probability of each node, and of each pair of neighbours that the beam kept.
pub struct Posterior {
    pub nodes: Vec<f32>,
    #[cfg(feature = "training")]
    pub pairs: Vec<(usize, usize, f32)>,
}

/// Forward-backward over the nodes that are `allowed`. `None` if no path of them spans the line.
pub fn posterior(
    lattice: &Lattice,
    weight: impl Fn(u32) -> f32,
    allowed: impl Fn(usize) -> bool,
) -> Option<Posterior> {
    let nodes = &lattice.nodes;
    let score = |features: &[u32]| features.iter().map(|&slot| weight(slot)).sum::<f32>();
    // For each state, the nodes that lead to it, with the log of the total weight of their paths.
    let mut arrivals: Vec<Vec<(usize, f32)>> = vec![Vec::new(); lattice.states.len()];
    // Each pair holds, at first, the share of the right node's paths that come through the left one.
    let mut pairs: Vec<(usize, usize, f32)> = Vec::new();
    let mut pruned = 0;
    let own = |(index, node): (usize, &Node)| {
        allowed(index).then(|| PRIOR_WEIGHT * node.prior() + score(&word_features(lattice, node)))
    };
    let scores = lattice.promising(nodes.iter().enumerate().map(own).collect(), WORD_MARGIN);
    for (index, node) in nodes.iter().enumerate() {
        let Some(own) = scores[index] else { continue };
        let before = &mut arrivals[node.from];
        if node.from != pruned {
            pruned = node.from;
            before.sort_by(|a, b| b.1.total_cmp(&a.1));
            let kept = before.iter().take(BEAM_WIDTH).take_while(|other| other.1 > before[0].1 - BEAM_MARGIN);
            before.truncate(kept.count().max(1));
        }
        if node.from != 0 && before.is_empty() {
            continue;
        }
        let first = pairs.len();
        pairs.extend(
            before
                .iter()
                .map(|&(left, total)| (left, index, total + score(&pair_features(&nodes[left], node)))),
        );
        let total = if node.from == 0 { 0.0 } else { normalise(&mut pairs[first..], |pair| &mut pair.2) };
        arrivals[node.to].push((index, total + own));
    }
    let last = arrivals.last_mut().filter(|last| !last.is_empty())?;
    normalise(last, |arrival| &mut arrival.1);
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
