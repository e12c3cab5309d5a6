//! Finds where sentences end.
//!
//! A daṇḍa marks the metre, not the syntax: a sentence may end in the middle of a line or run over
//! several verses. *śamam eva paraṃ manye. na tu mokṣād bhavec chamaḥ.* is one line and two sentences.

pub mod crf;
mod danda;
pub mod input;
pub mod network;

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash};
use std::sync::Arc;

use crate::doc::{Danda, Notice, Punctuation, Sentence, Span, Word};
use crate::features::{Row, Token};
use crate::lexicon::Lexicon;
use crate::memory::Results;
use crate::pin::Pin;
use crate::window::Window;
use crate::{DetectorName, Error, Model, cores};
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

/// A line's words, before they are in sentences.
pub(crate) struct LineOfWords {
    pub words: Vec<Word>,
    pub danda: Option<Danda>,
    /// Where its last letter ends in the source.
    pub end: usize,
}

/// Punctuates words block by block, one block behind what it is given.
pub(crate) struct Punctuator {
    name: DetectorName,
    detector: Arc<dyn Detect>,
    window: Window<Vec<Row>>,
    /// The blocks whose marks the window has yet to give.
    unmarked: VecDeque<Vec<LineOfWords>>,
    unfinished: Vec<Word>,
    has_cut: bool,
}

fn sentence(mut words: Vec<Word>) -> Option<Sentence> {
    words.last_mut()?.punctuation = Some(Punctuation::FullStop);
    Some(Sentence { span: Span::new(words.first()?.span.start, words.last()?.span.end), words })
}

fn rows(detector: &dyn Detect, lines: &[LineOfWords], lexicon: &Lexicon) -> Vec<Row> {
    let of_line = |line: &LineOfWords| {
        let token = |word: &Word| (Token::new(&word.analysis, lexicon), 1.0 - word.confidence);
        detector.rows(&line.words.iter().map(token).collect::<Vec<_>>(), line.danda)
    };
    lines.iter().filter(|line| !line.words.is_empty()).flat_map(of_line).collect()
}

impl Punctuator {
    pub fn new(name: DetectorName, model: &Model) -> Result<Self, Error> {
        let detector: Arc<dyn Detect> = match name {
            DetectorName::Bilstm => model.detector.clone(),
            DetectorName::Crf => model.optional(crf::PACK, Crf::checked)?,
            DetectorName::Danda => Arc::new(StopAt { least: Danda::Single }),
            DetectorName::DoubleDanda => Arc::new(StopAt { least: Danda::Double }),
        };
        let (window, unmarked, unfinished) = Default::default();
        Ok(Self { name, detector, window, unmarked, unfinished, has_cut: false })
    }

    /// Takes the words of the next blocks, and gives the sentences that are now whole.
    pub fn advance(
        &mut self,
        next: Vec<Vec<LineOfWords>>,
        at_end: bool,
        pins: &[Pin],
        lexicon: &Lexicon,
        known: &Results<Vec<Marks>>,
    ) -> Vec<Sentence> {
        let (name, detector) = (self.name, &*self.detector);
        let detect = |rows: &[&Row]| {
            let input = |digest: &mut DefaultHasher| {
                name.hash(digest);
                rows.iter().for_each(|row| row.ids.hash(digest));
            };
            known.recall(input, || detector.marks(rows))
        };
        let inputs = cores::map(&next, |lines| rows(detector, lines, lexicon));
        let marks =
            self.window.advance(inputs, at_end, |block| block.map(Vec::as_slice).read(CONTEXT, detect));
        self.unmarked.extend(next);
        let lines: Vec<LineOfWords> = self.unmarked.drain(..marks.len()).flatten().collect();
        let mut marks = marks.into_iter().flatten().peekable();
        let mut sentences = Vec::new();
        for LineOfWords { words, end, .. } in lines {
            for mut word in words {
                let [_, comma, stop] = marks.next().unwrap_or_default();
                (word.punctuation, word.stop_probability) = match pinned_mark(pins, word.span) {
                    _ if at_end && marks.peek().is_none() => (Some(Punctuation::FullStop), 1.0),
                    Some(mark) => (mark, f32::from(mark == Some(Punctuation::FullStop))),
                    None if word.is_member() => (None, 0.0),
                    None if self.unfinished.is_empty() && cannot_stand_alone(&word, end) => (None, stop),
                    None if stop >= LEAST_STOP => (Some(Punctuation::FullStop), stop),
                    None => ((stop + comma >= LEAST_PAUSE).then_some(Punctuation::Comma), stop),
                };
                sentences.extend(self.push(word));
            }
        }
        // Only if the last block had no words.
        if at_end {
            sentences.extend(sentence(std::mem::take(&mut self.unfinished)));
        }
        sentences
    }

    /// Tells the reader if a sentence has had to be cut.
    pub fn notice(&self) -> Option<Notice> {
        self.has_cut.then(|| Notice {
            message: format!(
                "A sentence of over {LONGEST_SENTENCE} words was cut where it most likely ends."
            ),
        })
    }

    /// Adds a word that has its mark, and gives the sentence that this completes.
    fn push(&mut self, word: Word) -> Option<Sentence> {
        let ends = word.punctuation == Some(Punctuation::FullStop);
        self.unfinished.push(word);
        match self.unfinished.len() {
            _ if ends => sentence(self.unfinished.drain(..).collect()),
            LONGEST_SENTENCE => self.cut(),
            _ => None,
        }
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
fn cannot_stand_alone(word: &Word, line_end: usize) -> bool {
    word.analysis.upos != "VERB" && word.span.end < line_end
}

/// The reader's latest choice of mark, or of none, after the word at `span`.
fn pinned_mark(pins: &[Pin], word: Span) -> Option<Option<Punctuation>> {
    pins.iter().rev().find_map(|pin| match pin {
        Pin::Stop { span, punctuation } if *span == word => Some(*punctuation),
        _ => None,
    })
}
