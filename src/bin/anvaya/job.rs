//! What a command does with one input.

use anvaya::{Conllu, Doc, Glosses, Model, Options, Scheme};
use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use crate::frame::{self, Frame};
use crate::input::Input;

#[derive(Clone, Copy)]
pub enum Task {
    Read,
    Punctuate,
    Parse { retag: bool },
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// The punctuated text, a sentence a line
    Text,
    /// The table format of Universal Dependencies
    Conllu,
    /// Everything that was found, one JSON object a line for each document
    Json,
    /// A self-contained web page with the punctuation, glosses and trees
    Html,
    /// TEI XML, with lemmas, morphology and dependency links
    Tei,
}

pub struct Job {
    pub task: Task,
    pub format: Format,
    pub options: Options,
    pub script: Option<Scheme>,
    pub inputs: Vec<Input>,
}

#[derive(Serialize)]
struct NamedDoc<'a> {
    name: &'a str,
    #[serde(flatten)]
    doc: &'a Doc,
}

impl Job {
    /// A CoNLL-U file may hold any number of documents.
    fn is_one_document(&self) -> bool {
        matches!(self.task, Task::Read) && self.inputs.len() == 1
    }

    pub fn frame(&self) -> Frame {
        match self.format {
            Format::Html if !self.is_one_document() => Frame::page(),
            Format::Tei if !self.is_one_document() => Frame::tei_corpus(),
            _ => Frame::default(),
        }
    }

    pub fn output(&self, input: &Input) -> Result<String> {
        let text = input.text()?;
        if let Task::Read = self.task {
            let mut doc = Model::builtin().read(&text, &self.options)?;
            doc.add_glosses(Glosses::builtin());
            return self.write(&input.name, &doc);
        }
        let documents = Conllu::read(&input.name, &text, self.options.scheme)?;
        let outputs: Vec<_> =
            documents.into_par_iter().map(|document| self.annotate(input, document)).collect();
        // Collected in order, so that the first fault is the one reported.
        outputs.into_iter().collect()
    }

    fn annotate(&self, input: &Input, mut document: Conllu) -> Result<String> {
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
        if self.format == Format::Tei && document.name() != input.name {
            // Two files may give their documents the same name, but no two elements may have one id.
            return self.write(&format!("{}-{}", input.name, document.name()), document.doc());
        }
        if self.format != Format::Conllu {
            return self.write(document.name(), document.doc());
        }
        if let Some(script) = self.script {
            document.transliterate(script);
        }
        Ok(document.to_string())
    }

    fn write(&self, name: &str, doc: &Doc) -> Result<String> {
        let script = self.script.unwrap_or(Scheme::Iast);
        Ok(match self.format {
            Format::Text => doc.to_text(script),
            Format::Conllu => doc.to_conllu(name, script),
            Format::Json => serde_json::to_string(&NamedDoc { name, doc })? + "\n",
            Format::Html if self.is_one_document() => doc.to_html(name, script),
            Format::Html => frame::article(&doc.to_html(name, script)).to_owned(),
            Format::Tei => doc.to_tei(name, script),
        })
    }
}
