//! Any text, read in each scheme and written in each.
#![cfg_attr(fuzzing, no_main)]

use anvaya::{Scheme, transliterate};
use anvaya_fuzz::{check_source, choose, target};

target!(check);

fn check(bytes: &[u8]) {
    let (text, scheme) = (String::from_utf8_lossy(bytes), choose(Scheme::ALL, bytes));
    let written = transliterate(&text, scheme);
    let layout = |text: &str| -> String { text.matches(|c: char| c.is_ascii_whitespace()).collect() };
    assert_eq!(layout(&written), layout(&text));
    check_source(&text, Some(scheme));
    check_source(&written, Some(scheme));
}
