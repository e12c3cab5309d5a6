//! The command line.

use std::path::PathBuf;

use anvaya::Scheme;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::input::Input;
use crate::job::{Format, Job, Task};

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
    Read(Common),
    /// Find the sentences in CoNLL-U whose blocks are lines, with words and morphology given
    Punctuate(Common),
    /// Find the trees in CoNLL-U whose blocks are sentences, with words and morphology given
    Parse {
        #[command(flatten)]
        common: Common,
        /// Predict lemmas and features too, from the forms alone
        #[arg(long)]
        retag: bool,
    },
}

#[derive(clap::Args)]
struct Common {
    /// UTF-8 files; standard input if there is none, or for `-`
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The output format [default: text for `read`, otherwise conllu]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// The scheme that the input is written in, such as iast, devanagari or slp1 [default: detected]
    #[arg(long, value_name = "SCHEME")]
    from: Option<Scheme>,
    /// The script to write Sanskrit in [default: iast; CoNLL-U input keeps its own]
    #[arg(long, value_name = "SCRIPT")]
    script: Option<Scheme>,
}

impl Args {
    /// Exits with a usage message if the options contradict each other.
    pub fn into_job(self) -> Job {
        let (task, Common { files, to, from, script }, default) = match self.command {
            Command::Read(common) => (Task::Read, common, Format::Text),
            Command::Punctuate(common) => (Task::Punctuate, common, Format::Conllu),
            Command::Parse { common, retag } => (Task::Parse { retag }, common, Format::Conllu),
        };
        let format = to.unwrap_or(default);
        if format == Format::Json && script.is_some_and(|script| script != Scheme::Iast) {
            let message = "JSON is always in IAST: leave out --script, or use --to text or --to conllu";
            Self::command().error(ErrorKind::ArgumentConflict, message).exit();
        }
        Job { task, format, from, script, inputs: Input::all(files) }
    }
}
