//! Runs the stages in order on a text, a block of lines at a time.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::doc::{Doc, Line, Notice, Sentence, Span, Word};
use crate::finder::{Finder, Spelt};
use crate::memory::{Memory, Shelf, Shift, hash_fields};
use crate::sentence::{LONGEST_SENTENCE, Punctuator};
use crate::stream::Phrase;
use crate::syntax::Parse;
use crate::syntax::registry::System;
use crate::{
    DetectorName, Error, Labels, Model, ParserName, Pin, Scheme, grammar, karaka, metre, prose, sandhi,
    sound, syntax, text,
};

/// How to read a text.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The scheme of the source; detected if `None`.
    pub scheme: Option<Scheme>,
    pub pins: Vec<Pin>,
    pub labels: Labels,
    /// The label set's best parser if `None`.
    pub parser: Option<ParserName>,
    pub detector: DetectorName,
}

impl Options {
    /// Fails if the parser lacks the label set.
    pub fn check(&self) -> Result<(), Error> {
        System::chosen(self).map(drop)
    }
}

/// A text being read.
pub struct Reading {
    outline: Doc,
    pins: Vec<Pin>,
    system: &'static System,
    parser: Arc<dyn Parse>,
    finder: Finder,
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
    /// The optional packs that [`Self::add_pack`] must be given before a text is read with `options`.
    pub fn missing_packs(&self, options: &Options) -> Result<Vec<&'static str>, Error> {
        let needed = [Some(System::chosen(options)?.pack), options.detector.pack()].into_iter().flatten();
        Ok(needed.filter(|name| Self::OPTIONAL_PACKS.contains(name) && !self.has_pack(name)).collect())
    }

    /// Analyses a whole text.
    pub fn read(&self, source: &str, options: &Options) -> Result<Doc, Error> {
        let mut reading = self.start(source, options)?;
        let sentences = std::iter::from_fn(|| reading.next_sentence(self)).collect();
        Ok(Doc { sentences, ..reading.outline })
    }

    /// Starts on a text, whose sentences then come one at a time from [`Reading::next_sentence`].
    pub fn start(&self, source: &str, options: &Options) -> Result<Reading, Error> {
        let system = System::chosen(options)?;
        let parser = system.load(self)?;
        let punctuator = Punctuator::new(options.detector, self)?;
        let stream = text::read(source, options.scheme, &self.lexicon)?;
        let mut lines: Vec<Line> = stream.phrases.iter().map(line).collect();
        metre::scan(&mut lines);
        let spelt: Vec<Spelt> =
            stream.phrases.into_iter().map(|phrase| (phrase.letters, phrase.danda)).collect();
        // A correction that does not fit is refused now, since a reading cannot fail half-way.
        for (letters, _) in &spelt {
            if options.pins.iter().any(|pin| sandhi::pins::span_in(pin, letters).is_some()) {
                self.splitter.split(letters, &options.pins, &self.lexicon)?;
            }
        }
        let (schemes, asides, notices) = (stream.schemes, stream.asides, stream.notices);
        Ok(Reading {
            outline: Doc { source: source.into(), schemes, lines, asides, notices, ..Doc::default() },
            pins: options.pins.clone(),
            system,
            parser,
            finder: Finder::new(spelt),
            punctuator,
            unparsed: VecDeque::new(),
            finished: false,
        })
    }

    /// Gives a sentence its tree, and all that follows from the tree.
    ///
    /// A kāraka tree is of other words, since compounds are whole in it, and so is returned.
    pub(crate) fn parse_sentence(
        &self,
        sentence: &mut Sentence,
        pins: &[Pin],
        labels: Labels,
        parser: &dyn Parse,
    ) -> Option<Vec<Word>> {
        // A compound's kind and the prose order are read off a UD tree, whichever labels are shown.
        let ud = if labels == Labels::Ud { parser } else { &*self.parser };
        syntax::parse(&mut sentence.words, pins, ud, Labels::Ud, &self.lexicon);
        grammar::describe(sentence, |lemma| self.lexicon.usual_gender(lemma));
        prose::order(sentence);
        (labels == Labels::Karaka).then(|| {
            let mut words = karaka::merge(&sentence.words);
            syntax::parse(&mut words, pins, parser, labels, &self.lexicon);
            words
        })
    }
}

impl Reading {
    /// The text's lines, asides, schemes and notices, without sentences. Notices may be added as it is read.
    pub fn outline(&self) -> &Doc {
        &self.outline
    }

    /// The next sentence, by the model that started the reading.
    pub fn next_sentence(&mut self, model: &Model) -> Option<Sentence> {
        self.next_recalling(model, &mut Memory::default())
    }

    /// The same, sparing the work that `memory` has seen this model do.
    pub(crate) fn next_recalling(&mut self, model: &Model, memory: &mut Memory) -> Option<Sentence> {
        while self.unparsed.is_empty() && !self.finished {
            let words = self.finder.next_block(&self.pins, model, &mut memory.words);
            self.finished = words.is_none();
            let lines = &self.outline.lines;
            self.unparsed.extend(self.punctuator.advance(
                words,
                lines,
                &self.pins,
                &model.lexicon,
                &mut memory.marks,
            ));
            if self.punctuator.has_cut {
                note_cut_sentence(&mut self.outline.notices);
            }
        }
        let sentence = self.unparsed.pop_front()?;
        Some(self.parse_recalling(sentence, model, &mut memory.trees))
    }

    /// Parses a sentence as if it stood at the start of the text, so that it is known again when it moves.
    fn parse_recalling(&self, sentence: Sentence, model: &Model, known: &mut Shelf<Sentence>) -> Sentence {
        let origin = Shift { bytes: sentence.span.start, lines: sentence.words[0].line };
        let is_own = |pin: &&Pin| matches!(pin, Pin::Arc { span, .. } if span.overlaps(sentence.span));
        let pins: Vec<Pin> = self.pins.iter().filter(is_own).map(|pin| origin.back().pin(pin)).collect();
        let unparsed = origin.back().sentence(sentence);
        let parse = || {
            let mut sentence = unparsed.clone();
            if let Some(merged) =
                model.parse_sentence(&mut sentence, &pins, self.system.labels, &*self.parser)
            {
                sentence.words = merged;
            }
            sentence
        };
        origin.sentence(known.recall(
            |digest| hash_fields(&(&unparsed, &pins, self.system.labels, self.system.name), digest),
            parse,
        ))
    }
}
