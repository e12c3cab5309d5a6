//! Sources that are long enough to be read in parts.

use super::{HALVES, LEXICON, read};
use crate::hash;
use crate::script::{Scheme, transliterate};
use crate::sound::SPACE;
use crate::stream::Stream;
use crate::text::{Parts, read_plain};

/// Verses drawn at random, each laid out by `verse` from its number and halves, up to the third part.
fn book(verse: impl Fn(u64, &str, &str) -> String) -> String {
    let half = |at: u64| HALVES[hash::bucket(hash::mix(hash::mix(0, at), 1), HALVES.len())];
    let mut text = String::new();
    for number in 1.. {
        text += &verse(number, half(2 * number), half(2 * number + 1));
        if text.len() > 140_000 {
            break;
        }
    }
    text
}

fn sounds(stream: &Stream) -> Vec<u8> {
    let letters = stream.phrases.iter().flat_map(|phrase| &phrase.letters);
    letters.map(|letter| letter.sound).filter(|&sound| sound != SPACE).collect()
}

#[test]
fn parts_add_up_to_the_text_read_at_once() {
    let deva = |iast: &str| transliterate(iast, Scheme::Devanagari);
    let books = [
        book(|number, first, second| format!("{first} |\n{second} || {number} ||\n")),
        book(|number, first, second| format!("{} । {} ॥ {number} ॥ ", deva(first), deva(second))),
        book(|_, first, second| format!("{first}\n{second}\n\nThis is what the verse means in English.\n\n")),
        book(|number, first, second| format!("06,024.{number:03}a {first}\n06,024.{number:03}c {second}\n")),
    ];
    for source in books {
        assert_eq!(Parts::new(&source, None).unwrap().count(), 3);
        let (parts, whole) = (read(&source), read_plain(&source, None, &LEXICON));
        assert!(parts.phrases == whole.phrases && parts.asides == whole.asides, "{:.200}", source);
    }
}

#[test]
fn no_letter_is_lost_where_a_seam_must_cut_a_line() {
    for separator in ["", " "] {
        let source = book(|_, first, second| format!("{first} {second} ").replace(' ', separator));
        let (parts, whole) = (read(&source), read_plain(&source, None, &LEXICON));
        assert!(sounds(&whole).len() > 80_000 && sounds(&parts) == sounds(&whole));
    }
}

#[test]
fn what_trails_far_across_a_seam_is_not_lost() {
    for trail in [" ".repeat(3000) + "|", "\u{301}".repeat(1500)] {
        let source = format!("{}{}{trail}", "\n".repeat((64 << 10) - 100), HALVES[0]);
        let stream = read(&source);
        assert_eq!((stream.phrases.len(), stream.asides.last().unwrap().span.end), (1, source.len()));
    }
}

#[test]
fn markup_keeps_its_ids_and_its_corrections_are_found() {
    let verses = book(|number, first, second| format!("{number}\t{first}\t{second}\n"));
    let element = |row: &str| {
        let [number, first, second] = row.split('\t').collect::<Vec<_>>()[..] else { panic!() };
        format!("<lg n=\"{number}\"><l>{first} |</l><l>{second} ||</l></lg>\n")
    };
    let body: String = verses.lines().map(element).collect();
    let source = format!("<TEI><text><body>{body}</body></text></TEI>");
    let cites = read(&source).phrases.into_iter().map(|phrase| phrase.cite.unwrap());
    assert!(cites.eq((0..2 * verses.lines().count()).map(|half| (half / 2 + 1).to_string())));

    let parts = Parts::new(&source, None).unwrap();
    assert_eq!(parts.count(), 3);
    for index in 0..parts.count() {
        let part = parts.read(&source, index, &LEXICON);
        let mut letters = part.stream.phrases[part.own].iter().flat_map(|phrase| &phrase.letters);
        assert!(letters.all(|letter| parts.around(letter.span).contains(&index)));
    }
}
