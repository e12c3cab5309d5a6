//! The command line.

use std::path::PathBuf;

use anvaya::{DetectorName, Format, Labels, Options, ParserName, Scheme};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::evaluate::Evaluation;
use crate::input::Input;
use crate::job::{Job, Task};

/// Reads Sanskrit: splits it into words, punctuates it, and finds each sentence's dependency tree.
#[derive(Parser)]
#[command(name = "anvaya", version)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Analyse raw text: words, grammar, sentences, trees and prose order
    Read {
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        sentences: Sentences,
        #[command(flatten)]
        trees: Trees,
    },
    /// Find the sentences in CoNLL-U whose blocks are lines, with words and morphology given
    Punctuate {
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        sentences: Sentences,
    },
    /// Find the trees in CoNLL-U whose blocks are sentences, with words and morphology given
    Parse {
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        trees: Trees,
        /// Predict lemmas and features too, from the forms alone
        #[arg(long)]
        retag: bool,
    },
    /// Score predicted CoNLL-U against gold, and break the scores down by kind of sentence and arc
    Evaluate(Evaluation),
}

/// What the command line asks for.
pub enum Request {
    Analyse(Job),
    Evaluate(Evaluation),
}

#[derive(clap::Args)]
struct Common {
    /// UTF-8 files; standard input if there is none, or for `-`
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The output format: text (a sentence a line), conllu, json, html or tei
    /// [default: text for `read`, otherwise conllu]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// The scheme that the input is written in, such as iast, devanagari or slp1 [default: detected]
    #[arg(long, value_name = "SCHEME")]
    from: Option<Scheme>,
    /// The script to write Sanskrit in [default: iast; CoNLL-U input keeps its own]
    #[arg(long, value_name = "SCRIPT")]
    script: Option<Scheme>,
}

#[derive(clap::Args)]
struct Sentences {
    /// The sentence detector: bilstm, crf, danda or double-danda
    #[arg(long, value_name = "NAME", default_value_t)]
    detector: DetectorName,
}

#[derive(clap::Args)]
struct Trees {
    /// The relations of the trees: ud or karaka
    #[arg(long, value_name = "LABELS", default_value_t)]
    labels: Labels,
    /// The parser; an unknown name lists the known ones [default: the best for the labels]
    #[arg(long, value_name = "NAME")]
    parser: Option<ParserName>,
}

impl Args {
    /// Exits with a usage message if the options contradict each other.
    pub fn into_request(self) -> Request {
        let mut options = Options::default();
        let (task, Common { files, to, from, script }, default) = match self.command {
            Command::Read { common, sentences, trees } => {
                (options.detector, options.labels, options.parser) =
                    (sentences.detector, trees.labels, trees.parser);
                (Task::Read, common, Format::Text)
            }
            Command::Punctuate { common, sentences } => {
                options.detector = sentences.detector;
                (Task::Punctuate, common, Format::Conllu)
            }
            Command::Parse { common, trees, retag } => {
                (options.labels, options.parser) = (trees.labels, trees.parser);
                (Task::Parse { retag }, common, Format::Conllu)
            }
            Command::Evaluate(evaluation) => return Request::Evaluate(evaluation),
        };
        options.scheme = from;
        if let Err(error) = options.check() {
            Self::command().error(ErrorKind::ArgumentConflict, error).exit();
        }
        let format = to.unwrap_or(default);
        if format == Format::Json && script.is_some_and(|script| script != Scheme::Iast) {
            let message = "JSON is always in IAST: leave out --script, or use --to text or --to conllu";
            Self::command().error(ErrorKind::ArgumentConflict, message).exit();
        }
        Request::Analyse(Job { task, format, options, script, inputs: Input::all(files) })
    }
}
