//! Scores the words themselves, and their prose order.

use super::align::Pair;
use super::annotation::{Word, runs, sentences};
use super::report::{Report, Share};

pub fn score(pair: &Pair, report: &mut Report) {
    score_layer(pair, report, ["form", "line_form"], |a, b| a.form == b.form);
    if pair.gold[0].lemma.is_some() {
        score_layer(pair, report, ["lemma", "line_lemma"], |a, b| a.lemma == b.lemma);
        let same = |a: &Word, b: &Word| a.lemma == b.lemma && a.features == b.features;
        score_layer(pair, report, ["lemma_feats", "line_lemma_feats"], same);
    }
}

fn score_layer(pair: &Pair, report: &mut Report, names: [&'static str; 2], same: fn(&Word, &Word) -> bool) {
    let Pair { gold, predicted, to_predicted, .. } = pair;
    let right: Vec<Option<usize>> = (gold.iter().zip(to_predicted))
        .map(|(word, partner)| partner.filter(|&p| same(word, &predicted[p])))
        .collect();
    report.add(names[0], Share::f1(right.iter().flatten().count(), gold.len(), predicted.len()));
    if gold[0].line.is_some() {
        for line in runs(gold, |a, b| a.line == b.line) {
            let line = &right[line];
            // Consecutive partners, since a word too many also spoils a line.
            let whole =
                line[0].is_some_and(|first| line.iter().zip(first..).all(|(&p, next)| p == Some(next)));
            report.add(names[1], whole);
        }
    }
}

/// How many pairs of words are in the gold prose order: as predicted, and as the verse has them.
pub fn score_order(pair: &Pair, report: &mut Report) {
    let Pair { gold, predicted, to_predicted, .. } = pair;
    let place = |p: usize| (predicted[p].sentence, predicted[p].anvaya.unwrap_or(p), p);
    for verse in sentences(gold) {
        let placed = || verse.clone().filter(|&g| gold[g].anvaya.is_some());
        for first in placed() {
            for second in placed().filter(|&second| gold[first].anvaya < gold[second].anvaya) {
                let partners = to_predicted[first].zip(to_predicted[second]);
                report.add("pairs_aligned", partners.is_some());
                if let Some((a, b)) = partners {
                    report.add("prose_order", place(a) < place(b));
                    report.add("verse_order", a < b);
                }
            }
        }
    }
}
