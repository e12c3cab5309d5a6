//! Text taken out of markup, with the way back.

use std::ops::Range;

use crate::doc::{Aside, AsideKind, Notice, Span};
use crate::stream::Stream;

/// A stretch of the plain text and where it came from: byte for byte, or one character from an entity.
#[derive(Debug, Clone, Copy)]
struct Origin {
    plain: Span,
    source: Span,
}

#[derive(Debug, Default)]
pub struct Plain {
    pub text: String,
    /// In order. The white space that stands for tags has none.
    origins: Vec<Origin>,
    /// Where verses start and end in the text, with the id of what follows.
    verses: Vec<(usize, Option<String>)>,
    /// An element that is not text, and that the source never closes.
    pub(super) unclosed: Option<String>,
    /// The word goes on, so white space is dropped until it does.
    joining: bool,
}

impl Plain {
    pub(super) fn copy(&mut self, source: &str, span: Span, keep_breaks: bool) {
        let text = &source[span.start..span.end];
        let text = if self.joining { text.trim_start() } else { text };
        if text.is_empty() {
            return;
        }
        let start = self.text.len();
        self.text
            .extend(text.chars().map(|c| if !keep_breaks && matches!(c, '\n' | '\r') { ' ' } else { c }));
        self.note_origin(start, Span::new(span.end - text.len(), span.end));
    }

    pub(super) fn substitute(&mut self, c: char, source: Span) {
        let start = self.text.len();
        self.text.push(c);
        self.note_origin(start, source);
    }

    fn note_origin(&mut self, start: usize, source: Span) {
        self.origins.push(Origin { plain: Span::new(start, self.text.len()), source });
        self.joining = false;
    }

    /// Adds what stands for a tag.
    pub(super) fn insert(&mut self, text: &str) {
        if !self.joining {
            self.text.push_str(text);
        }
    }

    /// Starts a new line, unless one has just started.
    pub(super) fn end_line(&mut self) {
        self.truncate(self.text.trim_end_matches([' ', '\t']).len());
        if !self.text.ends_with('\n') {
            self.insert("\n");
        }
    }

    /// Joins the last word to the next.
    pub(super) fn join(&mut self) {
        self.truncate(self.text.trim_end().len());
        self.joining = true;
    }

    /// Drops white space from the end.
    fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        while self.origins.pop_if(|origin| origin.plain.start >= length).is_some() {}
        if let Some(last) = self.origins.last_mut().filter(|last| last.plain.end > length) {
            last.source.end -= last.plain.end - length;
            last.plain.end = length;
        }
    }

    pub(super) fn start_verse(&mut self, id: Option<String>) {
        self.verses.push((self.text.len(), id));
    }

    /// The parts of the source that a span of the text came from.
    fn sources(&self, span: Span) -> impl Iterator<Item = Span> {
        let first = self.origins.partition_point(|origin| origin.plain.end <= span.start);
        self.origins[first..].iter().take_while(move |origin| origin.plain.start < span.end).map(
            move |origin| {
                let before = span.start.saturating_sub(origin.plain.start);
                let after = origin.plain.end.saturating_sub(span.end);
                Span::new(origin.source.start + before, origin.source.end - after)
            },
        )
    }

    fn source(&self, span: Span) -> Option<Span> {
        self.sources(span).reduce(|first, last| Span::new(first.start, last.end))
    }

    /// The place in the text of a place in the source.
    pub fn offset(&self, at: usize) -> usize {
        let origin = self.origins.get(self.origins.partition_point(|origin| origin.source.end <= at));
        origin.map_or(self.text.len(), |Origin { plain, source }| {
            plain.end.min(plain.start + at.saturating_sub(source.start))
        })
    }

    /// The stretches of the source that the text leaves out, before each origin that starts in `part`.
    fn gaps(&self, source: &str, part: Range<usize>) -> impl Iterator<Item = Span> {
        let before = |at: usize| self.origins.partition_point(|origin| origin.plain.start < at);
        let has_last = part.start < part.end && part.end == self.text.len();
        (before(part.start)..before(part.end) + usize::from(has_last)).map(|next| {
            let start = self.origins[..next].last().map_or(0, |origin| origin.source.end);
            Span::new(start, self.origins.get(next).map_or(source.len(), |origin| origin.source.start))
        })
    }

    /// Makes the stream of a `part` of the text point into the source, and adds the markup to its asides.
    pub fn restore(&self, source: &str, part: Range<usize>, stream: &mut Stream) {
        for phrase in &mut stream.phrases {
            let verse = self.verses.partition_point(|(start, _)| *start <= phrase.letters[0].span.start);
            if phrase.cite.is_none() {
                phrase.cite = self.verses[..verse].last().and_then(|(_, id)| id.clone());
            }
            let mut end = 0;
            for letter in &mut phrase.letters {
                letter.span = self.source(letter.span).unwrap_or(Span::new(end, end));
                end = letter.span.end;
            }
            phrase.danda_span = phrase.danda_span.and_then(|span| self.source(span));
        }
        let kept = (stream.asides.iter())
            .flat_map(|aside| self.sources(aside.span).map(|span| Aside { span, kind: aside.kind }));
        let markup = self.gaps(source, part).map(|span| Aside { span, kind: AsideKind::Markup });
        let visible = |aside: &Aside| !source[aside.span.start..aside.span.end].trim_start().is_empty();
        stream.asides = kept.chain(markup).filter(visible).collect();
        stream.notices.extend(self.unclosed.as_ref().map(|name| Notice {
            message: format!("A {name} element is never closed, so nothing after it was read."),
        }));
    }
}
