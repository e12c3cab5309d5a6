//! Reads a long source in parts, so that memory does not grow with it and its first verse comes at once.
//!
//! A part is read with a margin on each side, which shows it its scheme and where its verses start.
//! It keeps only what lies between its two seams, so no letter is lost or read twice. Seams depend on the
//! source alone, so parts can be read in any order.

use std::cmp::Reverse;
use std::ops::Range;

use super::markup::{self, Plain};
use super::read_plain;
use crate::doc::{Aside, AsideKind, Notice, Span};
use crate::error::Error;
use crate::lexicon::Lexicon;
use crate::limits::check_length;
use crate::script::{Scheme, is_invisible};
use crate::sort::sort_by_key;
use crate::sound::SPACE;
use crate::stream::{Phrase, Stream};

/// Most chapters are one part. A fuzzer's short inputs must have seams too.
const PART_BYTES: usize = if cfg!(fuzzing) { 256 } else { 64 << 10 };
/// Some eight verses in Devanagari.
const MARGIN_BYTES: usize = if cfg!(fuzzing) { 64 } else { 2 << 10 };

/// The parts of one source. Each method is given that source again.
pub(crate) struct Parts {
    /// The text, if the source is markup.
    plain: Option<Plain>,
    scheme: Option<Scheme>,
    count: usize,
}

pub(crate) struct Part {
    /// Its phrases include those of the margins.
    pub stream: Stream,
    /// The phrases between its seams.
    pub own: Range<usize>,
}

impl Parts {
    /// A `scheme` settles how Latin letters are read; the Indian scripts need no settling.
    pub fn new(source: &str, scheme: Option<Scheme>) -> Result<Self, Error> {
        check_length(source.len())?;
        if source.chars().all(|c| c.is_whitespace() || is_invisible(c)) {
            return Err(Error::Empty);
        }
        if is_conllu(source) {
            return Err(Error::AlreadySplit);
        }
        let plain = markup::extract(source);
        let count = plain.as_ref().map_or(source, |plain| &plain.text).len().div_ceil(PART_BYTES);
        Ok(Self { plain, scheme, count })
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The parts that may have a line which overlaps this span of the source.
    pub fn around(&self, span: Span) -> Range<usize> {
        let in_text = |at: usize| self.plain.as_ref().map_or(at, |plain| plain.offset(at));
        let first = in_text(span.start).saturating_sub(2 * MARGIN_BYTES) / PART_BYTES;
        first..self.count.min(in_text(span.end) / PART_BYTES + 1)
    }

    pub fn read(&self, source: &str, index: usize, lexicon: &Lexicon) -> Part {
        let text = Text {
            text: self.plain.as_ref().map_or(source, |plain| &plain.text),
            scheme: self.scheme,
            lexicon,
        };
        let seams = text.seam(index)..text.seam(index + 1);
        let mut stream = text.read_with_margins(seams.clone());
        let own = cut(&mut stream.phrases, seams.start)..cut(&mut stream.phrases, seams.end);
        confine(&mut stream, own.clone(), seams.clone());
        if let Some(plain) = &self.plain {
            plain.restore(source, seams, &mut stream);
        }
        put_in_order(&mut stream.asides);
        if stream.schemes.ranked().contains(&Scheme::NoDiacritics) {
            let message =
                "The text has no diacritics, so they were restored from the lexicon: some may be wrong.";
            stream.notices.push(Notice { message: message.to_owned() });
        }
        Part { stream, own }
    }
}

/// Whether the first line after any comments is the first row of a sentence.
fn is_conllu(source: &str) -> bool {
    let mut lines = source.trim_start_matches('\u{feff}').lines();
    let row = lines.find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or_default();
    (row.starts_with("1\t") || row.starts_with("1-"))
        && row.split('\t').filter(|column| !column.is_empty()).count() == 10
}

/// A text without markup.
struct Text<'a> {
    text: &'a str,
    scheme: Option<Scheme>,
    lexicon: &'a Lexicon,
}

impl Text<'_> {
    /// The start of the first character at or after `at`.
    fn boundary(&self, at: usize) -> usize {
        (at..self.text.len()).find(|&at| self.text.is_char_boundary(at)).unwrap_or(self.text.len())
    }

    fn read_with_margins(&self, stretch: Range<usize>) -> Stream {
        let start = self.boundary(stretch.start.saturating_sub(MARGIN_BYTES));
        let end = self.boundary(stretch.end + MARGIN_BYTES);
        let mut stream = read_plain(&self.text[start..end], self.scheme, self.lexicon);
        let in_phrases = stream.phrases.iter_mut().flat_map(|Phrase { letters, danda_span, .. }| {
            letters.iter_mut().map(|letter| &mut letter.span).chain(danda_span)
        });
        for span in in_phrases.chain(stream.asides.iter_mut().map(|aside| &mut aside.span)) {
            *span = Span::new(start + span.start, start + span.end);
        }
        stream
    }

    /// Where a part starts: with a phrase if one is near, or else with a line, a word or a letter.
    fn seam(&self, index: usize) -> usize {
        let earliest = self.boundary(index * PART_BYTES);
        if earliest == 0 || earliest == self.text.len() {
            return earliest;
        }
        let phrases = self.read_with_margins(earliest..earliest).phrases;
        let is_past = |at: &usize| *at >= earliest;
        let phrase = phrases.iter().map(|phrase| phrase.letters[0].span.start).find(is_past);
        let letters = phrases.iter().flat_map(|phrase| &phrase.letters);
        let letter = || letters.map(|letter| letter.span.start).find(is_past);
        let near = &self.text[earliest..self.boundary(earliest + MARGIN_BYTES)];
        let after = |space: char| near.find(space).map(|at| earliest + at + 1);
        phrase.or_else(|| after('\n')).or_else(|| after(' ')).or_else(letter).unwrap_or(earliest)
    }
}

/// How many phrases lie before `seam`, once any that crosses it has been cut in two.
fn cut(phrases: &mut Vec<Phrase>, seam: usize) -> usize {
    let before = phrases.partition_point(|phrase| phrase.letters[0].span.start < seam);
    let Some(Phrase { letters, danda, danda_span, cite }) = phrases[..before].last_mut() else { return 0 };
    let rest = letters.split_off(letters.partition_point(|letter| letter.span.start < seam));
    letters.pop_if(|letter| letter.sound == SPACE);
    let letters: Vec<_> = rest.into_iter().skip_while(|letter| letter.sound == SPACE).collect();
    if !letters.is_empty() {
        let rest = Phrase { letters, danda: danda.take(), danda_span: danda_span.take(), cite: cite.clone() };
        phrases.insert(before, rest);
    }
    before
}

/// Makes a part answer for all that lies between its seams, and for nothing else. Its neighbour may not have
/// seen a daṇḍa or an accent that trails across the seam, so that is an aside here.
fn confine(stream: &mut Stream, own: Range<usize>, seams: Range<usize>) {
    let within = |span: Span| {
        let span = Span::new(span.start.max(seams.start), span.end.min(seams.end));
        (span.start < span.end).then_some(span)
    };
    if let Some(Phrase { letters, danda_span, .. }) = stream.phrases[..own.start].last() {
        let spans = letters.iter().map(|letter| letter.span).chain(*danda_span).filter_map(within);
        stream.asides.extend(spans.map(|span| Aside { span, kind: AsideKind::Punctuation }));
    }
    if let Some(Phrase { letters, danda_span, .. }) = stream.phrases[own].last_mut() {
        letters.iter_mut().for_each(|letter| letter.span = within(letter.span).unwrap_or(letter.span));
        *danda_span = danda_span.and_then(within);
    }
    stream.asides.retain_mut(|aside| within(aside.span).map(|span| aside.span = span).is_some());
}

/// Sorts asides, and drops those that lie inside another, as a title's number does.
fn put_in_order(asides: &mut Vec<Aside>) {
    sort_by_key(asides, |aside| (aside.span.start, Reverse(aside.span.end)));
    asides.dedup_by(|inner, outer| inner.span.end <= outer.span.end);
}
