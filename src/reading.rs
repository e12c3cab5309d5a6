//! Reads a text, whole or a section at a time.

use std::fmt;

use crate::doc::{Doc, Notice, Section};
use crate::memory::Memory;
use crate::pipeline::Pipeline;
use crate::syntax::registry::System;
use crate::{DetectorName, Error, Glosses, Labels, Model, ParserName, Pin, Scheme};

/// How to read a text.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The scheme of the source; detected if `None`.
    pub scheme: Option<Scheme>,
    /// Corrections that the reading must respect.
    pub pins: Vec<Pin>,
    /// The relations of the trees.
    pub labels: Labels,
    /// The label set's best parser if `None`.
    pub parser: Option<ParserName>,
    /// What finds the ends of sentences.
    pub detector: DetectorName,
}

impl Options {
    /// Fails if the parser lacks the label set.
    pub fn check(&self) -> Result<(), Error> {
        System::chosen(self).map(drop)
    }
}

impl Model {
    /// The optional packs that [`Self::add_pack`] must be given before a text is read with `options`.
    pub fn missing_packs(&self, options: &Options) -> Result<Vec<&'static str>, Error> {
        let needed = [Some(System::chosen(options)?.pack), options.detector.pack()].into_iter().flatten();
        Ok(needed.filter(|name| Self::OPTIONAL_PACKS.contains(name) && !self.has_pack(name)).collect())
    }

    /// Analyses a whole text. A [`Doc`] takes about a kilobyte a word, so for a book use [`Self::start`].
    pub fn read(&self, source: &str, options: &Options) -> Result<Doc, Error> {
        Ok(Pipeline::start(self, source, options)?.into_doc(self, source, &Memory::default()))
    }

    /// Starts on a text. Any fault is found now, so the reading cannot fail half-way.
    pub fn start<'a>(&'a self, source: &'a str, options: &Options) -> Result<Reading<'a>, Error> {
        let pipeline = Pipeline::start(self, source, options)?;
        Ok(Reading { model: self, source, glosses: None, has_begun: false, pipeline })
    }
}

/// A text being read, in memory that does not grow with it.
///
/// Its sections add up to the [`Doc`] that [`Model::read`] gives. Their sizes depend on the number of cores.
pub struct Reading<'a> {
    pub(crate) model: &'a Model,
    pub(crate) source: &'a str,
    glosses: Option<&'a Glosses>,
    pub(crate) has_begun: bool,
    pub(crate) pipeline: Pipeline,
}

impl<'a> Reading<'a> {
    /// Glosses the words that are still to come.
    #[must_use]
    pub fn with_glosses(self, glosses: &'a Glosses) -> Self {
        Self { glosses: Some(glosses), ..self }
    }

    /// The schemes of the sections so far, the commonest first.
    pub fn schemes(&self) -> Vec<Scheme> {
        self.pipeline.schemes()
    }

    /// The notices of the sections so far.
    pub fn notices(&self) -> Vec<Notice> {
        self.pipeline.notices()
    }
}

impl fmt::Debug for Reading<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Reading").finish_non_exhaustive()
    }
}

impl Iterator for Reading<'_> {
    type Item = Section;

    fn next(&mut self) -> Option<Section> {
        self.has_begun = true;
        let mut section = self.pipeline.advance(self.model, self.source, &Memory::default())?;
        if let Some(glosses) = self.glosses {
            glosses.add_to(&mut section.sentences);
        }
        Some(section)
    }
}
