//! Picks the words of a line from its weighed segments, and keeps the runners-up.

use std::ops::Range;

use crate::decode::viterbi::{Edge, best_path};
use crate::sandhi::shortlist::{Candidate, Segment};
use crate::sandhi::surface::{Joint, State};

/// A segment must be about this likely to be worth having: the best trade of precision for recall.
const BREAK_EVEN: f32 = 0.45;
/// How much a likely analysis counts beside a likely split.
const ANALYSIS_WEIGHT: f32 = 0.25;
const LEAST_OTHER_ANALYSIS: f32 = 0.002;
const LEAST_OTHER_SPLIT: f32 = 0.02;
const MOST_ALTERNATIVES: usize = 5;

/// A word on the best path.
pub(crate) struct Choice<'a> {
    pub candidate: &'a Candidate,
    /// How it meets the next word.
    pub joint: Joint,
    /// The likeliest first.
    pub others: Vec<Other<'a>>,
}

/// Other words for some of the chosen ones.
#[derive(Clone)]
pub(crate) struct Other<'a> {
    pub replaces: Range<usize>,
    pub candidates: Vec<&'a Candidate>,
    pub probability: f32,
}

struct Step<'a> {
    segment: usize,
    candidate: &'a Candidate,
    start: State,
    joint: Joint,
}

/// The words that are right most often, on average, among those that join by sandhi.
pub(crate) fn choose<'a>(segments: &'a [Segment]) -> Vec<Choice<'a>> {
    let mut steps = Vec::new();
    for (segment, candidate) in
        segments.iter().enumerate().flat_map(|(index, s)| s.candidates.iter().map(move |c| (index, c)))
    {
        steps.extend(candidate.links.iter().map(|&(start, joint)| Step { segment, candidate, start, joint }));
    }
    let mut states: Vec<State> = steps.iter().flat_map(|step| [step.start, step.joint.next]).collect();
    states.sort_unstable();
    states.dedup();
    let number = |state: State| states.partition_point(|&known| known < state);
    let path_through = |wanted: Option<usize>| -> Vec<&Step<'a>> {
        let edge = |step: &Step| {
            let gain = segments[step.segment].probability() - BREAK_EVEN
                + ANALYSIS_WEIGHT * (step.candidate.probability - BREAK_EVEN);
            let bonus = if Some(step.segment) == wanted { 10.0 } else { 0.0 };
            Edge { from: number(step.start), to: number(step.joint.next), gain: gain + bonus }
        };
        let edges: Vec<Edge> = steps.iter().map(edge).collect();
        best_path(&edges, states.len().saturating_sub(1)).into_iter().map(|index| &steps[index]).collect()
    };

    let path = path_through(None);
    let other_analyses = |(index, step): (usize, &&Step<'a>)| -> Vec<Other<'a>> {
        let all = &segments[step.segment].candidates;
        let rivals = all.iter().filter(|rival| {
            !std::ptr::eq(*rival, step.candidate) && rival.probability >= LEAST_OTHER_ANALYSIS
        });
        rivals
            .map(move |rival| Other {
                replaces: index..index + 1,
                candidates: vec![rival],
                probability: rival.probability,
            })
            .collect()
    };
    let others = path.iter().enumerate().map(other_analyses);
    let mut choices: Vec<Choice> = path
        .iter()
        .zip(others)
        .map(|(step, others)| Choice { candidate: step.candidate, joint: step.joint, others })
        .collect();

    let mut offered: Vec<usize> = path.iter().map(|step| step.segment).collect();
    let mut rivals: Vec<usize> =
        (0..segments.len()).filter(|&index| segments[index].probability() >= LEAST_OTHER_SPLIT).collect();
    rivals.sort_by(|&a, &b| segments[b].probability().total_cmp(&segments[a].probability()));
    for rival in rivals {
        if offered.contains(&rival) {
            continue;
        }
        let other = path_through(Some(rival));
        let same = |(a, b): &(&&Step, &&Step)| a.segment == b.segment;
        let before = path.iter().zip(&other).take_while(same).count();
        let after = path[before..].iter().rev().zip(other[before..].iter().rev()).take_while(same).count();
        let changed = &other[before..other.len() - after];
        offered.extend(changed.iter().map(|step| step.segment));
        let split = Other {
            replaces: before..path.len() - after,
            candidates: changed.iter().map(|step| step.candidate).collect(),
            probability: changed.iter().map(|step| step.candidate.probability).fold(1.0, f32::min),
        };
        choices[split.replaces.clone()].iter_mut().for_each(|choice| choice.others.push(split.clone()));
    }
    for choice in &mut choices {
        choice.others.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        choice.others.truncate(MOST_ALTERNATIVES);
    }
    choices
}
