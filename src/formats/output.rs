//! The ways to write a document in a format.

use std::io::{self, Write};

use super::writer::{Writer, write_doc};
use super::{html, tei};
use crate::{Doc, Format, Notice, Reading, Scheme};

impl Format {
    /// What makes one file of several documents that are each written [`Output::in_collection`]:
    /// the text before the first, and the text after the last.
    pub fn collection(self, title: &str) -> (String, String) {
        match self {
            Self::Html => (html::page_start(title), html::PAGE_END.into()),
            Self::Tei => (tei::corpus_start(title), tei::CORPUS_END.into()),
            Self::Text | Self::Conllu | Self::Json => Default::default(),
        }
    }
}

/// How to write a document.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// The format to write.
    pub format: Format,
    /// The scheme to write the Sanskrit in.
    pub script: Scheme,
    /// Whether the document is one of several in a [`Format::collection`], and so not a whole file.
    pub in_collection: bool,
}

impl Output {
    /// A whole file.
    pub fn new(format: Format, script: Scheme) -> Self {
        Self { format, script, in_collection: false }
    }
}

impl Doc {
    /// Writes the document under the title or id `name`. There are many small writes, so buffer `out`.
    pub fn write(&self, name: &str, output: Output, mut out: impl Write) -> io::Result<()> {
        write_doc(self, name, output, &mut out)
    }

    /// The Sanskrit in `script`, a sentence a line, with the full stops and commas that were found.
    pub fn to_text(&self, script: Scheme) -> String {
        self.written("", Format::Text, script)
    }

    /// The document in CoNLL-U, starting with `# newdoc id = NAME`, its forms and lemmas in `script`.
    pub fn to_conllu(&self, name: &str, script: Scheme) -> String {
        self.written(name, Format::Conllu, script)
    }

    /// The document as a web page whose one `<article>` has the title `name`, its Sanskrit in `script`.
    pub fn to_html(&self, name: &str, script: Scheme) -> String {
        self.written(name, Format::Html, script)
    }

    /// The document as a `<TEI>` element, its Sanskrit in `script`. `name` is its title, and is in every id.
    pub fn to_tei(&self, name: &str, script: Scheme) -> String {
        self.written(name, Format::Tei, script)
    }

    fn written(&self, name: &str, format: Format, script: Scheme) -> String {
        let mut bytes = Vec::new();
        self.write(name, Output::new(format, script), &mut bytes).expect("a vector takes any bytes");
        String::from_utf8(bytes).expect("every format is UTF-8")
    }
}

impl Reading<'_> {
    /// Reads the text and writes it as it goes, just as [`Doc::write`] would write the whole.
    /// It gives the notices, which only JSON has a place for.
    ///
    /// It fails with [`io::ErrorKind::InvalidInput`] if a section has already been taken.
    pub fn write(mut self, name: &str, output: Output, mut out: impl Write) -> io::Result<Vec<Notice>> {
        if self.has_begun {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "a reading can only be written whole"));
        }
        let source = self.source;
        let mut writer = Writer::start(&self.pipeline, self.model, source, name, output, &mut out)?;
        self.try_for_each(|section| writer.push(source, section, &mut out))?;
        let notices = self.notices();
        writer.end(source, &notices, &mut out)?;
        Ok(notices)
    }
}
