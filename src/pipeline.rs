//! Runs the stages in order on a text. Each takes a batch of blocks or sentences, on all cores.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::doc::{Doc, Notice, Section, Sentence, Span, Word};
use crate::finder::Finder;
use crate::memory::{Memory, Results, Shift, hash_fields};
use crate::outline::{Outline, Outliner};
use crate::sentence::Punctuator;
use crate::stream::SchemeTally;
use crate::syntax::Parse;
use crate::syntax::registry::System;
use crate::{Error, Labels, Model, Options, Pin, Scheme, cores, grammar, karaka, prose, sandhi, syntax};

/// More than a batch of blocks usually has.
const SENTENCES_FOR_EACH_CORE: usize = 1000;

/// One reading's progress. Each method is given the model and the source that started it.
pub(crate) struct Pipeline {
    pins: Vec<Pin>,
    system: &'static System,
    parser: Arc<dyn Parse>,
    pub outliner: Outliner,
    finder: Finder,
    punctuator: Punctuator,
    unparsed: VecDeque<Sentence>,
    finished: bool,
    schemes: SchemeTally,
    notices: Vec<Notice>,
}

/// Refuses a correction of words that does not fit its letters.
fn check_pins(pins: &[Pin], outliner: &Outliner, model: &Model, source: &str) -> Result<(), Error> {
    let span = |pin: &Pin| if let Pin::Words { span, .. } = pin { Some(*span) } else { None };
    let spans: Vec<Span> = pins.iter().filter_map(span).collect();
    outliner.look_ahead(source, &spans, &model.lexicon, |outline| {
        (outline.phrases.iter().map(|phrase| &phrase.letters))
            .filter(|letters| pins.iter().any(|pin| sandhi::pins::span_in(pin, letters).is_some()))
            .try_for_each(|letters| model.splitter.split(letters, pins, &model.lexicon).map(drop))
    })
}

impl Pipeline {
    pub fn start(model: &Model, source: &str, options: &Options) -> Result<Self, Error> {
        let system = System::chosen(options)?;
        let parser = system.load(model)?;
        let punctuator = Punctuator::new(options.detector, model)?;
        let outliner = Outliner::new(source, options.scheme, &model.lexicon)?;
        check_pins(&options.pins, &outliner, model, source)?;
        Ok(Self {
            pins: options.pins.clone(),
            system,
            parser,
            outliner,
            finder: Finder::default(),
            punctuator,
            unparsed: VecDeque::new(),
            finished: false,
            schemes: SchemeTally::default(),
            notices: Vec::new(),
        })
    }

    pub fn schemes(&self) -> Vec<Scheme> {
        self.schemes.ranked()
    }

    pub fn notices(&self) -> Vec<Notice> {
        self.notices.iter().cloned().chain(self.punctuator.notice()).collect()
    }

    pub fn into_doc(mut self, model: &Model, source: &str, memory: &Memory) -> Doc {
        let mut whole = Section::default();
        while let Some(section) = self.advance(model, source, memory) {
            whole.append(section);
        }
        let Section { lines, asides, sentences } = whole;
        Doc {
            source: source.into(),
            schemes: self.schemes(),
            lines,
            asides,
            sentences,
            notices: self.notices(),
        }
    }

    /// The next section, sparing the work that `memory` has seen this model do.
    pub fn advance(&mut self, model: &Model, source: &str, memory: &Memory) -> Option<Section> {
        let mut section = Section::default();
        while self.unparsed.is_empty() && !self.finished {
            if !self.finder.is_ready() {
                let outlines = self.outliner.advance(source, &model.lexicon);
                self.finished = outlines.is_empty();
                if !self.finished {
                    outlines.into_iter().for_each(|outline| self.take(outline, &mut section));
                    return Some(section);
                }
            }
            let words = self.finder.advance(&self.pins, model, &memory.words);
            let sentences =
                self.punctuator.advance(words, self.finished, &self.pins, &model.lexicon, &memory.marks);
            self.unparsed.extend(sentences);
        }
        let count = self.unparsed.len().min(cores::batch(SENTENCES_FOR_EACH_CORE));
        let next: Vec<Sentence> = self.unparsed.drain(..count).collect();
        section.sentences = cores::map(next, |sentence| self.parse_recalling(sentence, model, &memory.trees));
        (count > 0).then_some(section)
    }

    fn take(&mut self, Outline { lines, phrases, asides, schemes, notices }: Outline, section: &mut Section) {
        phrases.into_iter().for_each(|phrase| self.finder.push(phrase));
        section.append(Section { lines, asides, sentences: Vec::new() });
        self.schemes.merge(&schemes);
        for notice in notices {
            if !self.notices.contains(&notice) {
                self.notices.push(notice);
            }
        }
    }

    fn parse(&self, mut sentence: Sentence, pins: &[Pin], model: &Model) -> Sentence {
        if let Some(merged) = model.parse_sentence(&mut sentence, pins, self.system.labels, &*self.parser) {
            sentence.words = merged;
        }
        sentence
    }

    /// Parses a sentence as if it stood at the start of the text, so that it is known again when it moves.
    fn parse_recalling(&self, sentence: Sentence, model: &Model, known: &Results<Sentence>) -> Sentence {
        if !known.has_room() {
            return self.parse(sentence, &self.pins, model);
        }
        let origin = Shift { bytes: sentence.span.start, lines: sentence.words[0].line };
        let is_own = |pin: &&Pin| matches!(pin, Pin::Arc { span, .. } if span.overlaps(sentence.span));
        let pins: Vec<Pin> = self.pins.iter().filter(is_own).map(|pin| origin.back().pin(pin)).collect();
        let unparsed = origin.back().sentence(sentence);
        origin.sentence(known.recall(
            |digest| hash_fields(&(&unparsed, &pins, self.system.labels, self.system.name), digest),
            || self.parse(unparsed.clone(), &pins, model),
        ))
    }
}

impl Model {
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
