//! What the fuzz targets share. docs/limits.md says how to run them.

#[path = "../../tests/any_input/forgery.rs"]
pub mod forgery;
#[path = "../../tests/any_input/invariants/mod.rs"]
pub mod invariants;

use anvaya::{Error, Model, Scheme};

/// Makes a program of a check: a fuzzer under `cargo fuzz`, and otherwise one that checks the files it is given.
#[macro_export]
macro_rules! target {
    ($check:ident) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| $check(bytes));

        #[cfg(not(fuzzing))]
        fn main() -> std::io::Result<()> {
            std::env::args_os().skip(1).try_for_each(|file| std::fs::read(file).map(|bytes| $check(&bytes)))
        }
    };
}

/// One of `choices`, by the input's length, so that any file is a seed as it stands.
pub fn choose<T: Copy>(choices: &[T], bytes: &[u8]) -> T {
    choices[bytes.len() % choices.len()]
}

/// Finds a source's lines and asides, which needs no network, and checks them.
pub fn check_source(source: &str, scheme: Option<Scheme>) {
    match Model::builtin().checked_outline(source, scheme) {
        Ok(doc) => invariants::check_outline(&doc),
        Err(error) => {
            assert!(matches!(error, Error::Empty | Error::NoSanskrit | Error::AlreadySplit), "{error}")
        }
    }
}
