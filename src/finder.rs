//! Finds a text's words, a block of lines at a time.

use std::hash::{DefaultHasher, Hash};
use std::ops::Range;

use crate::doc::{Danda, Word};
use crate::memory::{Shelf, Shift, hash_fields};
use crate::morph::{self, Shortlist, Weigher};
use crate::stream::Letter;
use crate::{Model, Pin, sandhi, window};

/// A line's letters, and the daṇḍa after them.
pub(crate) type Spelt = (Vec<Letter>, Option<Danda>);

pub(crate) struct Finder {
    /// A line's letters are dropped once no block needs them.
    lines: Vec<Spelt>,
    blocks: Vec<Range<usize>>,
    /// The first block whose words have not yet been given.
    next: usize,
    weigher: Weigher,
    /// The first block that the weigher has not had. It falls behind while words are recalled.
    unweighed: usize,
}

/// From the start of the source to a line that is the `index`th.
fn origin(letters: &[Letter], index: usize) -> Shift {
    Shift { bytes: letters[0].span.start, lines: index }
}

/// Hashes all that the splitter and the weigher are told of a line, but not where it stands.
fn hash_line((letters, danda): &Spelt, pins: &[Pin], digest: &mut DefaultHasher) {
    let back = origin(letters, 0).back();
    letters.len().hash(digest);
    for &Letter { sound, others, span } in letters {
        (sound, others, back.span(span)).hash(digest);
    }
    let own = pins.iter().filter(|pin| sandhi::pins::span_in(pin, letters).is_some());
    hash_fields(&(danda, own.map(|pin| back.pin(pin)).collect::<Vec<_>>()), digest);
}

impl Finder {
    pub fn new(lines: Vec<Spelt>) -> Self {
        let blocks = window::blocks(lines.iter().map(|line| line.0.iter().map(|letter| letter.sound)));
        Self { lines, blocks, next: 0, weigher: Weigher::default(), unweighed: 0 }
    }

    /// The words of the next block, which depend on it and on the block to either side.
    pub fn next_block(
        &mut self,
        pins: &[Pin],
        model: &Model,
        known: &mut Shelf<Vec<Word>>,
    ) -> Option<Vec<Word>> {
        let Self { lines, blocks, weigher, unweighed, .. } = self;
        let index = self.next;
        let own = blocks.get(index)?.clone();
        let before = index.checked_sub(1).map_or(0..0, |before| blocks[before].clone());
        let after = blocks.get(index + 1).cloned().unwrap_or_default();
        let input = |digest: &mut DefaultHasher| {
            for block in [&before, &own, &after] {
                block.len().hash(digest);
                lines[block.clone()].iter().for_each(|line| hash_line(line, pins, digest));
            }
        };
        let shortlist = |(letters, danda): &Spelt| -> Shortlist {
            (model.splitter.split(letters, pins, &model.lexicon).unwrap_or_default(), *danda)
        };
        let find = || {
            if *unweighed < index {
                (*weigher, *unweighed) = (Weigher::default(), index - 1);
            }
            let mut weighed = None;
            while *unweighed <= index + 1 {
                let block = blocks.get(*unweighed).map(|block| &lines[block.clone()]);
                weighed =
                    weigher.advance(block.map(|block| block.iter().map(shortlist).collect()), &model.chooser);
                *unweighed += 1;
            }
            let mut words = Vec::new();
            for (line, (segments, _)) in weighed.into_iter().flatten().enumerate() {
                let letters = &lines[own.start + line].0;
                let mut placed = morph::words::place(&morph::choice::choose(&segments), letters, line);
                placed.iter_mut().for_each(|word| origin(letters, 0).back().word(word));
                words.extend(placed);
            }
            words
        };
        let mut words = known.recall(input, find);
        for word in &mut words {
            origin(&lines[own.start + word.line].0, own.start).word(word);
        }
        lines[before].fill_with(Spelt::default);
        self.next += 1;
        Some(words)
    }
}
