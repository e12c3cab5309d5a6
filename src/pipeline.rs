//! Runs the stages in order on a text, a block of lines at a time.

use std::collections::VecDeque;
use std::ops::Range;

use crate::doc::{Doc, Line, Notice, Sentence, Span, Word};
use crate::morph::{self, Shortlist, Weigher};
use crate::sentence::{LONGEST_SENTENCE, Punctuator};
use crate::stream::{Letter, Phrase};
use crate::{Error, Model, Pin, Scheme, grammar, metre, prose, sandhi, sound, syntax, text, window};

/// How to read a text.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The scheme of the source; detected if `None`.
    pub scheme: Option<Scheme>,
    pub pins: Vec<Pin>,
}

/// A text being read.
pub struct Reading {
    outline: Doc,
    pins: Vec<Pin>,
    /// Each line's letters, until its words are found.
    letters: Vec<Vec<Letter>>,
    /// The blocks of lines that have not yet been split.
    blocks: std::vec::IntoIter<Range<usize>>,
    /// The first line whose words have not yet been found.
    next_line: usize,
    weigher: Weigher,
    punctuator: Punctuator,
    unparsed: VecDeque<Sentence>,
    finished: bool,
}

fn line(phrase: &Phrase) -> Line {
    let (first, last) = (phrase.letters[0], phrase.letters[phrase.letters.len() - 1]);
    Line {
        span: Span::new(first.span.start, last.span.end),
        text: phrase.letters.iter().map(|letter| sound::iast(letter.sound)).collect(),
        danda: phrase.danda,
        danda_span: phrase.danda_span,
        cite: phrase.cite.clone(),
        ..Line::default()
    }
}

pub(crate) fn note_cut_sentence(notices: &mut Vec<Notice>) {
    let message = format!("A sentence of over {LONGEST_SENTENCE} words was cut where it most likely ends.");
    if notices.iter().all(|notice| notice.message != message) {
        notices.push(Notice { message });
    }
}

impl Model {
    /// Analyses a whole text.
    pub fn read(&self, source: &str, options: &Options) -> Result<Doc, Error> {
        let mut reading = self.start(source, options)?;
        let sentences = std::iter::from_fn(|| reading.next_sentence(self)).collect();
        Ok(Doc { sentences, ..reading.outline })
    }

    /// Starts on a text, whose sentences then come one at a time from [`Reading::next_sentence`].
    pub fn start(&self, source: &str, options: &Options) -> Result<Reading, Error> {
        let stream = text::read(source, options.scheme, &self.lexicon)?;
        let mut lines: Vec<Line> = stream.phrases.iter().map(line).collect();
        metre::scan(&mut lines);
        let letters: Vec<Vec<Letter>> = stream.phrases.into_iter().map(|phrase| phrase.letters).collect();
        // A correction that does not fit is refused now, since a reading cannot fail half-way.
        for letters in &letters {
            if options.pins.iter().any(|pin| sandhi::pins::span_in(pin, letters).is_some()) {
                self.splitter.split(letters, &options.pins, &self.lexicon)?;
            }
        }
        let (schemes, asides, notices) = (stream.schemes, stream.asides, stream.notices);
        Ok(Reading {
            outline: Doc { source: source.into(), schemes, lines, asides, notices, ..Doc::default() },
            pins: options.pins.clone(),
            blocks: window::blocks(letters.iter().map(|line| line.iter().map(|letter| letter.sound)))
                .into_iter(),
            letters,
            next_line: 0,
            weigher: Weigher::default(),
            punctuator: Punctuator::default(),
            unparsed: VecDeque::new(),
            finished: false,
        })
    }

    /// Gives a sentence its tree, and all that follows from the tree.
    pub(crate) fn parse_sentence(&self, sentence: &mut Sentence, pins: &[Pin]) {
        syntax::parse(&mut sentence.words, pins, &self.parser, &self.lexicon);
        grammar::describe(sentence, |lemma| self.lexicon.usual_gender(lemma));
        prose::order(sentence);
    }
}

impl Reading {
    /// The text's lines, asides, schemes and notices, without sentences. Notices may be added as it is read.
    pub fn outline(&self) -> &Doc {
        &self.outline
    }

    /// The next sentence, by the model that started the reading.
    pub fn next_sentence(&mut self, model: &Model) -> Option<Sentence> {
        while self.unparsed.is_empty() && !self.finished {
            let words = self.next_words(model);
            self.finished = words.is_none();
            let lines = &self.outline.lines;
            self.unparsed.extend(self.punctuator.advance(
                words,
                lines,
                &self.pins,
                &model.detector,
                &model.lexicon,
            ));
            if self.punctuator.has_cut {
                note_cut_sentence(&mut self.outline.notices);
            }
        }
        let mut sentence = self.unparsed.pop_front()?;
        model.parse_sentence(&mut sentence, &self.pins);
        Some(sentence)
    }

    /// The words of the next block of lines.
    fn next_words(&mut self, model: &Model) -> Option<Vec<Word>> {
        let weighed = loop {
            let shortlist = |line: usize| -> Shortlist {
                let segments = model.splitter.split(&self.letters[line], &self.pins, &model.lexicon);
                (segments.unwrap_or_default(), self.outline.lines[line].danda)
            };
            let block = self.blocks.next().map(|lines| lines.map(shortlist).collect());
            let at_end = block.is_none();
            match self.weigher.advance(block, &model.chooser) {
                None if !at_end => {}
                weighed => break weighed?,
            }
        };
        let mut words = Vec::new();
        for (segments, _) in weighed {
            let letters = std::mem::take(&mut self.letters[self.next_line]);
            words.extend(morph::words::place(&morph::choice::choose(&segments), &letters, self.next_line));
            self.next_line += 1;
        }
        Some(words)
    }
}
