//! Runs single stages on a document whose words are given, as those of a CoNLL-U file are.

use std::ops::Range;

use crate::doc::{Doc, Word};
use crate::morph::{self, Shortlist, Weigher};
use crate::pipeline::note_cut_sentence;
use crate::sandhi::rules::to_pausa;
use crate::sentence::Punctuator;
use crate::sound::{self, AVAGRAHA, SPACE, Sound};
use crate::syntax::registry::System;
use crate::{Error, Model, Options, karaka, window};

/// A word's form as the lexicon spells it; `None` if it is not one word of IAST.
fn form(word: &Word) -> Option<Vec<Sound>> {
    let mut form = sound::from_iast(&word.analysis.form)?;
    form.retain(|&sound| sound != SPACE);
    to_pausa(&mut form);
    (!form.is_empty()).then_some(form)
}

/// The forms of each line that has words, and the blocks of those lines.
fn lines_and_blocks(words: &[&mut Word]) -> (Vec<Vec<Vec<Sound>>>, Vec<Range<usize>>) {
    // No word is spelt with an avagraha alone, so it stands for a form that cannot be read.
    let forms = |line: &[&mut Word]| line.iter().map(|word| form(word).unwrap_or(vec![AVAGRAHA])).collect();
    let lines: Vec<Vec<Vec<Sound>>> = words.chunk_by(|a, b| a.line == b.line).map(forms).collect();
    let blocks = window::blocks(lines.iter().map(|line| line.iter().flatten().copied()));
    (lines, blocks)
}

fn words_of(sentences: &mut [crate::doc::Sentence]) -> Vec<&mut Word> {
    sentences.iter_mut().flat_map(|sentence| &mut sentence.words).collect()
}

impl Model {
    /// Finds each given word's lemma and features anew, from the forms alone.
    pub fn retag(&self, doc: &mut Doc) {
        let mut words = words_of(&mut doc.sentences);
        let (lines, blocks) = lines_and_blocks(&words);
        let dandas: Vec<_> = words
            .chunk_by(|a, b| a.line == b.line)
            .map(|line| doc.lines.get(line[0].line).and_then(|line| line.danda))
            .collect();
        let shortlist =
            |line: usize| -> Shortlist { (self.splitter.look_up(&lines[line], &self.lexicon), dandas[line]) };
        let blocks = blocks.into_iter().map(|block| Some(block.map(shortlist).collect())).chain([None]);
        let mut weigher = Weigher::default();
        let mut words = words.iter_mut();
        for (segments, _) in blocks.filter_map(|block| weigher.advance(block, &self.chooser)).flatten() {
            for (choice, word) in morph::choice::choose(&segments).iter().zip(&mut words) {
                let (span, readable, given) = (word.span, form(word).is_some(), word.analysis.form.clone());
                morph::words::fill(word, choice, |_| span);
                if !readable {
                    word.analysis.lemma.clone_from(&given);
                }
                word.analysis.form = given;
            }
        }
    }

    /// Regroups the given words into sentences, from their lemmas, features and lines' daṇḍas.
    pub fn punctuate(&self, doc: &mut Doc, options: &Options) -> Result<(), Error> {
        let mut punctuator = Punctuator::new(options.detector, self)?;
        let (lines, blocks) = lines_and_blocks(&words_of(&mut doc.sentences));
        let unattached =
            |word| Word { attachment: None, other_attachments: Vec::new(), anvaya: None, ..word };
        let mut words = std::mem::take(&mut doc.sentences)
            .into_iter()
            .flat_map(|sentence| sentence.words)
            .map(unattached);
        let blocks = blocks
            .into_iter()
            .map(|block| Some(words.by_ref().take(lines[block].iter().map(Vec::len).sum()).collect()));
        for block in blocks.chain([None]) {
            doc.sentences.extend(punctuator.advance(
                block,
                &doc.lines,
                &options.pins,
                &self.lexicon,
                &mut Default::default(),
            ));
        }
        if punctuator.has_cut {
            note_cut_sentence(&mut doc.notices);
        }
        Ok(())
    }

    /// Gives each given sentence a tree. Its words stay as they are, so with kāraka labels a compound's
    /// members hang on its last by the relation `samāsaḥ`.
    pub fn parse(&self, doc: &mut Doc, options: &Options) -> Result<(), Error> {
        let parser = System::chosen(options)?.load(self)?;
        for sentence in &mut doc.sentences {
            let (pins, labels) = (&options.pins, options.labels);
            if let Some(merged) = self.parse_sentence(sentence, pins, labels, &*parser) {
                karaka::unmerge(merged, &mut sentence.words);
            }
        }
        Ok(())
    }
}
