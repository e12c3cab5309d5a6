//! What the sentence detector is told: each word, the daṇḍa after it, and its place in the metre.
//!
//! A sentence that ends inside a line nearly always ends with a pāda, half-way along. So each word
//! carries the number of syllables before and after it in its line.

use crate::doc::Danda;
use crate::features::{Row, Token};
use crate::sound::{Sound, Sounds, VOWELS};

/// A line of more words than this has lost its daṇḍas, so that the lack of one says nothing.
const LONGEST_MARKED_LINE: usize = 45;

/// A word's syllables as they are counted in verse: one fewer if it merges with the next word.
fn syllables(form: &[Sound], next: Option<&Token>) -> usize {
    let merges = match (form, next.and_then(|next| next.form.first())) {
        ([.., b'e' | b'o'] | [.., b'a', b'H'], Some(&first)) => first == b'a',
        ([.., last], Some(&first)) => Sounds::of(b"aAiIuUf").contains(*last) && VOWELS.contains(first),
        _ => false,
    };
    form.iter().filter(|&&sound| VOWELS.contains(sound)).count() - usize::from(merges)
}

/// One row for each word of a line, from the word and the doubt about its analysis.
pub fn rows(words: &[(Token, f32)], danda: Option<Danda>, epic: bool) -> Vec<Row> {
    let danda = danda.filter(|_| words.len() <= LONGEST_MARKED_LINE);
    let next = |index: usize| words.get(index + 1).map(|word| &word.0);
    let lengths: Vec<usize> =
        (0..words.len()).map(|index| syllables(&words[index].0.form, next(index))).collect();
    let (mut before, mut after) = (0, lengths.iter().sum::<usize>());
    let row = |(index, (token, doubt)): (usize, &(Token, f32))| {
        before += lengths[index];
        after -= lengths[index];
        let if_marked = |value: usize| if danda.is_some() { value + 1 } else { 0 };
        let mark = match danda {
            Some(Danda::Single) if next(index).is_none() => 1,
            Some(Danda::Double) if next(index).is_none() => 2,
            _ => 0,
        };
        let mut row = Row::of_word(token, *doubt);
        row.push(if_marked(mark), 4);
        row.push(if_marked(before), 27);
        row.push(if_marked(after), 27);
        row.push(if_marked(before.abs_diff(after)), 5);
        row.push(lengths[index], 8);
        // Annotators of the epics punctuate in their own way, which is the way that we want.
        row.push(epic.into(), 2);
        row
    };
    words.iter().enumerate().map(row).collect()
}

pub(crate) fn table_size() -> usize {
    rows(&[Default::default()], None, true)[0].table_size
}
