//! Which lemmas, or which senses, stand near each other more or less often than by chance.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anvaya::internals::LEMMA_VECTORS;
use anvaya::internals::crf::links::{Associations, LINK_REACH};
use anyhow::Result;

use crate::corpus::{Corpus, sounds, visit_chapters};

/// The PMI of a rarer pair is mostly noise.
const LEAST_COUNT: usize = 8;

/// Normalised PMI, from texts of lemma ids in which 0 is any rare lemma.
pub fn count(texts: &[Vec<u16>]) -> Associations {
    let (mut pairs, mut occurrences) = (Vec::new(), vec![0.0; 1 << 16]);
    for text in texts {
        for (index, &a) in text.iter().enumerate() {
            for &b in text[index + 1..].iter().take(LINK_REACH).filter(|&&b| a != 0 && b != 0) {
                pairs.push(u32::from(a.min(b)) << 16 | u32::from(a.max(b)));
                occurrences[usize::from(a)] += 1.0;
                occurrences[usize::from(b)] += 1.0;
            }
        }
    }
    pairs.sort_unstable();
    // Each pair counts in both orders.
    let total = 2.0 * pairs.len() as f64;
    let association = |same: &[u32]| {
        let (a, b) = ((same[0] >> 16) as u16, same[0] as u16);
        let together = same.len() as f64 * if a == b { 2.0 } else { 1.0 } / total;
        let by_chance = occurrences[usize::from(a)] * occurrences[usize::from(b)] / (total * total);
        (a, b, ((together / by_chance).ln() / -together.ln()) as f32)
    };
    Associations::new(pairs.chunk_by(|a, b| a == b).filter(|same| same.len() >= LEAST_COUNT).map(association))
}

/// The lemma and first sense of a row that has `WordSem`.
fn sense(row: &str) -> Option<(&str, u32)> {
    let senses = row.split_once("WordSem=")?.1;
    Some((row.split('\t').nth(2)?, senses.split([',', '|']).next()?.parse().ok()?))
}

/// For each lemma id of a row, that of the commonest lemma whose usual sense is the same.
///
/// Only part of the corpus has senses, and a new text has none, so a lemma always stands for its usual one.
pub fn synonyms(corpus: &Corpus, dcs: &Path) -> Result<Vec<u16>> {
    let ids: HashMap<_, u16> = corpus.lemmas.iter().take(LEMMA_VECTORS).zip(1..).collect();
    let mut counts = vec![BTreeMap::<u32, usize>::new(); LEMMA_VECTORS + 1];
    visit_chapters(dcs, |_, text| {
        for (lemma, sense) in text.lines().filter(|line| line.contains("WordSem=")).filter_map(sense) {
            if let Some(&id) = ids.get(&sounds(lemma)) {
                *counts[usize::from(id)].entry(sense).or_default() += 1;
            }
        }
    })?;
    Ok(first_of_usual_sense(&counts))
}

fn first_of_usual_sense(counts: &[BTreeMap<u32, usize>]) -> Vec<u16> {
    let mut first = HashMap::new();
    let class = |(senses, lemma): (&BTreeMap<u32, usize>, u16)| {
        let usual = senses.iter().min_by_key(|(_, count)| Reverse(**count));
        usual.map_or(lemma, |(&sense, _)| *first.entry(sense).or_insert(lemma))
    };
    counts.iter().zip(0..).map(class).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inseparable_lemmas_have_the_greatest_pmi_and_rare_pairs_none() {
        let texts = [vec![vec![1, 2]; 8], vec![vec![3, 4]; 7], vec![vec![5, 0]; 9]].concat();
        let associations = count(&texts);
        let strength = |pair: [u16; 2]| associations.links(&pair)[0][1];
        assert_eq!([[2, 1], [3, 4], [5, 0]].map(strength), [1.0, 0.0, 0.0]);
    }

    #[test]
    fn lemmas_with_one_usual_sense_are_one() {
        assert_eq!(
            sense("1\tphalam\tphala\tNOUN\t_\t_\t_\t_\t_\tWordSem=34,49|OccId=7"),
            Some(("phala", 34))
        );
        let counts = [&[][..], &[(7, 3), (8, 1)], &[(8, 2)], &[(7, 5), (8, 4)], &[]];
        assert_eq!(
            first_of_usual_sense(&counts.map(|senses| senses.iter().copied().collect())),
            [0, 1, 2, 1, 4]
        );
    }
}
