//! Picks the words of a line from its weighed segments, and keeps the runners-up.

use std::ops::Range;

use crate::decode::viterbi::{BestPaths, Edge};
use crate::sandhi::shortlist::{Candidate, Segment};
use crate::sandhi::states::States;
use crate::sandhi::surface::{Joint, State};
use crate::sort::sort_by;

/// A segment must be about this likely to be worth having: the best trade of precision for recall.
const BREAK_EVEN: f32 = 0.45;
/// How much a likely analysis counts beside a likely split.
const ANALYSIS_WEIGHT: f32 = 0.25;
const LEAST_OTHER_ANALYSIS: f32 = 0.002;
const LEAST_OTHER_SPLIT: f32 = 0.02;
const MOST_ALTERNATIVES: usize = 5;
/// Another split is not offered if it strays from the chosen words for more than so many on either side.
const LONGEST_DETOUR: usize = 12;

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
    joint: &'a Joint,
}

/// The words that are right most often, on average, among those that join by sandhi.
pub(crate) fn choose<'a>(segments: &'a [Segment]) -> Vec<Choice<'a>> {
    let probabilities: Vec<f32> = segments.iter().map(Segment::probability).collect();
    let mut steps = Vec::with_capacity(4 * segments.len());
    for (segment, Segment { candidates, .. }) in segments.iter().enumerate() {
        for candidate in candidates {
            steps.extend(candidate.links.iter().map(|(start, joint)| Step {
                segment,
                candidate,
                start: *start,
                joint,
            }));
        }
    }
    let states = States::new(&mut steps.iter().flat_map(|step| [step.start, step.joint.next]));
    let edge = |step: &Step| Edge {
        from: states.number(step.start),
        to: states.number(step.joint.next),
        gain: probabilities[step.segment] - BREAK_EVEN
            + ANALYSIS_WEIGHT * (step.candidate.probability - BREAK_EVEN),
    };
    let edges: Vec<Edge> = steps.iter().map(edge).collect();
    let paths = BestPaths::new(&edges, states.all.len().saturating_sub(1));
    // For each state on the best path, the number of words before it.
    let mut words_before = vec![None; states.all.len()];
    let mut path = Vec::with_capacity(segments.len());
    for index in paths.whole() {
        words_before[edges[index].from] = Some(path.len());
        path.push(&steps[index]);
        words_before[edges[index].to] = Some(path.len());
    }
    // The best path through a segment, from where it leaves the best of all to where it returns.
    let detour = |segment: usize| -> Option<(Range<usize>, Vec<&Step<'a>>)> {
        let own = steps.partition_point(|step| step.segment < segment)
            ..steps.partition_point(|step| step.segment <= segment);
        let gains = own.filter_map(|step| Some((step, paths.gain_through(step)?)));
        let (through, _) = gains.reduce(|best, other| if other.1 > best.1 { other } else { best })?;
        let earlier =
            paths.before(edges[through].from).take_while(|&edge| words_before[edges[edge].to].is_none());
        let later =
            paths.after(edges[through].to).take_while(|&edge| words_before[edges[edge].from].is_none());
        let mut detour: Vec<usize> = earlier.take(LONGEST_DETOUR).collect();
        detour.reverse();
        detour.push(through);
        detour.extend(later.take(LONGEST_DETOUR));
        let replaces =
            words_before[edges[detour[0]].from]?..words_before[edges[detour[detour.len() - 1]].to]?;
        Some((replaces, detour.into_iter().map(|step| &steps[step]).collect()))
    };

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
        .map(|(step, others)| Choice { candidate: step.candidate, joint: *step.joint, others })
        .collect();

    let mut offered = vec![false; segments.len()];
    path.iter().for_each(|step| offered[step.segment] = true);
    let mut rivals: Vec<usize> = (0..segments.len())
        .filter(|&index| !offered[index] && probabilities[index] >= LEAST_OTHER_SPLIT)
        .collect();
    sort_by(&mut rivals, |&a, &b| probabilities[b].total_cmp(&probabilities[a]));
    for rival in rivals {
        if offered[rival] {
            continue;
        }
        let Some((replaces, other)) = detour(rival) else { continue };
        let chosen = &path[replaces.clone()];
        let same = |(a, b): &(&&Step, &&Step)| a.segment == b.segment;
        let before = chosen.iter().zip(&other).take_while(same).count();
        let after = chosen[before..].iter().rev().zip(other[before..].iter().rev()).take_while(same).count();
        let changed = &other[before..other.len() - after];
        changed.iter().for_each(|step| offered[step.segment] = true);
        let split = Other {
            replaces: replaces.start + before..replaces.end - after,
            candidates: changed.iter().map(|step| step.candidate).collect(),
            probability: changed.iter().map(|step| step.candidate.probability).fold(1.0, f32::min),
        };
        choices[split.replaces.clone()].iter_mut().for_each(|choice| choice.others.push(split.clone()));
    }
    for choice in &mut choices {
        sort_by(&mut choice.others, |a, b| b.probability.total_cmp(&a.probability));
        choice.others.truncate(MOST_ALTERNATIVES);
    }
    choices
}

#[cfg(test)]
mod tests {
    use super::*;

    fn segment(start: usize, end: usize, probability: f32) -> Segment {
        let [from, next] = [start, end].map(|at| State { at, initial: None });
        let joint = Joint {
            rule: 0,
            at: end,
            left_end: end,
            right_start: end,
            next,
            next_sound: b'a',
            spaced: false,
        };
        let candidate = Candidate { probability, links: vec![(from, joint)], ..Candidate::default() };
        Segment { cuts: (from.cut(), next.cut()), candidates: vec![candidate] }
    }

    /// The other splits of the first word, in a line whose two splits meet only at its ends.
    fn other_splits(words: usize) -> Vec<(Range<usize>, usize)> {
        let mut segments = vec![segment(0, 1, 0.3)];
        for word in 0..words {
            segments.push(segment(2 * word, 2 * word + 2, 0.7));
            segments.push(segment(2 * word + 1, (2 * word + 3).min(2 * words), 0.3));
        }
        let choices = choose(&segments);
        assert_eq!(choices.len(), words);
        choices[0].others.iter().map(|other| (other.replaces.clone(), other.candidates.len())).collect()
    }

    #[test]
    fn another_split_is_offered_only_if_it_is_short() {
        assert_eq!(other_splits(3), [(0..3, 4)]);
        assert_eq!(other_splits(3 * LONGEST_DETOUR), []);
    }
}
