//! Ties chosen words to their letters in the source.

use super::choice::{Choice, Other};
use crate::doc::{Alternative, Junction, Span, Word};
use crate::sandhi::lattice::Origin;
use crate::sandhi::rules::{RULES, Right};
use crate::sandhi::surface::Joint;
use crate::sound::{self, SPACE};
use crate::stream::Letter;

fn junction(joint: &Joint, letters: &[Letter]) -> Option<Junction> {
    let rule = &RULES[joint.rule];
    let end = match rule.right {
        Right::Any | Right::Before(_) | Right::Fused(_) => joint.left_end,
        Right::Changed(..) => joint.next.at,
    };
    let written = letters[joint.at..end].iter().map(|letter| letter.sound).filter(|&sound| sound != SPACE);
    (joint.rule != 0).then(|| Junction {
        left: sound::to_iast(rule.left),
        right: sound::to_iast(joint.next.initial.as_slice()),
        written: written.map(sound::iast).collect(),
    })
}

/// Fills in what was chosen for a word. `span` gives the extent of a run of the line's words.
pub(crate) fn fill(word: &mut Word, choice: &Choice, span: impl Fn(&Other) -> Span) {
    let alternative = |other: &Other| Alternative {
        span: span(other),
        words: other.candidates.iter().map(|candidate| candidate.token.analysis()).collect(),
        confidence: other.probability,
    };
    word.analysis = choice.candidate.token.analysis();
    word.unknown = matches!(choice.candidate.origin, Origin::Guess(_));
    word.confidence = choice.candidate.probability;
    word.alternatives = choice.others.iter().map(alternative).collect();
}

/// The words of the line of this index.
pub(crate) fn place(choices: &[Choice], letters: &[Letter], line: usize) -> Vec<Word> {
    let mut offsets = Vec::with_capacity(letters.len() + 1);
    offsets.push(0);
    offsets.extend(letters.iter().scan(0, |end, letter| {
        *end += sound::iast(letter.sound).len();
        Some(*end)
    }));
    let end = |index: usize| choices[index].joint.left_end;
    // A word is at least one letter long, even the a that an unwritten avagraha stands for.
    let start = |index: usize| {
        index.checked_sub(1).map_or(0, |before| choices[before].joint.right_start).min(end(index) - 1)
    };
    let span = |first: usize, last: usize| {
        Span::new(letters[start(first)].span.start, letters[end(last) - 1].span.end)
    };
    let word = |(index, choice): (usize, &Choice)| {
        let mut word = Word {
            span: span(index, index),
            line,
            letters: Span::new(offsets[start(index)], offsets[end(index)]),
            sandhi: junction(&choice.joint, letters),
            ..Word::default()
        };
        fill(&mut word, choice, |other| span(other.replaces.start, other.replaces.end - 1));
        word
    };
    choices.iter().enumerate().map(word).collect()
}
