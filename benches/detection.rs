//! What it costs to find a text's Sanskrit, scheme and verses, beside the rest of a reading.
//!
//! `cargo bench --bench detection [-- CHAPTER.txt]`, for a chapter in IAST, on one core.

use std::error::Error;
use std::time::{Duration, Instant};

use anvaya::{Model, Options, Scheme, transliterate};

const RUNS: usize = 3;
const CHAPTER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/www/bench/gita-12.txt");
/// Starting a reading finds the lines of only so much, in any scheme.
const MOST_CHARACTERS: usize = 20_000;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().skip(1).find(|arg| !arg.starts_with("--")).unwrap_or(CHAPTER.into());
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let iast: String = std::fs::read_to_string(path)?.chars().take(MOST_CHARACTERS).collect();
    let model = Model::builtin();
    for scheme in [Scheme::Iast, Scheme::Devanagari, Scheme::HarvardKyoto, Scheme::Slp1, Scheme::NoDiacritics]
    {
        let source = transliterate(&iast, scheme);
        let (mut detection, mut rest) = (Duration::MAX, Duration::MAX);
        for _ in 0..RUNS {
            let start = Instant::now();
            let reading = model.start(&source, &Options::default())?;
            let started = Instant::now();
            reading.for_each(drop);
            (detection, rest) = (detection.min(started - start), rest.min(started.elapsed()));
        }
        let share = 100.0 * detection.as_secs_f64() / rest.as_secs_f64();
        println!("{:14} {detection:>9.1?} before {rest:>9.1?}: adds {share:.1}%", scheme.name());
    }
    Ok(())
}
