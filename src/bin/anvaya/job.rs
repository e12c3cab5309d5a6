//! What a command does with one input.

use std::io::Write;

use anvaya::{Conllu, Format, Glosses, Model, Notice, Options, Output, Scheme};
use anyhow::Result;
use rayon::prelude::*;

use crate::input::Input;

#[derive(Clone, Copy)]
pub enum Task {
    Read,
    Punctuate,
    Parse { retag: bool },
}

pub struct Job {
    pub task: Task,
    pub format: Format,
    pub options: Options,
    pub script: Option<Scheme>,
    pub inputs: Vec<Input>,
}

impl Job {
    fn output(&self) -> Output {
        let mut output = Output::new(self.format, self.script.unwrap_or(Scheme::Iast));
        // A CoNLL-U file may hold any number of documents.
        output.in_collection = !matches!(self.task, Task::Read) || self.inputs.len() > 1;
        output
    }

    /// What is printed before the first document and after the last.
    pub fn frame(&self) -> (String, String) {
        if self.output().in_collection {
            self.format.collection("Sanskrit texts")
        } else {
            Default::default()
        }
    }

    /// Writes nothing for a faulty input.
    pub fn write(&self, input: &Input, out: &mut dyn Write) -> Result<Vec<Notice>> {
        let text = input.text()?;
        if let Task::Read = self.task {
            let mut reading = Model::builtin().start(&text, &self.options)?;
            if self.format != Format::Text {
                reading = reading.with_glosses(Glosses::builtin());
            }
            return Ok(reading.write(&input.name, self.output(), out)?);
        }
        let mut documents = Conllu::read(&input.name, &text, self.options.scheme)?;
        let outcomes: Vec<_> = documents.par_iter_mut().map(|document| self.annotate(document)).collect();
        // In order, so that the first fault is the one reported.
        outcomes.into_iter().collect::<Result<()>>()?;
        let mut notices: Vec<Notice> =
            documents.iter().flat_map(|document| &document.doc().notices).cloned().collect();
        notices.dedup();
        documents.into_iter().try_for_each(|document| self.write_annotated(input, document, out))?;
        Ok(notices)
    }

    fn annotate(&self, document: &mut Conllu) -> Result<()> {
        let model = Model::builtin();
        if let Task::Parse { retag } = self.task {
            if retag {
                document.retag(model)?;
            }
            document.parse(model, &self.options)?;
        } else {
            document.punctuate(model, &self.options)?;
        }
        document.add_glosses(Glosses::builtin());
        Ok(())
    }

    fn write_annotated(&self, input: &Input, mut document: Conllu, out: &mut dyn Write) -> Result<()> {
        if self.format == Format::Conllu {
            if let Some(script) = self.script {
                document.transliterate(script);
            }
            return Ok(write!(out, "{document}")?);
        }
        let name = match document.name() {
            // Two files may give their documents the same name, but no two elements may have one id.
            name if self.format == Format::Tei && name != input.name => format!("{}-{name}", input.name),
            name => name.to_owned(),
        };
        Ok(document.doc().write(&name, self.output(), out)?)
    }
}
