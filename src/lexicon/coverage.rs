//! How much like Sanskrit a run of letters is, without the cost of splitting it.

use super::{Cursor, Lexicon};
use crate::sound::{SPACE, Sounds};
use crate::stream::Letter;

impl Lexicon {
    /// From 0 to 1: the share of the letters that long known words cover.
    pub(crate) fn coverage(&self, letters: &[Letter]) -> f32 {
        let (mut covered, mut at) = (0, 0);
        while at < letters.len() {
            let length = self.longest_word(self.root(), &letters[at..]).unwrap_or(0);
            let alone =
                |at: Option<usize>| at.and_then(|at| letters.get(at)).is_none_or(|l| l.sound == SPACE);
            if length >= 4 || length >= 2 && alone(at.checked_sub(1)) && alone(Some(at + length)) {
                covered += length;
            }
            at += length.max(1);
        }
        covered as f32 / letters.iter().filter(|letter| letter.sound != SPACE).count().max(1) as f32
    }

    fn longest_word(&self, cursor: Cursor, letters: &[Letter]) -> Option<usize> {
        let mut known = false;
        self.complete(cursor, &[], &mut |_| known = true);
        let longer = letters.split_first().and_then(|(letter, rest)| {
            let sounds = Sounds::of(&[letter.sound]).union(letter.others).iter();
            let next = sounds.flat_map(|sound| self.step(cursor, sound)).flatten();
            next.filter_map(|next| self.longest_word(next, rest)).max()
        });
        longer.map(|length| length + 1).or(known.then_some(0))
    }
}
