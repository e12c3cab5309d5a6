//! Pairs predicted words with gold ones, since a system may split a text differently.

use anyhow::{Result, ensure};

use super::annotation::Word;

/// How far the pairing may stray, beyond what the difference in length demands.
const SLACK: usize = 60;
/// The search takes a byte for each pair that it weighs.
const MOST_CELLS: usize = 1 << 29;

/// A gold document and a predicted one, with each word's partner.
pub struct Pair<'a> {
    pub gold: &'a [Word],
    pub predicted: &'a [Word],
    /// For each predicted word, an index into `gold`.
    pub to_gold: Vec<Option<usize>>,
    /// For each gold word, an index into `predicted`.
    pub to_predicted: Vec<Option<usize>>,
}

impl<'a> Pair<'a> {
    pub fn new(gold: &'a [Word], predicted: &'a [Word]) -> Result<Self> {
        let pairs = if gold.iter().map(|word| &word.form).eq(predicted.iter().map(|word| &word.form)) {
            (0..gold.len()).map(|index| (index, index)).collect()
        } else {
            best_pairs(gold.len(), predicted.len(), |g, p| likeness(&gold[g], &predicted[p]))?
        };
        let (mut to_gold, mut to_predicted) = (vec![None; predicted.len()], vec![None; gold.len()]);
        for (g, p) in pairs {
            (to_gold[p], to_predicted[g]) = (Some(g), Some(p));
        }
        Ok(Self { gold, predicted, to_gold, to_predicted })
    }
}

/// A shared ending counts for a little, so that a compound left whole pairs with its last member.
fn likeness(gold: &Word, predicted: &Word) -> f64 {
    let (a, b) = (gold.form.chars(), predicted.form.chars());
    match (gold.lemma.is_some() && gold.lemma == predicted.lemma, gold.form == predicted.form) {
        (true, true) => 4.0,
        (true, false) | (false, true) => 2.0,
        _ if a.clone().rev().take(2).eq(b.clone().rev().take(2)) => 0.3,
        _ if a.take(2).eq(b.take(2)) => 0.1,
        _ => 0.0,
    }
}

#[derive(Clone, Copy)]
enum Step {
    SkipGold,
    SkipPredicted,
    Join,
}

/// The pairs of indices, rising in both, whose gains have the greatest sum. The last comes first.
pub fn best_pairs(
    golds: usize,
    predicteds: usize,
    gain: impl Fn(usize, usize) -> f64,
) -> Result<Vec<(usize, usize)>> {
    let (behind, ahead) =
        (golds.saturating_sub(predicteds) + SLACK, predicteds.saturating_sub(golds) + SLACK);
    let band = |g: usize| g.saturating_sub(behind)..predicteds.min(g + ahead + 1);
    ensure!(
        (0..golds).map(|g| band(g).len()).sum::<usize>() <= MOST_CELLS,
        "a document of {predicteds} words is too long to align with one of {golds}: divide both with `# newdoc`"
    );
    let mut steps: Vec<Vec<Step>> = Vec::with_capacity(golds);
    let (mut last_start, mut last_totals) = (0, Vec::<f64>::new());
    for g in 0..golds {
        let above = |p: usize| last_totals.get(p.wrapping_sub(last_start)).copied().unwrap_or(0.0);
        let mut left = 0.0;
        let cell = |p: usize| {
            let skipped =
                if left > above(p) { (left, Step::SkipPredicted) } else { (above(p), Step::SkipGold) };
            let joined = above(p.wrapping_sub(1)) + gain(g, p);
            let best = if joined > skipped.0 { (joined, Step::Join) } else { skipped };
            left = best.0;
            best
        };
        let (totals, row) = band(g).map(cell).unzip();
        steps.push(row);
        (last_start, last_totals) = (band(g).start, totals);
    }
    let (mut g, mut p, mut pairs) = (golds, predicteds, Vec::new());
    while g > 0 && p > 0 && band(g - 1).contains(&(p - 1)) {
        match steps[g - 1][p - 1 - band(g - 1).start] {
            Step::SkipGold => g -= 1,
            Step::SkipPredicted => p -= 1,
            Step::Join => {
                (g, p) = (g - 1, p - 1);
                pairs.push((g, p));
            }
        }
    }
    Ok(pairs)
}
