//! Gets an altered pack past its checksum and into use. The tests and the fuzzers share this.

use std::ops::Range;

use anvaya::{Labels, Options};

/// Where the checksum stands in a pack.
pub const CHECKSUM: Range<usize> = 7..11;

/// With a checksum that fits again.
pub fn sealed(mut pack: Vec<u8>) -> Vec<u8> {
    let checksum = crc32fast::hash(&pack[CHECKSUM.end..]);
    pack[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
    pack
}

pub fn options_that_need(pack: &str) -> Options {
    let mut options = Options::default();
    match pack.split_once('-') {
        Some(("sentence", detector)) => options.detector = detector.parse().unwrap(),
        Some((_, parser)) => options.parser = Some(parser.parse().unwrap()),
        None => {}
    }
    options.labels = if pack.starts_with("karaka") { Labels::Karaka } else { Labels::Ud };
    options
}
