//! What an unknown word may be, by its last sounds.

use super::tables::Guess;
use super::trie::{Builder, Trie};
use crate::sound::Sound;

/// The longest suffix from which an unknown word's grammar is guessed.
pub const LONGEST_GUESS: usize = 4;
/// The most guesses for one suffix.
pub const MOST_GUESSES: usize = 4;

pub(super) struct Guesses {
    all: Vec<Guess>,
    /// From each suffix, backwards, to the range of its guesses.
    suffixes: Trie,
}

impl Guesses {
    pub fn new(all: Vec<Guess>) -> Option<Self> {
        let mut suffixes = Builder::with_capacity(0);
        let mut start = 0;
        for guesses in all.chunk_by(|a, b| a.suffix == b.suffix) {
            let backwards = guesses[0].suffix.iter().rev();
            let shared = backwards.clone().zip(suffixes.key()).take_while(|(a, b)| a == b).count();
            suffixes.drop_last(suffixes.key().len() - shared)?;
            backwards.skip(shared).try_for_each(|&sound| suffixes.push(sound))?;
            let end = start + guesses.len() as u32;
            suffixes.set([start, end]).filter(|()| guesses.len() <= MOST_GUESSES)?;
            start = end;
        }
        Some(Self { suffixes: suffixes.finish()?, all })
    }

    /// The guesses of the longest suffix that has any. The whole form is not a suffix.
    pub fn of(&self, form: &[Sound]) -> &[Guess] {
        let (mut node, mut found) = (self.suffixes.root, [0, 0]);
        for back in 1..form.len().min(LONGEST_GUESS + 1) {
            let Some(child) = self.suffixes.child(node, form[form.len() - back]) else { break };
            (node, found) = (child, self.suffixes.value(child).unwrap_or(found));
        }
        &self.all[found[0] as usize..found[1] as usize]
    }
}
