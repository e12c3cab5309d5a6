//! Lets a text be read again at the cost of what has changed in it.
//!
//! Each stage's result is kept under a digest of all that the stage was given, counted from where that
//! begins. So a verse is found again after a line is put in above it, and nothing is ever out of date.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Pin, Sentence, Span, Word};

/// What one model has worked out. By default it has no room, and costs nothing.
#[derive(Default)]
pub(crate) struct Memory {
    /// Of a block of lines.
    pub words: Results<Vec<Word>>,
    /// The odds of each mark after each word of a window.
    pub marks: Results<Vec<[f32; 3]>>,
    pub trees: Results<Sentence>,
}

#[cfg(any(test, target_arch = "wasm32"))]
impl Memory {
    /// Makes room for all of `source`, up to a long book of the epic.
    pub fn fit(&mut self, source: &str) {
        // A word takes about seven bytes in the tersest scheme; the rest is for the windows' overlap.
        let words = (source.len() / 4).clamp(5_000, 200_000);
        (self.words.room, self.marks.room, self.trees.room) = (words, words, words);
    }
}

/// A result's size in words.
pub(crate) trait Size {
    fn size(&self) -> usize;
}

impl<T> Size for Vec<T> {
    fn size(&self) -> usize {
        self.len()
    }
}

impl Size for Sentence {
    fn size(&self) -> usize {
        self.words.len()
    }
}

/// One stage's results: at least the `room` words that were last used, and about twice that at most.
#[derive(Default)]
pub(crate) struct Results<T> {
    room: usize,
    kept: Mutex<Kept<T>>,
}

#[derive(Default)]
struct Kept<T> {
    recent: HashMap<u64, T>,
    recent_size: usize,
    older: HashMap<u64, T>,
}

impl<T: Clone + Size> Results<T> {
    pub fn has_room(&self) -> bool {
        self.room > 0
    }

    fn kept(&self) -> MutexGuard<'_, Kept<T>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What `work` gives. `input` must hash all that this depends on.
    pub fn recall(&self, input: impl FnOnce(&mut DefaultHasher), work: impl FnOnce() -> T) -> T {
        if !self.has_room() {
            return work();
        }
        let mut digest = DefaultHasher::new();
        input(&mut digest);
        let key = digest.finish();
        if let Some(result) = self.kept().recent.get(&key) {
            return result.clone();
        }
        let older = self.kept().older.remove(&key);
        let result = older.unwrap_or_else(work);
        let mut kept = self.kept();
        if kept.recent_size >= self.room {
            kept.older = std::mem::take(&mut kept.recent);
            kept.recent_size = 0;
        }
        kept.recent_size += result.size();
        kept.recent.insert(key, result.clone());
        result
    }
}

/// Hashes every field, those that are added later too.
pub(crate) fn hash_fields(value: &impl serde::Serialize, digest: &mut DefaultHasher) {
    postcard::to_allocvec(value).expect("plain data serialises").hash(digest);
}

/// A move along the source and its lines. It wraps, so that it can go either way.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    pub bytes: usize,
    pub lines: usize,
}

impl Shift {
    pub fn back(self) -> Self {
        Self { bytes: self.bytes.wrapping_neg(), lines: self.lines.wrapping_neg() }
    }

    pub fn span(self, span: Span) -> Span {
        Span::new(span.start.wrapping_add(self.bytes), span.end.wrapping_add(self.bytes))
    }

    pub fn word(self, word: &mut Word) {
        word.span = self.span(word.span);
        word.line = word.line.wrapping_add(self.lines);
        word.alternatives.iter_mut().for_each(|other| other.span = self.span(other.span));
        word.members.iter_mut().for_each(|member| self.word(member));
    }

    pub fn sentence(self, mut sentence: Sentence) -> Sentence {
        sentence.span = self.span(sentence.span);
        sentence.words.iter_mut().for_each(|word| self.word(word));
        sentence
    }

    pub fn pin(self, pin: &Pin) -> Pin {
        let mut pin = pin.clone();
        pin.spans_mut().for_each(|span| *span = self.span(*span));
        pin
    }
}

#[cfg(all(test, feature = "builtin-models"))]
mod tests;
