//! Finds where sentences end.
//!
//! A daṇḍa marks the metre, not the syntax: a sentence may end in the middle of a line or run over
//! several verses. *śamam eva paraṃ manye. na tu mokṣād bhavec chamaḥ.* is one line and two sentences.

pub mod crf;
mod danda;
pub mod input;
pub mod network;

use std::hash::Hash;
use std::sync::Arc;

use crate::doc::{Danda, Line, Punctuation, Sentence, Span, Word};
use crate::features::{Row, Token};
use crate::lexicon::Lexicon;
use crate::memory::Shelf;
use crate::pin::Pin;
use crate::window::Window;
use crate::{DetectorName, Error, Model};
use crf::Crf;
use danda::StopAt;

/// The words that the network sees on each side of a block.
const CONTEXT: usize = 28;
/// A little under a half gives the best balance of missed and needless stops.
const LEAST_STOP: f32 = 0.45;
const LEAST_PAUSE: f32 = 0.5;
/// A sentence is cut before it has more words than this, since parsing takes the square of its length.
pub(crate) const LONGEST_SENTENCE: usize = 200;

/// The probabilities of no mark, a comma and a full stop after a word.
pub(crate) type Marks = [f32; 3];

/// A way to find where sentences end.
pub(crate) trait Detect: Send + Sync {
    /// What it is told about each word of a line, from the word and the doubt about its analysis.
    fn rows(&self, words: &[(Token, f32)], danda: Option<Danda>) -> Vec<Row>;

    /// The marks after each of a stretch of its own rows.
    fn marks(&self, words: &[&Row]) -> Vec<Marks>;
}

/// Punctuates words block by block, one block behind what it is given.
pub(crate) struct Punctuator {
    name: DetectorName,
    detector: Arc<dyn Detect>,
    window: Window<Vec<Word>, Row, CONTEXT>,
    unfinished: Vec<Word>,
    /// Whether a sentence has had to be cut.
    pub has_cut: bool,
}

fn sentence(mut words: Vec<Word>) -> Option<Sentence> {
    words.last_mut()?.punctuation = Some(Punctuation::FullStop);
    Some(Sentence { span: Span::new(words.first()?.span.start, words.last()?.span.end), words })
}

fn rows(detector: &dyn Detect, words: &[Word], lines: &[Line], lexicon: &Lexicon) -> Vec<Row> {
    let of_line = |words: &[Word]| {
        let tokens: Vec<_> =
            words.iter().map(|word| (Token::new(&word.analysis, lexicon), 1.0 - word.confidence)).collect();
        detector.rows(&tokens, lines.get(words[0].line).and_then(|line| line.danda))
    };
    words.chunk_by(|a, b| a.line == b.line).flat_map(of_line).collect()
}

impl Punctuator {
    pub fn new(name: DetectorName, model: &Model) -> Result<Self, Error> {
        let detector: Arc<dyn Detect> = match name {
            DetectorName::Bilstm => model.detector.clone(),
            DetectorName::Crf => model.optional(crf::PACK, Crf::checked)?,
            DetectorName::Danda => Arc::new(StopAt { least: Danda::Single }),
            DetectorName::DoubleDanda => Arc::new(StopAt { least: Danda::Double }),
        };
        Ok(Self { name, detector, window: Window::default(), unfinished: Vec::new(), has_cut: false })
    }

    /// Takes the words of the next block of `lines`, or `None` at the end, and gives the sentences that are now whole.
    pub fn advance(
        &mut self,
        next: Option<Vec<Word>>,
        lines: &[Line],
        pins: &[Pin],
        lexicon: &Lexicon,
        known: &mut Shelf<Vec<Marks>>,
    ) -> Vec<Sentence> {
        let at_end = next.is_none();
        let next = next.map(|words| {
            let rows = rows(&*self.detector, &words, lines, lexicon);
            (words, rows)
        });
        let detect = |rows: &[&Row]| {
            known.recall(
                |digest| {
                    self.name.hash(digest);
                    rows.iter().for_each(|row| row.ids.hash(digest));
                },
                || self.detector.marks(rows),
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
