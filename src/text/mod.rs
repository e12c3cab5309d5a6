//! Sorts a pasted text into Sanskrit and the rest.
//!
//! A verse is printed in two halves, closed by the bars called *daṇḍa* and a number. Pastes differ in
//! every detail of that, and bring titles, ids and translations along. These two give the same two phrases:
//!
//! ```text
//! 06,024.004  arjuna uvAca                  अर्जुन उवाच -
//! 06,024.004a kathaM bhISmam ...            कथं भीष्मम् ... ।
//!                                           Arjuna said: How shall I ...
//! ```
//!
//! The steps: `markup` takes the text out of TEI or HTML; `scan` cuts it into pieces; `detect` finds the
//! Sanskrit and its scheme; `rows` turns that into letters; `titles` and `speaker` find the lines that are
//! not verse; `running` and `verses` supply the missing daṇḍas. Each is linear in time and memory.

mod detect;
mod label;
mod languages;
mod markup;
mod outline;
mod price;
mod punctuation;
mod rows;
mod running;
mod scan;
mod speaker;
mod titles;
mod verses;

use std::cmp::Reverse;

use crate::doc::{Aside, Notice};
use crate::error::Error;
use crate::lexicon::Lexicon;
use crate::script::{Scheme, is_invisible};
use crate::stream::Stream;

/// The most bytes in a source: more than the whole Mahābhārata in Devanagari.
pub(crate) const MAX_SOURCE_BYTES: usize = 32 << 20;

/// Reads a source. A `scheme` settles how its Latin letters are read; the Indian scripts need no settling.
pub(crate) fn read(source: &str, scheme: Option<Scheme>, lexicon: &Lexicon) -> Result<Stream, Error> {
    if source.len() > MAX_SOURCE_BYTES {
        return Err(Error::TooLong { limit_mb: MAX_SOURCE_BYTES >> 20 });
    }
    if source.chars().all(|c| c.is_whitespace() || is_invisible(c)) {
        return Err(Error::Empty);
    }
    let plain = markup::extract(source);
    let mut stream = read_plain(plain.as_ref().map_or(source, |plain| &plain.text), scheme, lexicon);
    if stream.phrases.is_empty() {
        return Err(Error::NoSanskrit);
    }
    if let Some(plain) = plain {
        plain.restore(source, &mut stream);
    }
    put_in_order(&mut stream.asides);
    if stream.schemes.contains(&Scheme::NoDiacritics) {
        let message =
            "The text has no diacritics, so they were restored from the lexicon: some may be wrong.";
        stream.notices.push(Notice { message: message.to_owned() });
    }
    Ok(stream)
}

fn read_plain(text: &str, chosen: Option<Scheme>, lexicon: &Lexicon) -> Stream {
    let pieces = scan::scan(text);
    let schemes = detect::schemes(text, &pieces, chosen, lexicon);
    let (rows, mut asides) = rows::gather(text, &pieces, &schemes);
    let rows = speaker::separate(running::restore_lines(titles::set_aside(text, rows, &mut asides)));
    let mut letters = [0; Scheme::ALL.len()];
    for row in &rows {
        if let Some(scheme) = row.scheme {
            letters[scheme as usize] += row.letters.len();
        }
    }
    let mut schemes: Vec<Scheme> =
        Scheme::ALL.iter().copied().filter(|&scheme| letters[scheme as usize] > 0).collect();
    schemes.sort_by_key(|&scheme| Reverse(letters[scheme as usize]));
    Stream { phrases: verses::phrases(rows), asides, schemes, notices: Vec::new() }
}

/// Sorts asides, and drops those that lie inside another, as a title's number does.
fn put_in_order(asides: &mut Vec<Aside>) {
    asides.sort_by_key(|aside| (aside.span.start, Reverse(aside.span.end)));
    asides.dedup_by(|inner, outer| inner.span.end <= outer.span.end);
}

#[cfg(test)]
mod tests;
