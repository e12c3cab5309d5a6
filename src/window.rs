//! Lets a network read a text of any length in bounded, overlapping windows.
//!
//! A text is cut into blocks of lines, and each block is read with a little of its neighbours. The
//! cuts depend on the lines alone, so that a text gives the same result whole or streamed, and an
//! edit changes only the blocks near it.

use std::ops::Range;

use crate::sound::{Sound, VOWELS};
use crate::{cores, hash};

/// A block has at least the first number of syllables, and ends once it has the second.
const BLOCK_SYLLABLES: Range<usize> = 400..900;

/// How many blocks go through a stage together.
pub(crate) fn batch() -> usize {
    cores::batch(12)
}

/// Groups lines into blocks.
#[derive(Default)]
pub(crate) struct Cutter {
    syllables: usize,
}

impl Cutter {
    /// Whether the next line ends its block. Only vowels count, since the spellings of one text agree on them.
    pub fn ends_block(&mut self, line: impl Iterator<Item = Sound>) -> bool {
        let vowels: Vec<Sound> = line.filter(|&sound| VOWELS.contains(sound)).collect();
        self.syllables += vowels.len().max(1);
        let at_landmark = hash::bucket(hash::of_bytes(&vowels), 6) == 0;
        if self.syllables >= BLOCK_SYLLABLES.end || self.syllables >= BLOCK_SYLLABLES.start && at_landmark {
            self.syllables = 0;
        }
        self.syllables == 0
    }
}

/// A block and its neighbours.
#[derive(Clone, Copy)]
pub(crate) struct Around<Block> {
    pub before: Option<Block>,
    pub own: Block,
    pub after: Option<Block>,
}

impl<Block> Around<Block> {
    pub fn map<Other>(self, mut convert: impl FnMut(Block) -> Other) -> Around<Other> {
        Around {
            before: self.before.map(&mut convert),
            own: convert(self.own),
            after: self.after.map(&mut convert),
        }
    }
}

impl<Input> Around<&[Input]> {
    /// The block's own outputs, when `network` sees `context` inputs of each neighbour too.
    /// `network` has one output for each input.
    pub fn read<Output>(self, context: usize, network: impl FnOnce(&[&Input]) -> Vec<Output>) -> Vec<Output> {
        let before = self.before.map_or(&[][..], |before| &before[before.len().saturating_sub(context)..]);
        let after = self.after.unwrap_or_default().iter().take(context);
        let window: Vec<&Input> = before.iter().chain(self.own).chain(after).collect();
        network(&window).into_iter().skip(before.len()).take(self.own.len()).collect()
    }
}

/// Holds a block back until the one after it is known.
pub(crate) struct Window<Block> {
    blocks: Vec<Block>,
    /// How many of them have had their turn, and stay only as a neighbour.
    done: usize,
}

impl<Block> Default for Window<Block> {
    fn default() -> Self {
        Self { blocks: Vec::new(), done: 0 }
    }
}

impl<Block: Sync> Window<Block> {
    /// Takes the `next` blocks, and gives what `work` makes of each whose neighbours are now known.
    pub fn advance<Output: Send>(
        &mut self,
        next: impl IntoIterator<Item = Block>,
        at_end: bool,
        work: impl Fn(Around<&Block>) -> Output + Send + Sync,
    ) -> Vec<Output> {
        self.blocks.extend(next);
        let blocks = &self.blocks;
        let end = blocks.len().saturating_sub(usize::from(!at_end));
        let around =
            |at: usize| Around { before: blocks[..at].last(), own: &blocks[at], after: blocks.get(at + 1) };
        let outputs = cores::map((self.done..end).map(around), work);
        self.done = end.min(1);
        self.blocks.drain(..end - self.done);
        outputs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_is_read_with_its_neighbours_however_the_blocks_come() {
        let blocks = [vec![1, 2], vec![10, 20], vec![100], vec![1000, 2000]];
        let total =
            |inputs: &[&u32]| inputs.iter().map(|&&own| (own, inputs.iter().copied().sum::<u32>())).collect();
        let read = |around: Around<&&Vec<u32>>| around.map(|block| block.as_slice()).read(1, total);
        let expected = [
            vec![(1, 13), (2, 13)],
            vec![(10, 132), (20, 132)],
            vec![(100, 1120)],
            vec![(1000, 3100), (2000, 3100)],
        ];
        for size in 1..=blocks.len() {
            let mut window = Window::default();
            let mut outputs = window.advance([], false, read);
            blocks.chunks(size).for_each(|batch| outputs.extend(window.advance(batch, false, read)));
            assert_eq!(outputs, expected[..3]);
            assert_eq!(window.advance([], true, read), expected[3..]);
        }
    }

    #[test]
    fn cuts_come_back_after_an_edit() {
        let line = |number: u64| {
            (0..16).map(move |at| b"aAiue"[hash::bucket(hash::mix(hash::mix(0, number), at), 5)])
        };
        let ends = |first: u64| {
            let mut cutter = Cutter::default();
            Vec::from_iter((first..1200).filter(|&number| cutter.ends_block(line(number))))
        };
        let (whole, shortened) = (ends(0), ends(3));
        let syllables = whole.windows(2).map(|pair| 16 * (pair[1] - pair[0]) as usize);
        assert!(
            syllables
                .into_iter()
                .all(|count| (BLOCK_SYLLABLES.start..BLOCK_SYLLABLES.end + 16).contains(&count))
        );
        assert_eq!(whole[whole.len() - 10..], shortened[shortened.len() - 10..]);
    }
}
