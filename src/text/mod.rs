//! Sorts a pasted text into Sanskrit and the rest.

use crate::doc::{Aside, AsideKind, Danda, Span};
use crate::error::Error;
use crate::script::{Scheme, Sign, Spelling};
use crate::sound::{AVAGRAHA, SPACE, Sounds};
use crate::stream::{Letter, MAX_LINE_LETTERS, Phrase, Stream};

/// The most bytes in a source: more than the whole Mahābhārata in Devanagari.
pub(crate) const MAX_SOURCE_BYTES: usize = 32 << 20;

pub(crate) fn read(source: &str, scheme: Option<Scheme>) -> Result<Stream, Error> {
    if source.len() > MAX_SOURCE_BYTES {
        return Err(Error::TooLong { limit_mb: MAX_SOURCE_BYTES >> 20 });
    }
    if source.trim().is_empty() {
        return Err(Error::Empty);
    }
    let scheme = scheme.or_else(|| source.chars().find_map(Scheme::of_char)).unwrap_or(Scheme::Iast);
    let mut stream = Stream { schemes: vec![scheme], ..Stream::default() };
    let mut letters: Vec<Letter> = Vec::new();
    let close = |letters: &mut Vec<Letter>, stream: &mut Stream, danda, danda_span| {
        letters.pop_if(|letter| letter.sound == SPACE);
        if !letters.is_empty() {
            stream.phrases.push(Phrase { letters: std::mem::take(letters), danda, danda_span, cite: None });
        }
    };
    for sign in Spelling::read(source, Span::new(0, source.len()), scheme).signs {
        let letter = |sound, span| Letter { sound, others: Sounds::NONE, span };
        let speaker = letters.iter().rev().take(5).map(|letter| letter.sound).eq(*b"acAvu");
        match sign {
            Sign::Letter(letter) => letters.push(letter),
            Sign::Other('\'', span) => letters.push(letter(AVAGRAHA, span)),
            Sign::Other(c @ ('|' | '।' | '॥'), span) if !letters.is_empty() => {
                let double = c == '॥' || source[span.end..].starts_with('|');
                let span = Span::new(span.start, span.end + usize::from(double && c == '|'));
                close(
                    &mut letters,
                    &mut stream,
                    Some(if double { Danda::Double } else { Danda::Single }),
                    Some(span),
                );
            }
            Sign::Other('\n', _) if speaker => close(&mut letters, &mut stream, Some(Danda::Single), None),
            Sign::Other(c, span) if c.is_whitespace() => {
                if letters.len() > MAX_LINE_LETTERS - 200 {
                    close(&mut letters, &mut stream, None, None);
                } else if letters.last().is_some_and(|letter| letter.sound != SPACE) {
                    letters.push(letter(SPACE, span));
                }
            }
            Sign::Other(_, span) | Sign::Stray(span) => {
                if stream
                    .phrases
                    .last()
                    .and_then(|phrase| phrase.danda_span)
                    .is_none_or(|bars| !bars.overlaps(span))
                {
                    stream.asides.push(Aside { span, kind: AsideKind::Citation });
                }
            }
        }
    }
    close(&mut letters, &mut stream, None, None);
    if stream.phrases.is_empty() { Err(Error::NoSanskrit) } else { Ok(stream) }
}
