//! Works through many inputs at once, and prints their results in the order given, as they come.

use std::io::{self, BufWriter, Write};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::{iter, thread};

use anvaya::Notice;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use crate::input::Input;

const CHUNK_BYTES: usize = 64 << 10;
/// How far an input's output may be ahead of the printing: enough for a chapter in any format.
const CHUNKS_AHEAD: usize = 64;

enum Chunk {
    Output(Vec<u8>),
    /// The last of an input.
    Outcome(Result<Vec<Notice>>),
}

struct Pipe<'a>(&'a SyncSender<Chunk>);

impl Write for Pipe<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = &bytes[..bytes.len().min(CHUNK_BYTES)];
        self.0.send(Chunk::Output(chunk.to_vec())).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Returns how many inputs failed. Each of those is reported, and the rest are still printed.
pub fn run(
    inputs: &[Input],
    work: impl Fn(&Input, &mut dyn Write) -> Result<Vec<Notice>> + Sync,
) -> io::Result<usize> {
    // These threads wait for the printing, so they are not the pool's, which a long text needs whole.
    let threads = rayon::current_num_threads().min(inputs.len());
    // Every channel is bounded, so a slow reader of the output holds the work back, and a closed one stops it.
    let (announcer, outputs) = mpsc::sync_channel(2 * threads);
    let queue = Arc::new(Mutex::new(inputs.iter().map_while(move |input| {
        let (sender, chunks) = mpsc::sync_channel(CHUNKS_AHEAD);
        announcer.send(chunks).ok().map(|()| (input, sender))
    })));
    let work = &work;
    thread::scope(|scope| {
        for queue in vec![queue; threads] {
            scope.spawn(move || {
                for (input, sender) in iter::from_fn(|| queue.lock().ok()?.next()) {
                    let mut out = BufWriter::with_capacity(CHUNK_BYTES, Pipe(&sender));
                    let outcome =
                        work(input, &mut out).and_then(|notices| Ok(out.flush().map(|()| notices)?));
                    sender.send(Chunk::Outcome(outcome)).ok();
                }
            });
        }
        print(inputs, outputs)
    })
}

fn print(inputs: &[Input], outputs: Receiver<Receiver<Chunk>>) -> io::Result<usize> {
    let (progress, mut failed) = (progress_bar(inputs.len()), 0);
    for (input, chunks) in inputs.iter().zip(outputs) {
        let tell = |message: &str| progress.suspend(|| report(&format!("{input}: {message}")));
        for chunk in chunks {
            match chunk {
                Chunk::Output(bytes) => progress.suspend(|| io::stdout().write_all(&bytes))?,
                Chunk::Outcome(Ok(notices)) => notices.iter().for_each(|notice| tell(&notice.message)),
                Chunk::Outcome(Err(error)) => {
                    tell(&format!("{error:#}"));
                    failed += 1;
                }
            }
        }
        progress.inc(1);
    }
    Ok(failed)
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
