//! Gives a sentence its dependency tree.
//!
//! In *dharmakṣetre samavetāḥ māmakāḥ kim akurvata*, the verb is the root, *māmakāḥ* its subject and
//! *kim* its object. Verse puts words in almost any order, so every word is scored as the head of
//! every other, and arcs may cross.

pub mod network;
pub mod relations;

use ndarray::{Array2, ArrayView1};

use crate::decode::spanning_tree;
use crate::doc::{Attachment, Span, Word};
use crate::features::{Row, Token};
use crate::lexicon::Lexicon;
use crate::nn::softmax;
use crate::pin::Pin;
use network::Parser;
use relations::RELATIONS;

/// The parser is too sure of itself; dividing its scores by this makes its probabilities true.
const TEMPERATURE: f32 = 1.8;
const LEAST_OTHER_HEAD: f32 = 0.03;
const MOST_OTHER_HEADS: usize = 3;
/// More than any arcs' scores can differ by.
const PINNED: f32 = 1e5;

/// The head, counted from 1, and the relation that the reader last chose for each word.
fn pinned_arcs<'a>(words: &[Word], pins: &'a [Pin]) -> Vec<Option<(usize, Option<&'a str>)>> {
    let place = |span: &Span| words.iter().position(|word| word.span == *span);
    let mut arcs = vec![None; words.len()];
    for pin in pins {
        if let Pin::Arc { span, head, relation } = pin
            && let Some(word) = place(span)
            && let Some(head) = head.as_ref().map_or(Some(0), |head| Some(place(head)? + 1))
            && head != word + 1
        {
            arcs[word] = Some((head, relation.as_deref()));
        }
    }
    arcs
}

fn best_relation(scores: ArrayView1<f32>, head: usize) -> &'static str {
    let best = (1..RELATIONS.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
    RELATIONS[best.filter(|_| head != 0).unwrap_or(0)]
}

/// For each word, its head in the best tree and then its other likely heads, with their probabilities.
fn ranked_heads(
    mut scores: Array2<f32>,
    pinned: impl Iterator<Item = Option<usize>>,
) -> Vec<Vec<(usize, f32)>> {
    let mut probabilities: Vec<Vec<f32>> =
        scores.rows().into_iter().map(|row| row.iter().map(|score| score / TEMPERATURE).collect()).collect();
    probabilities.iter_mut().for_each(|row| softmax(row));
    for (word, head) in pinned.enumerate() {
        if let Some(head) = head {
            scores[[word, head]] += PINNED;
            probabilities[word][head] = 1.0;
        }
    }
    let rank = |(chosen, probabilities): (usize, Vec<f32>)| {
        let mut heads: Vec<(usize, f32)> = probabilities.into_iter().enumerate().collect();
        heads.retain(|&(head, probability)| head == chosen || probability >= LEAST_OTHER_HEAD);
        heads.sort_by(|a, b| (b.0 == chosen).cmp(&(a.0 == chosen)).then(b.1.total_cmp(&a.1)));
        heads.truncate(1 + MOST_OTHER_HEADS);
        heads
    };
    spanning_tree::heads(scores.view()).into_iter().zip(probabilities).map(rank).collect()
}

pub(crate) fn parse(words: &mut [Word], pins: &[Pin], parser: &Parser, lexicon: &Lexicon) {
    let rows: Vec<Row> = words
        .iter()
        .map(|word| Row::of_word(&Token::new(&word.analysis, lexicon), 1.0 - word.confidence))
        .collect();
    let encoded = parser.encode(&rows);
    let pinned = pinned_arcs(words, pins);
    let heads =
        ranked_heads(parser.arc_scores(&rows, encoded.view()), pinned.iter().map(|arc| arc.map(|arc| arc.0)));
    let arcs: Vec<(usize, usize)> = heads
        .iter()
        .enumerate()
        .flat_map(|(word, heads)| heads.iter().map(move |head| (word, head.0)))
        .collect();
    let labels = parser.label_scores(encoded.view(), &arcs);
    let mut labels = labels.rows().into_iter();
    for ((word, heads), pinned) in words.iter_mut().zip(heads).zip(pinned) {
        let mut attachments = heads.into_iter().zip(&mut labels).map(|((head, confidence), scores)| {
            let chosen = pinned.filter(|arc| arc.0 == head && head != 0).and_then(|arc| arc.1);
            Attachment {
                head: head.checked_sub(1),
                relation: chosen.unwrap_or(best_relation(scores, head)).into(),
                confidence,
            }
        });
        word.attachment = attachments.next();
        word.other_attachments = attachments.collect();
    }
}
