//! Finds where sentences end.
//!
//! A daṇḍa marks the metre, not the syntax: a sentence may end in the middle of a line or run over
//! several verses. *śamam eva paraṃ manye. na tu mokṣād bhavec chamaḥ.* is one line and two sentences.

pub mod input;
pub mod network;

use std::hash::Hash;

use crate::doc::{Line, Punctuation, Sentence, Span, Word};
use crate::features::{Row, Token};
use crate::lexicon::Lexicon;
use crate::memory::Shelf;
use crate::pin::Pin;
use crate::window::Window;
use network::Detector;

/// The words that the network sees on each side of a block.
const CONTEXT: usize = 28;
/// A little under a half gives the best balance of missed and needless stops.
const LEAST_STOP: f32 = 0.45;
const LEAST_PAUSE: f32 = 0.5;
/// A sentence is cut before it has more words than this, since parsing takes the square of its length.
pub(crate) const LONGEST_SENTENCE: usize = 200;

/// Punctuates words block by block, one block behind what it is given.
#[derive(Default)]
pub(crate) struct Punctuator {
    window: Window<Vec<Word>, Row, CONTEXT>,
    unfinished: Vec<Word>,
    /// Whether a sentence has had to be cut.
    pub has_cut: bool,
}

fn sentence(mut words: Vec<Word>) -> Option<Sentence> {
    words.last_mut()?.punctuation = Some(Punctuation::FullStop);
    Some(Sentence { span: Span::new(words.first()?.span.start, words.last()?.span.end), words })
}

fn rows(words: &[Word], lines: &[Line], lexicon: &Lexicon) -> Vec<Row> {
    let of_line = |words: &[Word]| {
        let tokens: Vec<_> =
            words.iter().map(|word| (Token::new(&word.analysis, lexicon), 1.0 - word.confidence)).collect();
        input::rows(&tokens, lines.get(words[0].line).and_then(|line| line.danda), true)
    };
    words.chunk_by(|a, b| a.line == b.line).flat_map(of_line).collect()
}

impl Punctuator {
    /// Takes the words of the next block of `lines`, or `None` at the end, and gives the sentences that are now whole.
    pub fn advance(
        &mut self,
        next: Option<Vec<Word>>,
        lines: &[Line],
        pins: &[Pin],
        detector: &Detector,
        lexicon: &Lexicon,
        known: &mut Shelf<Vec<[f32; 3]>>,
    ) -> Vec<Sentence> {
        let at_end = next.is_none();
        let next = next.map(|words| {
            let rows = rows(&words, lines, lexicon);
            (words, rows)
        });
        let detect = |rows: &[&Row]| {
            known.recall(
                |digest| rows.iter().for_each(|row| row.ids.hash(digest)),
                || detector.probabilities(rows),
            )
        };
        let (words, marks) = self.window.advance(next, detect).unwrap_or_default();
        let mut sentences = Vec::new();
        let count = words.len();
        for (index, (mut word, [_, comma, stop])) in words.into_iter().zip(marks).enumerate() {
            (word.punctuation, word.stop_probability) = match pinned_mark(pins, word.span) {
                _ if at_end && index + 1 == count => (Some(Punctuation::FullStop), 1.0),
                Some(mark) => (mark, f32::from(mark == Some(Punctuation::FullStop))),
                None if word.is_member() => (None, 0.0),
                None if self.unfinished.is_empty() && cannot_stand_alone(&word, lines) => (None, stop),
                None if stop >= LEAST_STOP => (Some(Punctuation::FullStop), stop),
                None => ((stop + comma >= LEAST_PAUSE).then_some(Punctuation::Comma), stop),
            };
            let ends = word.punctuation == Some(Punctuation::FullStop);
            self.unfinished.push(word);
            if ends {
                sentences.extend(sentence(std::mem::take(&mut self.unfinished)));
            } else if self.unfinished.len() == LONGEST_SENTENCE {
                sentences.extend(self.cut());
            }
        }
        sentences
    }

    /// Ends an overlong sentence at its likeliest stop, past its first quarter.
    fn cut(&mut self) -> Option<Sentence> {
        self.has_cut = true;
        let probability = |&index: &usize| self.unfinished[index].stop_probability;
        let last = (LONGEST_SENTENCE / 4..LONGEST_SENTENCE)
            .max_by(|a, b| probability(a).total_cmp(&probability(b)))?;
        sentence(self.unfinished.drain(..=last).collect())
    }
}

/// Inside a line, only a verb makes a sentence by itself: *namo namaḥ* is one.
fn cannot_stand_alone(word: &Word, lines: &[Line]) -> bool {
    word.analysis.upos != "VERB" && lines.get(word.line).is_some_and(|line| word.span.end < line.span.end)
}

/// The reader's latest choice of mark, or of none, after the word at `span`.
fn pinned_mark(pins: &[Pin], word: Span) -> Option<Option<Punctuation>> {
    pins.iter().rev().find_map(|pin| match pin {
        Pin::Stop { span, punctuation } if *span == word => Some(*punctuation),
        _ => None,
    })
}
