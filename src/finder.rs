//! Finds a text's words, a block of lines at a time.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash};
use std::sync::OnceLock;

use crate::doc::{Danda, Word};
use crate::memory::{Results, Shift, hash_fields};
use crate::morph::{self, Shortlist, Unweighed};
use crate::sentence::LineOfWords;
use crate::stream::{Letter, Phrase};
use crate::window::{self, Around, Cutter, Window};
use crate::{Model, Pin, sandhi};

/// A line's letters, and the daṇḍa after them.
type Spelt = (Vec<Letter>, Option<Danda>);

#[derive(Default)]
struct Block {
    /// The index of its first line in the text.
    first: usize,
    lines: Vec<Spelt>,
    /// Never made if the words of the block and of its neighbours are recalled.
    split: OnceLock<Unweighed>,
}

#[derive(Default)]
pub(crate) struct Finder {
    cutter: Cutter,
    /// The block that the next line joins.
    open: Block,
    whole: VecDeque<Block>,
    window: Window<Block>,
}

impl Finder {
    /// Takes the text's next line.
    pub fn push(&mut self, Phrase { letters, danda, .. }: Phrase) {
        let ends_block = self.cutter.ends_block(letters.iter().map(|letter| letter.sound));
        self.open.lines.push((letters, danda));
        if ends_block {
            self.close_block();
        }
    }

    fn close_block(&mut self) {
        let next = Block { first: self.open.first + self.open.lines.len(), ..Block::default() };
        self.whole.push_back(std::mem::replace(&mut self.open, next));
    }

    /// Whether it has the lines for a full batch.
    pub fn is_ready(&self) -> bool {
        self.whole.len() >= window::batch()
    }

    /// The words of the next blocks. A batch that is not full is the last.
    pub fn advance(
        &mut self,
        pins: &[Pin],
        model: &Model,
        known: &Results<Vec<Word>>,
    ) -> Vec<Vec<LineOfWords>> {
        let at_end = !self.is_ready();
        if at_end && !self.open.lines.is_empty() {
            self.close_block();
        }
        let next = self.whole.drain(..self.whole.len().min(window::batch()));
        self.window.advance(next, at_end, |block| {
            let words = known.recall(|digest| hash(block, pins, digest), || find(block, pins, model));
            block.own.place(words)
        })
    }
}

impl Block {
    fn split(&self, pins: &[Pin], model: &Model) -> &Unweighed {
        let shortlist = |(letters, danda): &Spelt| -> Shortlist {
            (model.splitter.split(letters, pins, &model.lexicon).unwrap_or_default(), *danda)
        };
        self.split.get_or_init(|| Unweighed::new(self.lines.iter().map(shortlist).collect()))
    }

    /// Moves the words that [`find`] gave to where their lines stand.
    fn place(&self, words: Vec<Word>) -> Vec<LineOfWords> {
        let line = |(letters, danda): &Spelt| LineOfWords {
            words: Vec::new(),
            danda: *danda,
            end: letters[letters.len() - 1].span.end,
        };
        let mut lines: Vec<LineOfWords> = self.lines.iter().map(line).collect();
        for mut word in words {
            let line = word.line;
            origin(&self.lines[line].0, self.first).word(&mut word);
            lines[line].words.push(word);
        }
        lines
    }
}

/// From the start of the source to a line, in a block whose first line is the `first`th.
fn origin(letters: &[Letter], first: usize) -> Shift {
    Shift { bytes: letters[0].span.start, lines: first }
}

/// A block's words, with lines counted from its first and spans from the start of their line.
fn find(block: Around<&Block>, pins: &[Pin], model: &Model) -> Vec<Word> {
    let weighed = morph::weigh(block.map(|block| block.split(pins, model)), &model.chooser);
    let mut words = Vec::new();
    for (line, ((segments, _), (letters, _))) in weighed.iter().zip(&block.own.lines).enumerate() {
        let mut placed = morph::words::place(&morph::choice::choose(segments), letters, line);
        placed.iter_mut().for_each(|word| origin(letters, 0).back().word(word));
        words.extend(placed);
    }
    words
}

/// Hashes all that [`find`] is told, but not where the lines stand.
fn hash(block: Around<&Block>, pins: &[Pin], digest: &mut DefaultHasher) {
    for block in [block.before, Some(block.own), block.after] {
        let lines = block.map_or(&[][..], |block| &block.lines);
        lines.len().hash(digest);
        for (letters, danda) in lines {
            let back = origin(letters, 0).back();
            letters.len().hash(digest);
            for &Letter { sound, others, span } in letters {
                (sound, others, back.span(span)).hash(digest);
            }
            let own = pins.iter().filter(|pin| sandhi::pins::span_in(pin, letters).is_some());
            hash_fields(&(danda, own.map(|pin| back.pin(pin)).collect::<Vec<_>>()), digest);
        }
    }
}
