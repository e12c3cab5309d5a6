//! Writes one document in any format, as its sentences come.

use std::io::{self, Write};
use std::ops::Range;

use super::excerpt::{Excerpt, Lines};
use super::{Output, conllu, html, json, tei, text};
use crate::pipeline::Pipeline;
use crate::stream::SchemeTally;
use crate::{Aside, Doc, Format, Model, Notice, Section, Sentence, Span, cores};

/// Sentences are held until there are this many, so that the cores can share them.
const LEAST_BATCH: usize = 64;

/// What has been written of a document.
struct Progress {
    name: String,
    output: Output,
    sentences: usize,
    glosses: tei::StandOff,
}

impl Progress {
    /// Writes all that precedes the sentences, except in JSON.
    fn start(name: &str, output: Output, out: &mut dyn Write) -> io::Result<Self> {
        let start = match output.format {
            Format::Html if output.in_collection => html::article_start(name),
            Format::Html => html::page_start(name) + &html::article_start(name),
            Format::Tei => tei::start(name, output.script),
            Format::Text | Format::Conllu | Format::Json => String::new(),
        };
        out.write_all(start.as_bytes())?;
        Ok(Self { name: name.into(), output, sentences: 0, glosses: tei::StandOff::default() })
    }

    /// Writes those of the `sentences` that are in `range`, and leaves in `asides` those that come later.
    /// A note that stands inside a sentence is written after it.
    fn write(
        &mut self,
        source: &str,
        lines: Lines,
        asides: &mut &[Aside],
        sentences: &[Sentence],
        range: Range<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let excerpt = |(at, number): (usize, usize)| {
            let sentence = &sentences[at];
            let passed = asides.partition_point(|aside| aside.span.start <= sentence.span.start);
            let earlier;
            (earlier, *asides) = asides.split_at(passed);
            let before = sentences[..at].last().and_then(|before| before.words.last());
            let after = sentences.get(at + 1).and_then(|after| after.words.first());
            Excerpt { source, lines, asides: earlier, sentence, number, before, after }
        };
        let (name, Output { format, script, .. }) = (&self.name, self.output);
        let written =
            cores::map(range.clone().zip(self.sentences + 1..).map(excerpt), |excerpt| match format {
                Format::Text => text::sentence(&excerpt, script),
                Format::Conllu => conllu::sentence(&excerpt, name, script),
                Format::Json => json::element(excerpt.sentence, excerpt.number),
                Format::Html => html::sentence(&excerpt, script),
                Format::Tei => tei::sentence(&excerpt, name, script),
            });
        self.sentences += range.len();
        if format == Format::Tei {
            sentences[range].iter().for_each(|sentence| self.glosses.add(sentence));
        }
        written.iter().try_for_each(|sentence| out.write_all(sentence.as_bytes()))
    }

    /// Writes all that follows the sentences, such as the last `asides`.
    fn end(&self, source: &str, asides: &[Aside], notices: &[Notice], out: &mut dyn Write) -> io::Result<()> {
        match self.output.format {
            Format::Text | Format::Conllu => Ok(()),
            Format::Json => json::write_end(notices, out),
            Format::Html => {
                let page_end = if self.output.in_collection { "" } else { html::PAGE_END };
                write!(out, "{}{}{page_end}", html::notes(source, asides), html::ARTICLE_END)
            }
            Format::Tei => {
                out.write_all(tei::notes(source, asides).as_bytes())?;
                self.glosses.write_end(&self.name, out)
            }
        }
    }
}

pub(super) fn write_doc(doc: &Doc, name: &str, output: Output, out: &mut dyn Write) -> io::Result<()> {
    let Doc { source, schemes, lines, asides, sentences, notices } = doc;
    let mut progress = Progress::start(name, output, out)?;
    if output.format == Format::Json {
        json::write_start(name, source, schemes, out)?;
        json::write_lines(lines, 0, out)?;
        json::write_middle(asides, out)?;
    }
    let mut asides = asides.as_slice();
    progress.write(source, Lines { first: 0, lines }, &mut asides, sentences, 0..sentences.len(), out)?;
    progress.end(source, asides, notices, out)
}

/// Writes the sections of a reading, and keeps only what the next sentence needs.
pub(crate) struct Writer {
    progress: Progress,
    /// Once any sentence is written, the first here is the last that was.
    held: Section,
    /// The index of the first line that is held.
    first_line: usize,
}

impl Writer {
    /// Writes all that precedes the sentences. The `pipeline` must not have given a section yet.
    pub fn start(
        pipeline: &Pipeline,
        model: &Model,
        source: &str,
        name: &str,
        output: Output,
        out: &mut dyn Write,
    ) -> io::Result<Self> {
        let progress = Progress::start(name, output, out)?;
        if output.format == Format::Json {
            write_json_outline(pipeline, model, source, name, out)?;
        }
        Ok(Self { progress, held: Section::default(), first_line: 0 })
    }

    pub fn push(&mut self, source: &str, section: Section, out: &mut dyn Write) -> io::Result<()> {
        self.held.append(section);
        if self.held.sentences.len() < LEAST_BATCH {
            return Ok(());
        }
        // The last sentence waits, since its end is written according to the word after it.
        let end = self.held.sentences.len() - 1;
        self.write_until(end, source, out)?;
        self.held.sentences.drain(..end - 1);
        let first_line = self.held.sentences[0].words[0].line;
        self.held.lines.drain(..first_line - self.first_line);
        self.first_line = first_line;
        Ok(())
    }

    pub fn end(&mut self, source: &str, notices: &[Notice], out: &mut dyn Write) -> io::Result<()> {
        self.write_until(self.held.sentences.len(), source, out)?;
        self.progress.end(source, &self.held.asides, notices, out)
    }

    fn write_until(&mut self, end: usize, source: &str, out: &mut dyn Write) -> io::Result<()> {
        let Section { lines, asides, sentences } = &mut self.held;
        let (lines, mut later) = (Lines { first: self.first_line, lines }, asides.as_slice());
        let start = self.progress.sentences.min(1);
        self.progress.write(source, lines, &mut later, sentences, start..end, out)?;
        asides.drain(..asides.len() - later.len());
        Ok(())
    }
}

/// JSON has all the schemes before any line, and all the lines before any sentence. With their syllables
/// the lines are many times the size of the source, so they are found again rather than held.
fn write_json_outline(
    pipeline: &Pipeline,
    model: &Model,
    source: &str,
    name: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let whole = [Span::new(0, source.len())];
    let (mut schemes, mut asides, mut written) = (SchemeTally::default(), Vec::new(), 0);
    pipeline.outliner.look_ahead(source, &whole, &model.lexicon, |outline| {
        schemes.merge(&outline.schemes);
        asides.extend_from_slice(&outline.asides);
        io::Result::Ok(())
    })?;
    json::write_start(name, source, &schemes.ranked(), out)?;
    pipeline.outliner.look_ahead(source, &whole, &model.lexicon, |outline| {
        written += outline.lines.len();
        json::write_lines(&outline.lines, written - outline.lines.len(), out)
    })?;
    json::write_middle(&asides, out)
}
