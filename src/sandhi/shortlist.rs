//! What is left of a lattice once the unlikely words are gone: a few segments, each with a few analyses.

use super::lattice::{Lattice, Origin};
use super::surface::{Joint, State};
use crate::features::Token;
use crate::lexicon::{Frequency, Lexicon};
use crate::sort::sort_by;

const LEAST_SEGMENT: f32 = 0.012;
const LEAST_NODE: f32 = 0.0004;
const MOST_CANDIDATES: usize = 7;

/// One analysis of a segment.
#[derive(Debug, Clone, Default)]
pub struct Candidate {
    pub token: Token,
    pub probability: f32,
    pub origin: Origin,
    pub frequency: Frequency,
    /// The ways in which it joins its neighbours, the likeliest first.
    pub links: Vec<(State, Joint)>,
}

/// A stretch between two cuts that may be a word.
#[derive(Debug, Clone)]
pub struct Segment {
    pub cuts: (usize, usize),
    /// The likeliest first.
    pub candidates: Vec<Candidate>,
}

impl Segment {
    pub fn probability(&self) -> f32 {
        self.candidates.iter().map(|candidate| candidate.probability).sum()
    }
}

/// The segments of a line in the order of their cuts. Some path of their candidates spans the line.
pub fn shortlist(lattice: &Lattice, probabilities: &[f32], lexicon: &Lexicon) -> Vec<Segment> {
    let nodes = &lattice.nodes;
    let mut on_path = vec![false; nodes.len()];
    let mut likeliest: Vec<Option<usize>> = vec![None; lattice.states.len()];
    for (index, node) in nodes.iter().enumerate() {
        if likeliest[node.to].is_none_or(|other| probabilities[index] > probabilities[other]) {
            likeliest[node.to] = Some(index);
        }
    }
    let mut state = lattice.states.len() - 1;
    while let Some(index) = likeliest[state] {
        on_path[index] = true;
        state = nodes[index].from;
    }

    let mut kept: Vec<usize> =
        (0..nodes.len()).filter(|&i| on_path[i] || probabilities[i] >= LEAST_NODE).collect();
    let cuts = |&index: &usize| lattice.cuts(&nodes[index]);
    sort_by(&mut kept, |a, b| cuts(a).cmp(&cuts(b)).then(probabilities[*b].total_cmp(&probabilities[*a])));
    let segment = |group: &[usize]| {
        let mut candidates: Vec<Candidate> = Vec::with_capacity(group.len().min(MOST_CANDIDATES));
        for &index in group {
            let node = &nodes[index];
            let token = lattice.token(node, lexicon);
            let link = (lattice.states[node.from], lattice.surface.joints[node.joint]);
            // Spellings that differ only inside the word count as one analysis.
            let edges = |token: &Token| (token.form.first().copied(), token.form.last().copied());
            let same = |other: &Token| {
                (&other.lemma, other.tag, edges(other)) == (&token.lemma, token.tag, edges(&token))
            };
            if let Some(known) = candidates.iter_mut().find(|known| same(&known.token)) {
                known.probability += probabilities[index];
                known.links.push(link);
            } else if candidates.len() < MOST_CANDIDATES || on_path[index] {
                let (origin, frequency) = (node.origin, node.entry.frequency);
                candidates.push(Candidate {
                    token,
                    probability: probabilities[index],
                    origin,
                    frequency,
                    links: vec![link],
                });
            }
        }
        sort_by(&mut candidates, |a, b| b.probability.total_cmp(&a.probability));
        Segment { cuts: cuts(&group[0]), candidates }
    };
    let likely = |group: &&[usize]| {
        group.iter().any(|&index| on_path[index])
            || group.iter().map(|&index| probabilities[index]).sum::<f32>() >= LEAST_SEGMENT
    };
    kept.chunk_by(|a, b| cuts(a) == cuts(b)).filter(likely).map(segment).collect()
}
