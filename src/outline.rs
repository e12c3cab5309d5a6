//! Finds a source's lines, metre and asides, a few parts at a time.

use std::ops::Range;

use crate::doc::{Aside, Line, Notice, Span};
use crate::lexicon::Lexicon;
use crate::stream::{Phrase, SchemeTally, Stream};
use crate::text::{Part, Parts};
use crate::{Error, Scheme, cores, metre, sound};

/// What a part of a source holds, before any word is found.
pub(crate) struct Outline {
    pub lines: Vec<Line>,
    /// The letters of each line.
    pub phrases: Vec<Phrase>,
    pub asides: Vec<Aside>,
    pub schemes: SchemeTally,
    pub notices: Vec<Notice>,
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

impl Outline {
    fn new(Part { stream: Stream { mut phrases, asides, schemes, notices }, own }: Part) -> Self {
        let mut lines: Vec<Line> = phrases.iter().map(line).collect();
        // The lines in the margins help to tell verse from prose.
        metre::scan(&mut lines);
        let (lines, phrases) = (lines.drain(own.clone()).collect(), phrases.drain(own).collect());
        Self { lines, phrases, asides, schemes, notices }
    }
}

/// The outlines of one source. Each method is given that source again.
pub(crate) struct Outliner {
    parts: Parts,
    /// The outlines that have been made and not yet taken, which come before those of `unread`.
    ready: Vec<Outline>,
    unread: Range<usize>,
}

impl Outliner {
    /// Reads as far as the first Sanskrit.
    pub fn new(source: &str, scheme: Option<Scheme>, lexicon: &Lexicon) -> Result<Self, Error> {
        let parts = Parts::new(source, scheme)?;
        let mut outliner = Self { unread: 0..parts.count(), parts, ready: Vec::new() };
        while outliner.ready.last().is_none_or(|outline| outline.lines.is_empty()) {
            let index = outliner.unread.next().ok_or(Error::NoSanskrit)?;
            outliner.ready.push(Outline::new(outliner.parts.read(source, index, lexicon)));
        }
        Ok(outliner)
    }

    /// The next outlines; none at the end.
    pub fn advance(&mut self, source: &str, lexicon: &Lexicon) -> Vec<Outline> {
        if !self.ready.is_empty() {
            return std::mem::take(&mut self.ready);
        }
        let next = self.unread.by_ref().take(cores::count());
        cores::map(next, |index| Outline::new(self.parts.read(source, index, lexicon)))
    }

    /// Shows `visit` each outline to come that may hold one of `spans`, and leaves them all still to come.
    pub fn look_ahead<Fault>(
        &self,
        source: &str,
        spans: &[Span],
        lexicon: &Lexicon,
        mut visit: impl FnMut(&Outline) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.ready.iter().try_for_each(&mut visit)?;
        let is_wanted = |index: &usize| spans.iter().any(|&span| self.parts.around(span).contains(index));
        let wanted: Vec<usize> = self.unread.clone().filter(is_wanted).collect();
        for batch in wanted.chunks(cores::count()) {
            let outlines = cores::map(batch, |&index| Outline::new(self.parts.read(source, index, lexicon)));
            outlines.iter().try_for_each(&mut visit)?;
        }
        Ok(())
    }
}

#[cfg(feature = "fuzz")]
impl crate::Model {
    /// A document without sentences, for which no network runs. Panics unless its letters are sound.
    #[doc(hidden)]
    pub fn checked_outline(&self, source: &str, scheme: Option<Scheme>) -> Result<crate::Doc, Error> {
        let mut outliner = Outliner::new(source, scheme, &self.lexicon)?;
        let (mut lines, mut whole) = (Vec::new(), Stream::default());
        let next = || Some(outliner.advance(source, &self.lexicon)).filter(|outlines| !outlines.is_empty());
        for outline in std::iter::from_fn(next).flatten() {
            lines.extend(outline.lines);
            whole.phrases.extend(outline.phrases);
            whole.asides.extend(outline.asides);
            whole.schemes.merge(&outline.schemes);
        }
        crate::text::invariants::check(source, &whole);
        let (schemes, asides) = (whole.schemes.ranked(), whole.asides);
        Ok(crate::Doc { source: source.into(), schemes, lines, asides, ..Default::default() })
    }
}
