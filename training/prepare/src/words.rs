//! The corpus word by word, for the lemma vectors, the sentence detector and the parser.

use std::path::Path;

use anvaya::Punctuation;
use anvaya::internals::{AGREEMENT_COLUMNS, LEMMA_VECTORS, RELATIONS, Row, Token, sentence_rows};
use anyhow::Result;

use crate::arrays::{Rows, array, save};
use crate::corpus::{Chapter, Corpus};

// A word's label is the set of marks that may follow it, as far as the annotation tells.
const NO_MARK: u8 = 1;
const COMMA: u8 = 2;
const STOP: u8 = 4;
/// In a chapter that is punctuated only here and there, a longer gap between stops may hide some.
const LONGEST_TRUSTED_GAP: usize = 32;

/// Whether a chapter's stops are close enough together for none to be missing.
pub fn is_complete(sentence_lengths: &[usize]) -> bool {
    sentence_lengths.iter().sum::<usize>() < 15 * sentence_lengths.len()
        && sentence_lengths.iter().all(|&length| length <= 100)
}

fn labels(chapter: &Chapter) -> Vec<u8> {
    let mut marks = Vec::new();
    for block in &chapter.blocks {
        marks.extend(block.words.iter().map(|word| (word.punctuation, block.is_treebank())));
        if let Some(last) = marks.last_mut().filter(|_| block.is_treebank()) {
            last.0 = Some(Punctuation::FullStop);
        }
    }
    let sentences: Vec<_> = marks.split_inclusive(|mark| mark.0 == Some(Punctuation::FullStop)).collect();
    let complete = is_complete(&Vec::from_iter(sentences.iter().map(|sentence| sentence.len())));
    let has_commas = marks.iter().any(|mark| mark.0 == Some(Punctuation::Comma));
    let short =
        |index: usize| sentences.get(index).is_some_and(|sentence| sentence.len() <= LONGEST_TRUSTED_GAP);
    let mut labels = Vec::new();
    for (index, sentence) in sentences.iter().enumerate() {
        let trusted = sentences.len() > 1
            && (complete || short(index) && (short(index + 1) || short(index.wrapping_sub(1))));
        labels.extend(sentence.iter().map(|&(mark, in_treebank)| match mark {
            Some(Punctuation::FullStop) => STOP,
            Some(_) => COMMA,
            None if !trusted && !in_treebank => NO_MARK | COMMA | STOP,
            None if has_commas => NO_MARK,
            None => NO_MARK | COMMA,
        }));
    }
    labels
}

pub fn export(corpus: &Corpus, path: &Path) -> Result<()> {
    let (mut marked, mut unmarked, mut plain) = (Rows::default(), Rows::default(), Rows::default());
    let (mut marks, mut heads, mut relations) = (Vec::new(), Vec::new(), Vec::new());
    let (mut block_ends, mut chapter_ends, mut epic) = (Vec::new(), Vec::new(), Vec::new());
    for chapter in &corpus.chapters {
        for (index, block) in chapter.blocks.iter().enumerate() {
            let words: Vec<(Token, f32)> = block.words.iter().map(|word| (corpus.token(word), 0.0)).collect();
            plain.extend(words.iter().map(|(token, doubt)| Row::of_word(token, *doubt)));
            marked.extend(sentence_rows(&words, chapter.danda(index), chapter.epic));
            unmarked.extend(sentence_rows(&words, None, chapter.epic));
            let arcs =
                block.words.iter().map(|word| word.arc.filter(|arc| usize::from(arc.0) <= words.len()));
            let tree: Option<Vec<(u16, u8)>> = arcs.collect();
            heads.extend(
                (0..words.len()).map(|word| tree.as_ref().map_or(-1, |tree| i32::from(tree[word].0))),
            );
            relations.extend((0..words.len()).map(|word| tree.as_ref().map_or(0, |tree| tree[word].1)));
            block_ends.push(heads.len() as i32);
        }
        marks.extend(labels(chapter));
        chapter_ends.push(heads.len() as i32);
        epic.push(u8::from(chapter.epic));
    }
    let arrays = [
        ("plain", plain.array()?),
        ("plain_table", plain.table_size()?),
        ("marked", marked.array()?),
        ("unmarked", unmarked.array()?),
        ("marked_table", marked.table_size()?),
        ("marks", array(&marks)?),
        ("heads", array(&heads)?),
        ("relations", array(&relations)?),
        ("block_ends", array(&block_ends)?),
        ("chapter_ends", array(&chapter_ends)?),
        ("epic", array(&epic)?),
        ("lemma_vectors", array(&const { [LEMMA_VECTORS as i32] })?),
        ("relation_count", array(&const { [RELATIONS.len() as i32] })?),
        (
            "agreement_columns",
            array(
                &const { [AGREEMENT_COLUMNS[0] as i32, AGREEMENT_COLUMNS[1] as i32, AGREEMENT_COLUMNS[2] as i32] },
            )?,
        ),
    ];
    save(path, arrays)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::{Block, Word};

    fn chapter(sentence_lengths: &[usize]) -> Chapter {
        let word = |punctuation| Word {
            form: Vec::new(),
            lemma: 0,
            tag: Default::default(),
            punctuation,
            arc: None,
        };
        let sentence = |&length: &usize| {
            (1..=length).map(move |at| word((at == length).then_some(Punctuation::FullStop)))
        };
        let block = Block {
            verse: Some(1),
            words: sentence_lengths.iter().flat_map(sentence).collect(),
            text: Vec::new(),
        };
        Chapter { blocks: vec![block], ..Chapter::default() }
    }

    #[test]
    fn a_missing_stop_means_nothing_in_a_long_gap() {
        let labels = labels(&chapter(&[2, 2, 200]));
        assert_eq!(labels[..5], [NO_MARK | COMMA, STOP, NO_MARK | COMMA, STOP, NO_MARK | COMMA | STOP]);
    }
}
