//! A reader's corrections, as a saved reading brings them: they are refused, or give a sound reading.
//!
//! A line is a pin: a letter for its kind, two for its span, and then its strings.
#![cfg_attr(fuzzing, no_main)]

use anvaya::{DetectorName, Error, Labels, Model, Options, Pin, PinnedWord, Punctuation, Scheme, Span};
use anvaya_fuzz::invariants::{check_reading, check_written};
use anvaya_fuzz::{choose, target};

target!(check);

const SOURCE: &str = "sa caivāpi |\nसोऽपि";

/// `a` is the start of the source. A span may be reversed, inside a character or beyond the end.
fn span(start: u8, end: u8) -> Span {
    let offset = |letter: u8| usize::from(letter.wrapping_sub(b'a') % 32);
    Span::new(offset(start), offset(end))
}

fn word(fields: &str) -> PinnedWord {
    let mut fields = fields.split(',').map(String::from);
    let mut word = PinnedWord::new(fields.next().unwrap_or_default());
    (word.lemma, word.upos, word.feats) = (fields.next(), fields.next(), fields.next());
    word
}

fn pin(line: &[u8]) -> Option<Pin> {
    let (&[kind, start, end], rest) = line.split_first_chunk()?;
    let (own, text) = (span(start, end), String::from_utf8_lossy);
    Some(match (kind, rest) {
        (b'w', _) => Pin::Words { span: own, words: text(rest).split_terminator('+').map(word).collect() },
        (b's', _) => {
            let punctuation = choose(&[None, Some(Punctuation::Comma), Some(Punctuation::FullStop)], rest);
            Pin::Stop { span: own, punctuation }
        }
        (b'a', &[start, end, ref relation @ ..]) => {
            let relation = (!relation.is_empty()).then(|| text(relation).into_owned());
            Pin::Arc { span: own, head: Some(span(start, end)), relation }
        }
        (b'a', _) => Pin::Arc { span: own, head: None, relation: None },
        _ => return None,
    })
}

fn check(bytes: &[u8]) {
    let Some(pins) = bytes.split(|&byte| byte == b'\n').map(pin).collect() else { return };
    let mut options = Options::default();
    (options.pins, options.detector) = (pins, DetectorName::Danda);
    options.labels = choose(&[Labels::Ud, Labels::Ud, Labels::Karaka], bytes);
    match Model::builtin().read(SOURCE, &options) {
        Ok(doc) => {
            check_reading(&doc, options.labels);
            check_written(&doc, "pinned", Scheme::Iast);
        }
        Err(error) => assert!(matches!(error, Error::Pin(_)), "{error}"),
    }
}
