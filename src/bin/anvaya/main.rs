//! The `anvaya` command.

mod args;
mod batch;
mod evaluate;
mod input;
mod job;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::args::{Args, Request};
use crate::job::Job;

/// Returns how many inputs failed.
fn print(job: &Job) -> io::Result<usize> {
    let (opening, closing) = job.frame();
    io::stdout().write_all(opening.as_bytes())?;
    let failed = batch::run(&job.inputs, |input, out| job.write(input, out))?;
    io::stdout().write_all(closing.as_bytes())?;
    Ok(failed)
}

fn main() -> ExitCode {
    let failed = match Args::parse().into_request() {
        Request::Analyse(job) => print(&job),
        Request::Evaluate(evaluation) => match evaluation.run() {
            Ok(scores) => io::stdout().write_all(scores.as_bytes()).map(|()| 0),
            Err(error) => {
                batch::report(&format!("{error:#}"));
                Ok(1)
            }
        },
    };
    match failed {
        Ok(0) => ExitCode::SUCCESS,
        Ok(_failed) => ExitCode::FAILURE,
        // Whatever reads the output, such as `head`, has seen enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            batch::report(&format!("cannot write the output: {error}"));
            ExitCode::FAILURE
        }
    }
}
