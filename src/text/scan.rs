//! Cuts a text into words, daṇḍas, labels and notes, before anything is known of its scheme.

use super::label;
use crate::doc::{Danda, Span};
use crate::script::{Scheme, is_invisible};

/// Starts a terminal's colour code, as in the saved output of `grep`.
const ESCAPE: char = '\u{1b}';

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Script {
    Roman,
    Indian(Scheme),
    Other,
}

impl Script {
    /// `None` for what is no letter, and for the signs that the scripts borrow from Devanagari.
    fn of(c: char) -> Option<Self> {
        match c {
            _ if !c.is_alphabetic() => None,
            '\0'..='\u{24f}' | '\u{1e00}'..='\u{1eff}' => Some(Self::Roman),
            '\u{2b0}'..='\u{36f}'
            | '\u{901}'
            | 'ऽ'
            | 'ॐ'
            | '\u{1cd0}'..='\u{1cff}'
            | '\u{a8e0}'..='\u{a8ff}' => None,
            _ => Some(Scheme::of_char(c).map_or(Self::Other, Self::Indian)),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Words in one script, with the punctuation among them.
    Words(Script),
    /// Punctuation with no word beside it.
    Marks,
    Bars(Danda),
    /// One or two full stops: daṇḍas after Sanskrit, but no sign that it is Sanskrit.
    Dots(Danda),
    /// A question or exclamation mark.
    Stop,
    Label,
    /// A remark in brackets, or a comment line.
    Note,
    /// The end of a line, and whether a blank one follows.
    Break {
        blank: bool,
    },
}

/// A part of a line, without white space at its ends.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Piece {
    pub span: Span,
    pub kind: Kind,
}

impl Piece {
    pub fn of(self, text: &str) -> &str {
        &text[self.span.start..self.span.end]
    }

    pub fn is_danda(self) -> bool {
        matches!(self.kind, Kind::Bars(_) | Kind::Dots(_))
    }
}

/// Every line's pieces, each followed by a [`Kind::Break`].
pub(super) fn scan(text: &str) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive(['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}']) {
        let end = start + line.len();
        if !line.trim_start().is_empty() {
            let first = pieces.len();
            Scanner { text: &text[..end], pieces: &mut pieces, from: start, script: None }.line();
            reread_lookalikes(text, &mut pieces, first);
            pieces.push(Piece { span: Span::new(end, end), kind: Kind::Break { blank: false } });
        } else if let Some(last) =
            pieces.last_mut().filter(|_| !(line == "\n" && text[..start].ends_with('\r')))
        {
            last.kind = Kind::Break { blank: true };
        }
        start = end;
    }
    pieces
}

struct Scanner<'a> {
    /// The text up to the end of the line.
    text: &'a str,
    pieces: &'a mut Vec<Piece>,
    /// Where the words not yet in a piece start, and their script.
    from: usize,
    script: Option<Script>,
}

impl Scanner<'_> {
    fn line(mut self) {
        let line = self.text[self.from..]
            .trim_start_matches(|c: char| c.is_whitespace() || is_invisible(c) && c != ESCAPE);
        let first = self.text.len() - line.len();
        let (mut at, mut in_word) = (first, false);
        while let Some(c) = self.text[at..].chars().next() {
            let rest = &self.text[at..];
            let found = if at == first { opening(rest) } else { None };
            if let Some((length, kind)) = found.or_else(|| separator(rest, c, in_word, at == first)) {
                self.flush(at);
                self.pieces.push(Piece { span: Span::new(at, at + length), kind });
                at += length;
                (self.from, in_word) = (at, false);
                continue;
            }
            // Typists without an avagraha key use an S, which looks like it.
            let avagraha = c == 'S' && in_word && matches!(self.script, Some(Script::Indian(_)));
            if let Some(script) = Script::of(c).filter(|_| !avagraha) {
                if self.script.is_some_and(|known| known != script) {
                    self.flush(at);
                }
                self.script = Some(script);
            }
            in_word = c.is_alphabetic() || (in_word && continues_word(c));
            at += c.len_utf8();
        }
        self.flush(at);
    }

    fn flush(&mut self, end: usize) {
        let words = self.text[self.from..end].trim_start();
        let span = Span::new(end - words.len(), end - words.len() + words.trim_end().len());
        let om = || words.contains('ॐ').then_some(Script::Indian(Scheme::Devanagari));
        if !words.is_empty() {
            self.pieces
                .push(Piece { span, kind: self.script.take().or_else(om).map_or(Kind::Marks, Kind::Words) });
        }
        self.from = end;
    }
}

/// Diacritics, virāmas, accents, and digits, which inside a word are a footnote's or a prolonged vowel's.
fn continues_word(c: char) -> bool {
    c.is_numeric() || is_invisible(c) || matches!(c, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{d7f}')
}

/// What only a line's start can be: a comment, or an id of any shape.
fn opening(line: &str) -> Option<(usize, Kind)> {
    if line.starts_with('%') {
        return Some((line.trim_end().len(), Kind::Note));
    }
    let token = line.split(char::is_whitespace).next().filter(|token| token.len() <= label::MAX_BYTES)?;
    let digits = token.chars().filter(char::is_ascii_digit).count();
    let letters = token.chars().filter(|c| c.is_alphabetic()).count();
    (digits >= 6 && letters < digits && !token.contains(['|', '/', '।', '॥']))
        .then_some((token.len(), Kind::Label))
}

/// The length and kind of the piece that `rest` starts with, unless it goes on with words.
fn separator(rest: &str, c: char, in_word: bool, starts_line: bool) -> Option<(usize, Kind)> {
    let run = |of: &[char]| rest.len() - rest.trim_start_matches(of).len();
    let danda = |double| if double { Danda::Double } else { Danda::Single };
    match c {
        '|' | '/' | '।' | '॥' | '‖' | '¦' | '∥' | '｜' => {
            let length = run(&['|', '/', '।', '॥', '‖', '¦', '∥', '｜']);
            Some((length, Kind::Bars(danda(length > c.len_utf8() || matches!(c, '॥' | '‖' | '∥')))))
        }
        // Before a letter, a single dot is part of it in Velthuis and ITRANS.
        '.' => match run(&['.']) {
            1 if rest[1..].starts_with(char::is_alphabetic) => None,
            length @ (1 | 2) => Some((length, Kind::Dots(danda(length == 2)))),
            length => Some((length, Kind::Marks)),
        },
        ESCAPE => {
            let settings =
                rest[1..].strip_prefix('[')?.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
            settings.starts_with('m').then_some((rest.len() - settings.len() + 1, Kind::Note))
        }
        // The next sentence may be in another language.
        '?' | '!' if !rest[1..].starts_with(char::is_alphabetic) => Some((1, Kind::Stop)),
        '(' | '[' | '{' | '<' => brackets(rest, c, in_word, starts_line),
        ']' | '>' if !rest[1..].starts_with(char::is_alphabetic) => Some((1, Kind::Marks)),
        _ if in_word => None,
        _ => label::length(rest).map(|length| (length, Kind::Label)),
    }
}

/// Round brackets hold a variant or a remark. Square ones may hold what an editor restored to the text.
fn brackets(rest: &str, open: char, in_word: bool, starts_line: bool) -> Option<(usize, Kind)> {
    let close = match open {
        '(' => ')',
        '[' => ']',
        '{' => '}',
        _ => '>',
    };
    // Stopping at the next opening bracket keeps a line full of them linear.
    let length =
        rest[1..].find([open, close]).map(|at| at + 2).filter(|&end| rest[..end].ends_with(close))?;
    let (inner, after) = (rest[1..length - 1].trim(), &rest[length..]);
    if label::length(inner) == Some(inner.len()) {
        return Some((length, if in_word || open != '(' && !starts_line { Kind::Note } else { Kind::Label }));
    }
    if starts_line && after.trim_start().is_empty() && inner.split_whitespace().nth(3).is_some() {
        return None;
    }
    if inner.contains(|c: char| c.is_numeric() || c == '=') {
        return Some((length, Kind::Note));
    }
    if (in_word || after.starts_with(char::is_alphabetic)) && !inner.contains(' ') {
        return None;
    }
    Some(if matches!(open, '(' | '{') { (length, Kind::Note) } else { (1, Kind::Marks) })
}

/// Finds, in the line from `first` on, the words that are no words: `ll` typed for `॥`, the `BG` of `|| BG 2.4 ||`.
fn reread_lookalikes(text: &str, pieces: &mut Vec<Piece>, first: usize) {
    const MAX_NAME_LETTERS: usize = 8;
    let indian = pieces[first..].iter().any(|piece| matches!(piece.kind, Kind::Words(Script::Indian(_))));
    for mut piece in pieces.split_off(first) {
        match piece.of(text) {
            "l" | "I" if indian => piece.kind = Kind::Bars(Danda::Single),
            "ll" | "II" if indian => piece.kind = Kind::Bars(Danda::Double),
            _ => {}
        }
        if let [.., bars, name, number] = pieces[first..]
            && (bars.kind, number.kind) == (Kind::Bars(Danda::Double), Kind::Label)
            && matches!((name.kind, piece.kind), (Kind::Words(_), Kind::Bars(_)))
            && name.of(text).chars().nth(MAX_NAME_LETTERS).is_none()
            && number.span.end - name.span.start <= label::MAX_BYTES
        {
            pieces.truncate(pieces.len() - 2);
            pieces.push(Piece { span: Span::new(name.span.start, number.span.end), kind: Kind::Label });
        }
        pieces.push(piece);
    }
}
