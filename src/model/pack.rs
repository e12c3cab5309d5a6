//! The file that holds one part of the model: a magic, a header, and a postcard body.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::checksum::checksum;
use crate::error::Error;

const MAGIC: &[u8] = b"anvaya\0";
const RELEASE: &str = concat!(env!("CARGO_PKG_VERSION_MAJOR"), ".", env!("CARGO_PKG_VERSION_MINOR"));

/// The checksum of all that follows it comes first. `release` must stay the first field for good.
#[derive(Serialize, Deserialize)]
struct Header<'a> {
    release: &'a str,
    name: &'a str,
    /// A hash of the lemma list, whose ids all the packs use.
    vocabulary: u64,
}

#[cfg(any(test, feature = "training"))]
pub fn write(name: &str, vocabulary: u64, body: &impl Serialize) -> Result<Vec<u8>, postcard::Error> {
    let rest = postcard::to_allocvec(&(Header { release: RELEASE, name, vocabulary }, body))?;
    Ok([MAGIC, &checksum(&rest).to_le_bytes(), &rest].concat())
}

pub(crate) fn damaged(name: &'static str) -> Error {
    Error::Pack { name, problem: "is damaged or cut short: download or build it again".into() }
}

/// A pack's body, and the vocabulary that it was trained with.
pub fn read<Body: DeserializeOwned>(name: &'static str, bytes: &[u8]) -> Result<(Body, u64), Error> {
    let problem = |problem: String| Error::Pack { name, problem };
    if MAGIC.starts_with(bytes) {
        return Err(damaged(name));
    }
    let Some(rest) = bytes.strip_prefix(MAGIC) else {
        let start = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
        let found = if start.starts_with(b"<") { "a web page" } else { "something else" };
        return Err(problem(format!("is not a model but {found}: deploy all of dist/ together")));
    };
    let (stated, rest) = rest.split_first_chunk().ok_or_else(|| damaged(name))?;
    if u32::from_le_bytes(*stated) != checksum(rest) {
        return Err(damaged(name));
    }
    let (release, _) = postcard::take_from_bytes::<&str>(rest).map_err(|_| damaged(name))?;
    if release != RELEASE {
        return Err(problem(format!(
            "is from anvaya {release}, but this is {RELEASE}: deploy all of dist/ together"
        )));
    }
    let (header, body) = postcard::take_from_bytes::<Header>(rest).map_err(|_| damaged(name))?;
    if header.name != name {
        return Err(problem(format!("is really {}.pack: give it back its name", header.name)));
    }
    Ok((postcard::from_bytes(body).map_err(|_| damaged(name))?, header.vocabulary))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(name: &'static str, bytes: &[u8]) -> String {
        read::<Vec<u32>>(name, bytes).unwrap_err().to_string()
    }

    #[test]
    fn a_pack_round_trips() {
        let pack = write("syntax", 7, &vec![1u32, 2]).unwrap();
        assert_eq!(read("syntax", &pack), Ok((vec![1u32, 2], 7)));
        assert!(message("morph", &pack).starts_with("morph.pack is really syntax.pack"));
    }

    #[test]
    fn every_cut_and_flipped_bit_is_noticed() {
        let pack = write("syntax", 7, &vec![1u32, 2]).unwrap();
        for at in 0..pack.len() {
            assert!(message("syntax", &pack[..at]).contains("cut short"));
            for bit in 0..8 {
                let mut flipped = pack.clone();
                flipped[at] ^= 1 << bit;
                let fault = if at < MAGIC.len() { "not a model" } else { "damaged" };
                assert!(message("syntax", &flipped).contains(fault));
            }
        }
    }

    #[test]
    fn another_release_and_an_error_page_are_named() {
        let rest = postcard::to_allocvec("9.9").unwrap();
        let pack = [MAGIC, &checksum(&rest).to_le_bytes(), &rest].concat();
        assert!(message("syntax", &pack).starts_with("syntax.pack is from anvaya 9.9"));
        for page in ["\n<!doctype html>404", "\u{feff}<html>"] {
            assert!(message("syntax", page.as_bytes()).contains("a web page"));
        }
    }

    #[test]
    fn a_length_beyond_the_file_is_not_allocated() {
        assert!(message("syntax", &write("syntax", 7, &(u64::MAX >> 4)).unwrap()).contains("damaged"));
    }
}
