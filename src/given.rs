//! Runs single stages on a document whose words are given, as those of a CoNLL-U file are.

use crate::doc::{Doc, Line, Word};
use crate::memory::Results;
use crate::morph::choice::Choice;
use crate::morph::{self, Unweighed};
use crate::sandhi::rules::to_pausa;
use crate::sentence::{LineOfWords, Punctuator};
use crate::sound::{self, AVAGRAHA, SPACE, Sound};
use crate::syntax::registry::System;
use crate::window::{self, Around, Cutter, Window};
use crate::{Error, Model, Options, cores, karaka};

/// A word's form as the lexicon spells it; `None` if it is not one word of IAST.
fn form(word: &Word) -> Option<Vec<Sound>> {
    let mut form = sound::from_iast(&word.analysis.form)?;
    form.retain(|&sound| sound != SPACE);
    to_pausa(&mut form);
    (!form.is_empty()).then_some(form)
}

/// The forms of a line's words. No word is spelt with an avagraha alone, so it stands for an unreadable one.
fn forms(line: &LineOfWords) -> Vec<Vec<Sound>> {
    line.words.iter().map(|word| form(word).unwrap_or(vec![AVAGRAHA])).collect()
}

/// Groups words by their `lines`, and the lines into blocks.
fn blocks(words: impl Iterator<Item = Word>, lines: &[Line]) -> impl Iterator<Item = Vec<LineOfWords>> {
    let (mut words, mut cutter) = (words.peekable(), Cutter::default());
    std::iter::from_fn(move || {
        let mut block = Vec::new();
        while let Some(index) = words.peek().map(|word| word.line) {
            let line = LineOfWords {
                words: std::iter::from_fn(|| words.next_if(|word| word.line == index)).collect(),
                danda: lines.get(index).and_then(|line| line.danda),
                end: lines.get(index).map_or(0, |line| line.span.end),
            };
            let ends_block = cutter.ends_block(forms(&line).into_iter().flatten());
            block.push(line);
            if ends_block {
                break;
            }
        }
        (!block.is_empty()).then_some(block)
    })
}

/// Gives `work` a batch of blocks at a time, and tells it which batch is the last.
fn in_batches<Block>(blocks: impl Iterator<Item = Block>, mut work: impl FnMut(Vec<Block>, bool)) {
    let mut blocks = blocks.peekable();
    while blocks.peek().is_some() {
        let batch = blocks.by_ref().take(window::batch()).collect();
        work(batch, blocks.peek().is_none());
    }
}

fn retag_word(word: &mut Word, choice: &Choice) {
    let (span, readable, given) = (word.span, form(word).is_some(), word.analysis.form.clone());
    morph::words::fill(word, choice, |_| span);
    if !readable {
        word.analysis.lemma.clone_from(&given);
    }
    word.analysis.form = given;
}

impl Model {
    /// Finds each given word's lemma and features anew, from the forms alone.
    pub(crate) fn retag(&self, doc: &mut Doc) {
        let shortlist = |line: &LineOfWords| (self.splitter.look_up(&forms(line), &self.lexicon), line.danda);
        let split = |lines: Vec<LineOfWords>| (Unweighed::new(lines.iter().map(shortlist).collect()), lines);
        let retag = |block: Around<&(Unweighed, Vec<LineOfWords>)>| {
            let weighed = morph::weigh(block.map(|block| &block.0), &self.chooser);
            let mut retagged = Vec::new();
            for ((segments, _), line) in weighed.iter().zip(&block.own.1) {
                let mut words = line.words.clone();
                let choices = morph::choice::choose(segments);
                words.iter_mut().zip(&choices).for_each(|(word, choice)| retag_word(word, choice));
                retagged.extend(words);
            }
            retagged
        };
        let lengths: Vec<usize> = doc.sentences.iter().map(|sentence| sentence.words.len()).collect();
        let words = doc.sentences.iter_mut().flat_map(|sentence| std::mem::take(&mut sentence.words));
        let (mut window, mut retagged) = (Window::default(), Vec::new());
        in_batches(blocks(words, &doc.lines), |batch, at_end| {
            retagged.extend(window.advance(cores::map(batch, split), at_end, retag));
        });
        let mut words = retagged.into_iter().flatten();
        for (sentence, length) in doc.sentences.iter_mut().zip(lengths) {
            sentence.words = words.by_ref().take(length).collect();
        }
    }

    /// Regroups the given words into sentences, from their lemmas, features and lines' daṇḍas.
    pub(crate) fn punctuate(&self, doc: &mut Doc, options: &Options) -> Result<(), Error> {
        let mut punctuator = Punctuator::new(options.detector, self)?;
        let unattached =
            |word| Word { attachment: None, other_attachments: Vec::new(), anvaya: None, ..word };
        let words = std::mem::take(&mut doc.sentences).into_iter().flat_map(|sentence| sentence.words);
        let (pins, unknown) = (&options.pins, Results::default());
        in_batches(blocks(words.map(unattached), &doc.lines), |batch, at_end| {
            doc.sentences.extend(punctuator.advance(batch, at_end, pins, &self.lexicon, &unknown));
        });
        doc.notices.extend(punctuator.notice().filter(|notice| !doc.notices.contains(notice)));
        Ok(())
    }

    /// Gives each given sentence a tree. Its words stay as they are, so with kāraka labels a compound's
    /// members hang on its last by the relation `samāsaḥ`.
    pub fn parse(&self, doc: &mut Doc, options: &Options) -> Result<(), Error> {
        let parser = System::chosen(options)?.load(self)?;
        cores::map(&mut doc.sentences, |sentence| {
            if let Some(merged) = self.parse_sentence(sentence, &options.pins, options.labels, &*parser) {
                karaka::unmerge(merged, &mut sentence.words);
            }
        });
        Ok(())
    }
}
