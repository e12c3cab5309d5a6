//! CoNLL-U, the table format of Universal Dependencies: a row a word, a block a sentence.
//!
//! Words that are written as one stand under a range, which has the letters with sandhi:
//!
//! ```text
//! 3-4  caiva  _    _
//! 3    ca     ca   CCONJ
//! 4    eva    eva  PART
//! ```

mod block;
mod read;
mod regroup;
#[cfg(test)]
mod tests;
mod to_doc;
mod write;

use std::fmt;

use self::block::{Block, Row, comment_parts};
pub(super) use self::write::sentence;
use crate::script::{to_iast, transliterate};
use crate::{Doc, Error, Glosses, Model, Options, Scheme, Word, karaka};

/// One document of a CoNLL-U file, to which the models add layers.
///
/// It displays as CoNLL-U, with every column and comment that was not predicted as it was read.
#[derive(Debug, Clone)]
pub struct Conllu {
    name: String,
    /// What its forms and lemmas are written in.
    scheme: Scheme,
    blocks: Vec<Block>,
    /// The same words in the same order.
    doc: Doc,
}

impl Conllu {
    /// The most words in a sentence that [`Self::parse`] takes, since it scores every pair.
    pub const MAX_SENTENCE_WORDS: usize = 1000;

    /// Reads a file's documents: one for each `# newdoc`. `name` stands in where one has no id.
    ///
    /// Without a `scheme`, forms and lemmas are taken to be in IAST or an Indian script.
    pub fn read(name: &str, text: &str, scheme: Option<Scheme>) -> Result<Vec<Self>, Error> {
        let mut documents: Vec<Vec<Block>> = Vec::new();
        for block in read::blocks(text)? {
            let is_new = block.comment("newdoc id").or(block.comment("newdoc")).is_some();
            match documents.last_mut() {
                Some(document) if !is_new => document.push(block),
                _ => documents.push(vec![block]),
            }
        }
        let several = documents.len() > 1;
        let document = |(blocks, number): (Vec<Block>, usize)| {
            let name = match blocks[0].comment("newdoc id") {
                Some(id) => id.to_owned(),
                None if several => format!("{name}-{number}"),
                None => name.to_owned(),
            };
            let scheme = scheme.unwrap_or_else(|| scheme_of(&blocks));
            Self { name, scheme, doc: to_doc::doc(&blocks, scheme), blocks }
        };
        Ok(documents.into_iter().zip(1..).map(document).collect())
    }

    /// Its `newdoc id`, or else a name made from the file's.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its words and their layers. The source is made up from the tokens.
    pub fn doc(&self) -> &Doc {
        &self.doc
    }

    /// Replaces LEMMA, UPOS and FEATS by what the model makes of the forms alone.
    pub fn retag(&mut self, model: &Model) -> Result<(), Error> {
        self.check_lengths()?;
        model.retag(&mut self.doc);
        let scheme = self.scheme;
        self.update_rows(|row, word| write::set_analysis(row, word, scheme));
        Ok(())
    }

    /// Takes the blocks as lines, and regroups their rows into sentences.
    pub fn punctuate(&mut self, model: &Model, options: &Options) -> Result<(), Error> {
        self.blocks.iter().try_for_each(read::check_tags)?;
        // The heads of a given tree are indices into the blocks that are about to change.
        for word in self.doc.sentences.iter_mut().flat_map(|sentence| &mut sentence.words) {
            (word.attachment, word.anvaya, word.punctuation) = (None, None, None);
        }
        model.punctuate(&mut self.doc, options)?;
        self.take_sentences();
        Ok(())
    }

    /// Replaces HEAD and DEPREL, and adds the prose order.
    ///
    /// A word without UPOS is analysed by its XPOS, if that is a tag of the kāraka treebank.
    pub fn parse(&mut self, model: &Model, options: &Options) -> Result<(), Error> {
        self.check_lengths()?;
        self.blocks.iter().try_for_each(read::check_tags)?;
        let words = self.doc.sentences.iter_mut().flat_map(|sentence| &mut sentence.words);
        for (row, word) in self.blocks.iter_mut().flat_map(Block::words_mut).zip(words) {
            if row.upos.is_empty() {
                karaka::apply_tag(word, &row.xpos, &model.lexicon);
            }
        }
        model.parse(&mut self.doc, options)?;
        self.take_trees();
        Ok(())
    }

    /// Glosses the words that have no gloss yet.
    pub fn add_glosses(&mut self, glosses: &Glosses) {
        self.doc.add_glosses(glosses);
        self.update_rows(|row, word| {
            if row.misc("Gloss").is_none() {
                write::set_gloss(row, word);
            }
        });
    }

    /// Rewrites FORM, LEMMA and `# text` in another script.
    pub fn transliterate(&mut self, script: Scheme) {
        let from = std::mem::replace(&mut self.scheme, script);
        for block in &mut self.blocks {
            for row in &mut block.rows {
                let sign = row.danda().map(|danda| super::danda_sign(danda, script));
                if sign.is_some() || !row.is_punctuation() {
                    for column in
                        [&mut row.form, &mut row.lemma].into_iter().filter(|column| !column.is_empty())
                    {
                        *column =
                            sign.clone().unwrap_or_else(|| transliterate(&to_iast(column, from), script));
                    }
                }
            }
            block.comments.retain(|comment| comment_parts(comment).0 != "text");
            block.add_comment("text", &block.text());
        }
    }

    fn check_lengths(&self) -> Result<(), Error> {
        let limit = Self::MAX_SENTENCE_WORDS;
        for block in &self.blocks {
            let words = block.rows.iter().filter(|row| row.is_word()).count();
            if words > limit {
                let problem =
                    format!("the sentence has {words} words, but the limit is {limit}: punctuate it first");
                return Err(Error::Conllu { line: block.line, problem });
            }
        }
        Ok(())
    }

    fn update_rows(&mut self, mut update: impl FnMut(&mut Row, &Word)) {
        let words = self.doc.sentences.iter().flat_map(|sentence| &sentence.words);
        self.blocks
            .iter_mut()
            .flat_map(Block::words_mut)
            .zip(words)
            .for_each(|(row, word)| update(row, word));
    }

    fn take_sentences(&mut self) {
        self.update_rows(|row, word| write::set_punctuation(row, word.punctuation));
        let lengths = self.doc.sentences.iter().map(|sentence| sentence.words.len());
        let ends = lengths.flat_map(|length| (1..=length).map(move |word| word == length));
        self.blocks = regroup::regroup(std::mem::take(&mut self.blocks), ends);
        self.complete_blocks();
        // A stop inside a multiword token moved to the token's end, so the sentences follow the blocks.
        let mut words =
            std::mem::take(&mut self.doc.sentences).into_iter().flat_map(|sentence| sentence.words);
        self.doc.sentences = (self.blocks.iter_mut())
            .filter_map(|block| to_doc::sentence(words.by_ref().take(block.words_mut().count()).collect()))
            .collect();
    }

    fn take_trees(&mut self) {
        let mut sentences = self.doc.sentences.iter();
        for block in &mut self.blocks {
            let sentence = block.rows.iter().any(Row::is_word).then(|| sentences.next()).flatten();
            write::set_tree(block, sentence.map_or(&[], |sentence| &sentence.words));
        }
        self.complete_blocks();
    }

    fn complete_blocks(&mut self) {
        self.blocks.iter_mut().zip(1..).for_each(|(block, number)| block.complete(&self.name, number));
    }
}

impl fmt::Display for Conllu {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.blocks.iter().try_for_each(|block| block.fmt(out))
    }
}

fn scheme_of(blocks: &[Block]) -> Scheme {
    let mut letters = blocks.iter().flat_map(|block| &block.rows).flat_map(|row| row.form.chars());
    letters
        .find_map(|letter| Scheme::of_char(letter).filter(|_| letter.is_alphabetic()))
        .unwrap_or(Scheme::Iast)
}
