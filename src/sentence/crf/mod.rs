//! The baseline of Hellwig (2016): a linear-chain conditional random field over a window of words.
//!
//! Its twin is `Crf` in training's `comparisons/networks.py`.

pub mod links;

use serde::{Deserialize, Serialize};

use super::danda::bars;
use super::{Detect, Marks};
use crate::decode::chain;
use crate::doc::Danda;
use crate::features::{LEMMA_VECTORS, Row, Token};
use crate::tag::{self, Field};
use links::Associations;

pub const PACK: &str = "sentence-crf";
/// The words that count on each side.
const REACH: usize = 6;
const GRAMMAR: [Field; 10] = [
    tag::UPOS,
    tag::CASE,
    tag::COMPOUND,
    tag::GENDER,
    tag::NUMBER,
    tag::PERSON,
    tag::TENSE,
    tag::MOOD,
    tag::VERB_FORM,
    tag::VOICE,
];

/// A row's column for the lemma's id plus 1, which is 0 for a rare lemma.
pub const LEMMA: usize = 0;
/// The same, but 0 for a word that inflects.
pub const INDECLINABLE: usize = 1;
/// From here on are ids in one table: the daṇḍa after the word, then each category of its grammar.
pub const FEATURES: usize = 2;

fn row(token: &Token, danda: Option<Danda>) -> Row {
    let lemma = token.lemma_id.filter(|&id| (id as usize) < LEMMA_VECTORS).map_or(0, |id| id as u16 + 1);
    let inflects = matches!(token.tag.upos(), "NOUN" | "VERB" | "ADJ" | "PRON" | "NUM" | "X");
    let mut row = Row { ids: vec![lemma, if inflects { 0 } else { lemma }], table_size: 0 };
    row.push(bars(danda), 3);
    GRAMMAR.iter().for_each(|&field| row.push(token.tag.folded().get(field), field.size()));
    row
}

/// One row for each word of a line.
pub fn rows<'a>(words: impl ExactSizeIterator<Item = &'a Token>, danda: Option<Danda>) -> Vec<Row> {
    let count = words.len();
    words.zip(1..).map(|(token, number)| row(token, danda.filter(|_| number == count))).collect()
}

/// The body of its pack.
#[derive(Default, Serialize, Deserialize)]
pub struct Crf {
    /// The commonest indeclinables, as a row has them.
    pub indeclinables: Vec<u16>,
    pub associations: Associations,
    /// The score for a stop: `[2 * REACH + 1, inputs]`. The inputs are the table, the indeclinables, and
    /// the links to the left and right.
    pub weights: Vec<f32>,
    /// `[from][to]`, where 1 is a stop.
    pub transitions: [[f32; 2]; 2],
}

impl Crf {
    fn inputs(&self) -> usize {
        row(&Token::default(), None).table_size + self.indeclinables.len() + 2
    }

    pub(crate) fn checked(self) -> Option<Self> {
        (self.weights.len() == (2 * REACH + 1) * self.inputs()).then_some(self)
    }

    pub fn indeclinable(&self, row: &Row) -> Option<usize> {
        self.indeclinables.iter().position(|&lemma| lemma == row.ids[INDECLINABLE])
    }

    fn stop_scores(&self, words: &[&Row]) -> Vec<f32> {
        let lemmas: Vec<u16> = words.iter().map(|row| row.ids[LEMMA]).collect();
        let inputs = self.inputs();
        let mut scores = vec![0.0; words.len()];
        for (index, (row, [left, right])) in words.iter().zip(self.associations.links(&lemmas)).enumerate() {
            let indeclinable = self.indeclinable(row).map(|rank| row.table_size + rank);
            let present = row.ids[FEATURES..].iter().map(|&id| usize::from(id)).chain(indeclinable);
            for (place, weights) in self.weights.chunks(inputs).enumerate() {
                // This word stands at `place` in the window of that one.
                if let Some(score) = scores.get_mut((index + REACH).wrapping_sub(place)) {
                    *score += present.clone().map(|input| weights[input]).sum::<f32>();
                    *score += left * weights[inputs - 2] + right * weights[inputs - 1];
                }
            }
        }
        scores
    }
}

impl Detect for Crf {
    fn rows(&self, words: &[(Token, f32)], danda: Option<Danda>) -> Vec<Row> {
        rows(words.iter().map(|(token, _)| token), danda)
    }

    fn marks(&self, words: &[&Row]) -> Vec<Marks> {
        let scores: Vec<[f32; 2]> = self.stop_scores(words).into_iter().map(|stop| [0.0, stop]).collect();
        let marginals = chain::marginals(&scores, &self.transitions);
        marginals.into_iter().map(|[none, stop]| [none, 0.0, stop]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash;
    use crate::tag::Tag;

    #[test]
    fn stops_equal_brute_force_over_dense_inputs() {
        let token = |id: u32| {
            let tag = [Tag::parse("NOUN", "Case=Gen|Number=Dual"), Tag::parse("PART", "")][id as usize % 2];
            Token { lemma_id: Some(id), tag, ..Token::default() }
        };
        let rows = rows([0, 1, 2, 3, 0, 5, 2, 1, 4].map(token).iter(), Some(Danda::Double));
        let mut crf = Crf {
            indeclinables: vec![4, 1, 2],
            associations: Associations::new([(1, 2, 0.5), (2, 3, -0.25), (3, 6, 1.0)]),
            transitions: [[0.1, -0.4], [0.3, -1.0]],
            weights: Vec::new(),
        };
        let inputs = crf.inputs();
        let weight =
            |at: usize| hash::bucket(hash::mix(hash::mix(0, at as u64), 1), 101) as f32 / 250.0 - 0.2;
        crf.weights = (0..13 * inputs).map(weight).collect();

        let links = crf.associations.links(&Vec::from_iter(rows.iter().map(|row| row.ids[LEMMA])));
        let dense = |word: usize| {
            let Row { ids, table_size } = &rows[word];
            let table = (0..*table_size as u16).map(|id| ids[FEATURES..].contains(&id));
            let lexical = crf.indeclinables.iter().map(|&lemma| lemma == ids[INDECLINABLE]);
            table.chain(lexical).map(f32::from).chain(links[word])
        };
        let score = |word: usize| -> f32 {
            let window = (0..rows.len()).filter(|other| other.abs_diff(word) <= 6);
            let terms = |other| dense(other).zip((other + 6 - word) * inputs..).map(|(x, at)| x * weight(at));
            window.flat_map(terms).sum()
        };
        let scores = Vec::from_iter((0..rows.len()).map(score));
        let odds = |stops: usize| {
            let label = |word: usize| stops >> word & 1;
            let moves: f32 = (1..9).map(|word| crf.transitions[label(word - 1)][label(word)]).sum();
            (moves + (0..9).map(|word| label(word) as f32 * scores[word]).sum::<f32>()).exp()
        };
        let total: f32 = (0..512).map(odds).sum();
        for (word, [_, _, stop]) in crf.marks(&Vec::from_iter(&rows)).into_iter().enumerate() {
            let share: f32 = (0..512).filter(|stops| stops >> word & 1 == 1).map(odds).sum();
            assert!((stop - share / total).abs() < 1e-4, "word {word}");
        }
    }

    #[test]
    fn weights_of_another_shape_are_refused() {
        assert!(Crf { weights: vec![0.0; 13], ..Crf::default() }.checked().is_none());
    }
}
