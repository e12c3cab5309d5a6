//! The command's speed and memory on a long text and on a tenth of it, on one core and on all.
//!
//! `cargo bench --bench speed [-- TEXT.txt]`. Without a file the text is many copies of one chapter; the command
//! recalls no analysis, so each copy is read afresh.

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const CHAPTER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/www/bench/gita-12.txt");
const COPIES: usize = 1000;
/// Of each text, the median counts.
const RUNS: usize = 3;

struct Run {
    time: Duration,
    words: usize,
    /// `None` where the system does not tell.
    peak_kb: Option<u32>,
}

/// The most resident memory that a running process has had, on Linux.
fn peak_kb(process: u32) -> Option<u32> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?.parse().ok()
}

/// From the start of the process to its end, so with loading the models and writing CoNLL-U.
fn run(file: &Path, cores: usize) -> Result<Run> {
    let start = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_anvaya"));
    command.args(["read", "--to", "conllu"]).arg(file).env("RAYON_NUM_THREADS", cores.to_string());
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    let (mut words, mut peak) = (0, None);
    for (number, row) in BufReader::new(child.stdout.take().ok_or("no output")?).lines().enumerate() {
        // Of the rows, only words have a place in the prose order.
        words += usize::from(row?.contains("Anvaya="));
        if number % 500 == 0 {
            peak = peak.max(peak_kb(child.id()));
        }
    }
    if !child.wait()?.success() {
        return Err("the command failed".into());
    }
    Ok(Run { time: start.elapsed(), words, peak_kb: peak })
}

fn median_run(file: &Path, cores: usize) -> Result<Run> {
    let mut runs = (0..RUNS).map(|_| run(file, cores)).collect::<Result<Vec<Run>>>()?;
    runs.sort_by_key(|run| run.time);
    Ok(runs.swap_remove(RUNS / 2))
}

fn save(name: &str, lines: &[&str]) -> Result<PathBuf> {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, lines.concat())?;
    Ok(path)
}

fn main() -> Result<()> {
    let text = match env::args().skip(1).find(|arg| !arg.starts_with("--")) {
        Some(path) => fs::read_to_string(path)?,
        None => fs::read_to_string(CHAPTER)?.repeat(COPIES),
    };
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let (tenth, whole) = (save("tenth.txt", &lines[..lines.len().div_ceil(10)])?, save("whole.txt", &lines)?);
    let all = thread::available_parallelism()?.get();

    println!("| Cores | Text | Words | Seconds | Words a second | Peak memory |\n|---|---|---|---|---|---|");
    for cores in (1..=all).filter(|&cores| cores == 1 || cores == all) {
        for file in [&tenth, &whole] {
            let Run { time, words, peak_kb } = median_run(file, cores)?;
            let (seconds, megabytes) =
                (time.as_secs_f64(), file.metadata()?.len() as f64 / f64::from(1 << 20));
            let memory = peak_kb.map_or("unknown".into(), |kb| format!("{:.1} MB", f64::from(kb) / 1024.0));
            let speed = words as f64 / seconds;
            println!("| {cores} | {megabytes:.2} MB | {words} | {seconds:.2} | {speed:.0} | {memory} |");
        }
    }
    let Run { time, .. } = median_run(&save("line.txt", &["rāmo vanaṃ gacchati"])?, all)?;
    println!("\nOne sentence, from start to exit: {} ms", time.as_millis());
    Ok(())
}
