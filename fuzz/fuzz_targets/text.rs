//! A paste's structure, scheme and metre: nothing in it is lost.
#![cfg_attr(fuzzing, no_main)]

use anvaya::Scheme;
use anvaya_fuzz::{check_source, choose, target};

target!(check);

fn check(bytes: &[u8]) {
    let named = bytes.len().is_multiple_of(4).then(|| choose(Scheme::ALL, bytes));
    check_source(&String::from_utf8_lossy(bytes), named);
}
