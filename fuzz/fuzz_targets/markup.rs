//! TEI and HTML: every span leads back to the source.
#![cfg_attr(fuzzing, no_main)]

use anvaya::Scheme;
use anvaya_fuzz::{check_source, choose, target};

target!(check);

fn check(bytes: &[u8]) {
    let root = choose(&["<TEI>", "<html>"], bytes);
    // A named scheme spares most of the lexicon's work.
    check_source(&format!("{root}{}", String::from_utf8_lossy(bytes)), Some(Scheme::Iast));
}
