//! Works through many inputs on all cores, and prints their results in the order given.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::input::Input;

/// Returns how many inputs failed. Each of those is reported, and the rest are still printed.
pub fn run(inputs: &[Input], work: impl Fn(&Input) -> Result<String> + Sync) -> io::Result<usize> {
    let progress = progress_bar(inputs.len());
    // Bounded, so that a slow reader of the output holds the workers back.
    let (sender, finished) = mpsc::sync_channel(1);
    thread::scope(|scope| {
        // The bridge hands out inputs in order, so few results wait for an earlier one. The workers
        // stop at the first result that nobody receives.
        scope.spawn(|| {
            let numbered = inputs.iter().enumerate().par_bridge();
            numbered
                .try_for_each_with(sender, |sender, (index, input)| sender.send((index, work(input))).ok())
        });
        let mut waiting = HashMap::new();
        let (mut printed, mut failed) = (0, 0);
        for (index, result) in finished {
            progress.inc(1);
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&printed) {
                match result {
                    Ok(output) => progress.suspend(|| io::stdout().write_all(output.as_bytes()))?,
                    Err(error) => {
                        progress.suspend(|| report(&format!("{}: {error:#}", inputs[printed])));
                        failed += 1;
                    }
                }
                printed += 1;
            }
        }
        Ok(failed)
    })
}

pub fn report(message: &str) {
    // With standard error closed there is nobody to tell, and the exit status still says it.
    let _ = writeln!(io::stderr(), "anvaya: {message}");
}

/// It draws only on a terminal, and clears itself when dropped.
fn progress_bar(inputs: usize) -> ProgressBar {
    if inputs < 2 {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {eta} left");
    let bar = ProgressBar::new(inputs as u64).with_style(style.expect("the template is valid"));
    bar.tick();
    bar
}
