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
//! The steps: `markup` takes the text out of TEI or HTML; `parts` divides a long one; `scan` cuts it into
//! pieces; `detect` finds the Sanskrit and its scheme; `rows` turns that into letters; `titles` and `speaker`
//! find the lines that are not verse; `running` and `verses` supply the missing daṇḍas. Each is linear in time
//! and memory.

mod detect;
#[cfg(any(test, feature = "fuzz"))]
pub(crate) mod invariants;
mod label;
mod languages;
mod markup;
mod outline;
mod parts;
mod price;
mod punctuation;
mod rows;
mod running;
mod scan;
mod speaker;
mod titles;
mod verses;

pub(crate) use parts::{Part, Parts};

use crate::lexicon::Lexicon;
use crate::script::Scheme;
use crate::stream::{SchemeTally, Stream};

/// Reads all the parts of a source.
#[cfg(test)]
pub(crate) fn read(source: &str, scheme: Option<Scheme>, lexicon: &Lexicon) -> Result<Stream, crate::Error> {
    let (parts, mut whole) = (Parts::new(source, scheme)?, Stream::default());
    for index in 0..parts.count() {
        let Part { mut stream, own } = parts.read(source, index, lexicon);
        whole.phrases.extend(stream.phrases.drain(own));
        whole.asides.extend(stream.asides);
        whole.schemes.merge(&stream.schemes);
        whole.notices.extend(stream.notices);
    }
    if whole.phrases.is_empty() { Err(crate::Error::NoSanskrit) } else { Ok(whole) }
}

fn read_plain(text: &str, chosen: Option<Scheme>, lexicon: &Lexicon) -> Stream {
    let pieces = scan::scan(text);
    let schemes = detect::schemes(text, &pieces, chosen, lexicon);
    let (rows, mut asides) = rows::gather(text, &pieces, &schemes);
    let rows = speaker::separate(running::restore_lines(titles::set_aside(text, rows, &mut asides)));
    let mut schemes = SchemeTally::default();
    for row in &rows {
        if let Some(scheme) = row.scheme {
            schemes.add(scheme, row.letters.len());
        }
    }
    Stream { phrases: verses::phrases(rows), asides, schemes, notices: Vec::new() }
}

#[cfg(test)]
mod tests;
