//! Lets a network read a text of any length in bounded, overlapping windows.
//!
//! A text is cut into blocks of lines, and each block is read with a little of its neighbours. The
//! cuts depend on the lines alone, so that a text gives the same result whole or streamed, and an
//! edit changes only the blocks near it.

use std::ops::Range;

use crate::hash;
use crate::sound::{Sound, VOWELS};

/// A block has at least the first number of syllables, and ends once it has the second.
const BLOCK_SYLLABLES: Range<usize> = 200..500;

/// Groups lines into blocks. Only vowels count, since the spellings of one text agree on them.
pub(crate) fn blocks(lines: impl Iterator<Item = impl Iterator<Item = Sound>>) -> Vec<Range<usize>> {
    let mut blocks: Vec<Range<usize>> = Vec::new();
    let mut syllables = 0;
    for (index, line) in lines.enumerate() {
        match blocks.last_mut() {
            Some(block) if syllables > 0 => block.end += 1,
            _ => blocks.push(index..index + 1),
        }
        let vowels: Vec<Sound> = line.filter(|&sound| VOWELS.contains(sound)).collect();
        syllables += vowels.len().max(1);
        let at_landmark = hash::bucket(hash::of_bytes(&vowels), 6) == 0;
        if syllables >= BLOCK_SYLLABLES.end || syllables >= BLOCK_SYLLABLES.start && at_landmark {
            syllables = 0;
        }
    }
    blocks
}

/// Holds a block back until the one after it is known.
pub(crate) struct Window<Block, Input, const CONTEXT: usize> {
    before: Vec<Input>,
    waiting: Option<(Block, Vec<Input>)>,
}

impl<Block, Input, const CONTEXT: usize> Default for Window<Block, Input, CONTEXT> {
    fn default() -> Self {
        Self { before: Vec::new(), waiting: None }
    }
}

impl<Block, Input, const CONTEXT: usize> Window<Block, Input, CONTEXT> {
    /// Takes the next block with its inputs, and gives the one before it with its outputs.
    /// `network` has one output for each input.
    pub fn advance<Output>(
        &mut self,
        next: Option<(Block, Vec<Input>)>,
        network: impl FnOnce(&[&Input]) -> Vec<Output>,
    ) -> Option<(Block, Vec<Output>)> {
        let (block, mut inputs) = std::mem::replace(&mut self.waiting, next)?;
        let after = self.waiting.iter().flat_map(|next| next.1.iter().take(CONTEXT));
        let window: Vec<&Input> = self.before.iter().chain(&inputs).chain(after).collect();
        let outputs = network(&window).into_iter().skip(self.before.len()).take(inputs.len()).collect();
        self.before = inputs.split_off(inputs.len().saturating_sub(CONTEXT));
        Some((block, outputs))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_is_read_with_its_neighbours() {
        let mut window = Window::<char, u32, 1>::default();
        let total =
            |inputs: &[&u32]| inputs.iter().map(|&&own| (own, inputs.iter().copied().sum::<u32>())).collect();
        assert_eq!(window.advance(Some(('a', vec![1, 2])), total), None);
        assert_eq!(window.advance(Some(('b', vec![10, 20])), total), Some(('a', vec![(1, 13), (2, 13)])));
        assert_eq!(window.advance(None, total), Some(('b', vec![(10, 32), (20, 32)])));
        assert_eq!(window.advance(None, total), None);
    }

    #[test]
    fn cuts_come_back_after_an_edit() {
        let line = |number: u64| {
            (0..16).map(move |at| b"aAiue"[hash::bucket(hash::mix(hash::mix(0, number), at), 5)])
        };
        let whole = blocks((0..600).map(line));
        let shortened = blocks((3..600).map(line));
        assert!(whole.windows(2).all(|pair| pair[0].end == pair[1].start && pair[0].len() <= 32));
        assert_eq!(whole[whole.len() - 10].start, shortened[shortened.len() - 10].start + 3);
    }
}
