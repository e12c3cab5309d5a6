//! Scores dependency trees, with the breakdowns of Krishna and others (2020).

use super::align::Pair;
use super::annotation::{Head, Word, sentences};
use super::report::{Breakdown, Report, Share};

pub const BREAKDOWNS: [&Breakdown; 4] = [&BY_LENGTH, &BY_ARC_LENGTH, &BY_NON_PROJECTIVITY, &BY_DEPTH];

// The last group of each measure holds all greater values too.
const LONGEST_ARC: usize = 10;
const HIGHEST_DEGREE: usize = 3;
const DEEPEST: usize = 7;

fn label_up_to(last: usize, group: usize) -> String {
    format!("{group}{}", if group == last { "+" } else { "" })
}

const BY_LENGTH: Breakdown = Breakdown {
    name: "trees_by_length",
    axis: "words in the sentence",
    columns: &["uas", "las"],
    label: |length| length.to_string(),
    is_scale: true,
};

const BY_ARC_LENGTH: Breakdown = Breakdown {
    name: "arcs_by_length",
    axis: "distance from word to head",
    columns: &["precision", "recall", "labelled_precision", "labelled_recall"],
    label: |length| if length == 0 { "root".into() } else { label_up_to(LONGEST_ARC, length) },
    is_scale: true,
};

const BY_NON_PROJECTIVITY: Breakdown = Breakdown {
    name: "arcs_by_non_projectivity",
    axis: "degree of non-projectivity",
    label: |degree| label_up_to(HIGHEST_DEGREE, degree),
    ..BY_ARC_LENGTH
};

const BY_DEPTH: Breakdown = Breakdown {
    name: "arcs_by_depth",
    axis: "distance to the root",
    label: |depth| label_up_to(DEEPEST, depth),
    ..BY_ARC_LENGTH
};

/// The group of a word's arc; `None` if a faulty head leaves it undefined.
type Measure = fn(&[Word], usize) -> Option<usize>;

fn arc_length(words: &[Word], word: usize) -> Option<usize> {
    match words[word].head? {
        Head::Root => Some(0),
        Head::Word(head) => (head != word).then(|| head.abs_diff(word).min(LONGEST_ARC)),
    }
}

/// A word's head, that one's head and so on, up to the root, a missing head or a turn of a cycle.
fn ancestors(words: &[Word], word: usize) -> Vec<Head> {
    let (mut found, mut next) = (Vec::new(), words[word].head);
    while let Some(head) = next.filter(|head| !found.contains(head)) {
        found.push(head);
        next = if let Head::Word(index) = head { words[index].head } else { None };
    }
    found
}

/// How many words under the arc hang on a word outside it, and do not descend from its head.
fn non_projectivity(words: &[Word], word: usize) -> Option<usize> {
    let Head::Word(head) = words[word].head? else { return Some(0) };
    let (first, last) = (head.min(word), head.max(word));
    let hangs_outside = |&inner: &usize| match words[inner].head {
        Some(Head::Word(its_head)) => !(first..=last).contains(&its_head),
        other => other.is_some(),
    };
    let is_stranger = |&inner: &usize| !ancestors(words, inner).contains(&Head::Word(head));
    Some((first + 1..last).filter(hangs_outside).filter(is_stranger).take(HIGHEST_DEGREE).count())
}

fn depth(words: &[Word], word: usize) -> Option<usize> {
    let path = ancestors(words, word);
    (path.last() == Some(&Head::Root)).then(|| path.len().min(DEEPEST))
}

/// Whether a predicted word has the right head, and whether it also has the right relation.
fn verdict(pair: &Pair, predicted: usize) -> [bool; 2] {
    let word = &pair.predicted[predicted];
    let head = match word.head {
        Some(Head::Word(head)) => pair.to_gold[head].map(Head::Word),
        other => other,
    };
    let gold = pair.to_gold[predicted].map(|gold| &pair.gold[gold]);
    let attached = gold.filter(|gold| head.is_some() && gold.head == head);
    [attached.is_some(), attached.is_some_and(|gold| gold.relation == word.relation)]
}

pub fn score(pair: &Pair, report: &mut Report) {
    let of_predicted: Vec<[bool; 2]> = (0..pair.predicted.len()).map(|word| verdict(pair, word)).collect();
    let of_gold: Vec<[bool; 2]> = pair
        .to_predicted
        .iter()
        .map(|partner| partner.map_or([false; 2], |word| of_predicted[word]))
        .collect();
    let right =
        |verdicts: &[[bool; 2]]| [0, 1].map(|at| verdicts.iter().filter(|verdict| verdict[at]).count());
    for (name, right) in ["uas", "las"].into_iter().zip(right(&of_gold)) {
        report.add(name, Share::f1(right, of_gold.len(), of_predicted.len()));
    }
    for sentence in sentences(pair.gold) {
        let (length, right) = (sentence.len(), right(&of_gold[sentence]));
        for (name, right) in ["uas_macro", "las_macro"].into_iter().zip(right) {
            report.add(name, Share::new(right as f64 / length as f64, 1));
        }
        report.add_to_group(&BY_LENGTH, length, 1, &right.map(|right| Share::of(right, length)));
    }
    let measures: [(&Breakdown, Measure); 3] =
        [(&BY_ARC_LENGTH, arc_length), (&BY_NON_PROJECTIVITY, non_projectivity), (&BY_DEPTH, depth)];
    let none = Share::default();
    for (kind, measure) in measures {
        for (word, &[head, both]) in of_predicted.iter().enumerate() {
            if let Some(group) = measure(pair.predicted, word) {
                report.add_to_group(kind, group, 0, &[head.into(), none, both.into(), none]);
            }
        }
        for (word, &[head, both]) in of_gold.iter().enumerate() {
            if let Some(group) = measure(pair.gold, word) {
                report.add_to_group(kind, group, 1, &[none, head.into(), none, both.into()]);
            }
        }
    }
}

/// Adds the mean absolute deviation of the scores of the sentence lengths, in points.
pub fn add_deviations(report: &mut Report) {
    for (column, name) in ["uas_length_deviation", "las_length_deviation"].into_iter().enumerate() {
        let groups = report.groups(&BY_LENGTH).into_iter().flat_map(|groups| groups.values());
        let scores: Vec<f64> = groups
            .filter(|group| group.is_sizeable())
            .filter_map(|group| group.shares[column].percent())
            .collect();
        let mean = scores.iter().sum::<f64>() / scores.len() as f64;
        let distance: f64 = scores.iter().map(|score| (score - mean).abs()).sum();
        report.add(name, Share::new(distance / 100.0, scores.len()));
    }
}
