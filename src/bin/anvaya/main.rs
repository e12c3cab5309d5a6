//! The `anvaya` command.

mod args;
mod batch;
mod input;
mod job;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

use crate::args::Args;

fn main() -> ExitCode {
    let job = Args::parse().into_job();
    match batch::run(&job.inputs, |input| job.output(input)) {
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
