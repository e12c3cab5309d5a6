//! Gathers the Sanskrit into rows, which end at a daṇḍa or a line break, and sets the rest aside.

use super::label::Id;
use super::punctuation::{self, Role};
use super::scan::{Kind, Piece};
use super::speaker;
use crate::doc::{Aside, AsideKind, Danda, Span};
use crate::script::{Scheme, Sign, Spelling, is_invisible};
use crate::sound::{AVAGRAHA, SPACE, Sounds, VOWELS};
use crate::stream::Letter;

/// Sanskrit up to a daṇḍa or the end of a line.
#[derive(Debug, Clone, Default)]
pub(super) struct Row<'a> {
    pub letters: Vec<Letter>,
    pub scheme: Option<Scheme>,
    /// `None` while only a line break ends it.
    pub danda: Option<Danda>,
    pub danda_span: Option<Span>,
    /// The label before it.
    pub id: Option<Id<'a>>,
    /// The verse number after it.
    pub number: Option<&'a str>,
    /// The line that it starts, if it starts one.
    pub line: Option<Span>,
    pub ends_line: bool,
    /// A blank or foreign line comes before it.
    pub after_gap: bool,
    pub speaker: bool,
}

impl Row<'_> {
    pub fn syllables(&self) -> usize {
        syllables(&self.letters)
    }

    pub fn words(&self) -> impl DoubleEndedIterator<Item = &[Letter]> {
        self.letters.split(|letter| letter.sound == SPACE)
    }
}

pub(super) fn syllables(letters: &[Letter]) -> usize {
    letters.iter().filter(|letter| VOWELS.contains(letter.sound)).count()
}

pub(super) fn space_after(letter: Letter) -> Letter {
    Letter { sound: SPACE, others: Sounds::NONE, span: Span::new(letter.span.end, letter.span.end) }
}

/// `schemes` has each piece's scheme, or `None` where it is not Sanskrit.
pub(super) fn gather<'a>(
    text: &'a str,
    pieces: &[Piece],
    schemes: &[Option<Scheme>],
) -> (Vec<Row<'a>>, Vec<Aside>) {
    let mut builder =
        Builder { text, has_visarga: text.contains(['ḥ', 'H', '\u{323}']), ..Builder::default() };
    let mut start = 0;
    for (end, piece) in pieces.iter().enumerate() {
        if let Kind::Break { blank } = piece.kind {
            builder.line(&pieces[start..end], &schemes[start..end]);
            builder.row.after_gap |= blank && builder.row.letters.is_empty();
            start = end + 1;
        }
    }
    builder.close(None, None);
    (builder.rows, builder.asides)
}

/// What lies between the last letter and the next.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Joint {
    #[default]
    Closed,
    Space,
    /// The word goes on, whatever white space follows.
    Hyphen,
}

#[derive(Default)]
struct Builder<'a> {
    text: &'a str,
    /// In a romanised text that has the letter, a colon is only a colon.
    has_visarga: bool,
    rows: Vec<Row<'a>>,
    asides: Vec<Aside>,
    row: Row<'a>,
    joint: Joint,
    /// The current line, until a letter of it has been read.
    fresh_line: Option<Span>,
    in_quotation: bool,
}

impl<'a> Builder<'a> {
    fn line(&mut self, pieces: &[Piece], schemes: &[Option<Scheme>]) {
        let span = Span::new(pieces[0].span.start, pieces[pieces.len() - 1].span.end);
        if schemes.iter().all(Option::is_none) && !continues_verse(pieces) {
            return self.foreign_line(pieces, span);
        }
        self.fresh_line = Some(span);
        let mut after_foreign = false;
        for (at, (piece, scheme)) in pieces.iter().zip(schemes).enumerate() {
            let before = at.checked_sub(1).map(|at| pieces[at]);
            if before.is_some_and(|before| before.span.end < piece.span.start) {
                self.space();
            }
            let spare = self.row.letters.is_empty() || matches!(piece.kind, Kind::Dots(_) | Kind::Stop);
            after_foreign = match (piece.kind, scheme) {
                (Kind::Words(_), _) => scheme.is_none(),
                _ => after_foreign && spare,
            };
            match (piece.kind, scheme) {
                _ if after_foreign => self.aside(piece.span, AsideKind::Foreign),
                (_, Some(scheme)) => self.words(piece.span, *scheme),
                (Kind::Marks | Kind::Stop, _) => self.words(piece.span, Scheme::Iast),
                (Kind::Label, _) => self.label(*piece, &pieces[at + 1..]),
                (Kind::Bars(danda) | Kind::Dots(danda), _) => self.danda(danda, piece.span, before),
                _ => self.aside(piece.span, AsideKind::Foreign),
            }
        }
        if self.text[..span.end].ends_with('\u{ad}') {
            self.joint = Joint::Hyphen;
        }
        if self.joint != Joint::Hyphen {
            self.close(None, None);
            if let Some(last) = self.rows.last_mut() {
                last.ends_line = true;
            }
        }
    }

    /// A line without Sanskrit. If it ends in a label such as `2.4`, that heads the next verse.
    fn foreign_line(&mut self, pieces: &[Piece], span: Span) {
        let last = pieces[pieces.len() - 1];
        let id = (last.kind == Kind::Label && pieces.len() <= 3).then(|| Id::new(last.of(self.text)));
        let id = id.filter(|id| !id.is_bare_number());
        let kind = match id {
            Some(_) if pieces.len() == 1 => AsideKind::Citation,
            _ if self.text[span.start..span.end].chars().all(is_invisible) => AsideKind::Markup,
            _ => AsideKind::Foreign,
        };
        self.asides.push(Aside { span, kind });
        if self.row.letters.is_empty() {
            self.row.after_gap = true;
            self.row.id = id.filter(|id| id.part.is_empty()).or(self.row.id);
        }
    }

    fn label(&mut self, piece: Piece, after: &[Piece]) {
        let id = Id::new(piece.of(self.text));
        let next = after.iter().take(2).map(|piece| piece.kind).find(|&kind| kind != Kind::Marks);
        let closed = matches!(next, None | Some(Kind::Bars(_) | Kind::Dots(Danda::Double)));
        let between_rows = self.row.letters.is_empty();
        // Between a daṇḍa and more words, "4." starts a verse and a bare "4" ends one.
        let opens = id.is_structured()
            || self.fresh_line.is_some()
            || between_rows && matches!(next, Some(Kind::Dots(_)));
        let after_whole_verse = || self.row.letters.len() < 200 && matches!(self.row.syllables(), 32 | 44);
        if opens && !closed {
            if self.joint != Joint::Hyphen {
                self.close(None, None);
                self.row.id = Some(id);
            }
        } else if closed || between_rows || after_whole_verse() {
            self.close(None, None);
            self.number(id);
        } else {
            return self.aside(piece.span, AsideKind::Foreign);
        }
        self.aside(piece.span, AsideKind::Citation);
    }

    /// Ends the last row's verse with a number or, if that row is out of reach, starts the next with it.
    fn number(&mut self, id: Id<'a>) {
        match self.rows.last_mut().filter(|last| !self.row.after_gap && last.number.is_none()) {
            Some(last) => {
                last.number = Some(id.verse);
                if last.danda != Some(Danda::Double) {
                    let half = id.is_first_half() || last.speaker;
                    last.danda = Some(if half { Danda::Single } else { Danda::Double });
                }
            }
            None if self.fresh_line.is_some() => self.row.id = Some(id),
            None => {}
        }
    }

    fn danda(&mut self, danda: Danda, span: Span, before: Option<Piece>) {
        if !self.row.letters.is_empty() {
            return self.close(Some(danda), Some(span));
        }
        let after_label = before.is_some_and(|before| before.kind == Kind::Label);
        let free = !self.row.after_gap && self.row.id.is_none();
        match self.rows.last_mut().filter(|_| free).map(|last| (&mut last.danda, &mut last.danda_span)) {
            Some((known, written @ None)) => {
                (*known, *written) =
                    (known.filter(|&known| known == Danda::Double).or(Some(danda)), Some(span));
            }
            Some((known @ Some(Danda::Single), Some(written)))
                if before.is_some_and(|before| before.span == *written) =>
            {
                (*known, written.end) = (Some(Danda::Double), span.end);
            }
            _ => self.aside(span, if after_label { AsideKind::Citation } else { AsideKind::Punctuation }),
        }
    }

    fn words(&mut self, span: Span, scheme: Scheme) {
        let signs = Spelling::read(self.text, span, scheme).signs;
        for (at, &sign) in signs.iter().enumerate() {
            match sign {
                Sign::Letter(letter) => {
                    self.row.scheme = Some(scheme);
                    self.letter(letter);
                }
                Sign::Stray(span) => self.aside(span, AsideKind::Foreign),
                Sign::Other(c, _) if c.is_whitespace() => self.space(),
                Sign::Other(c, span) => self.mark(c, span, scheme, &signs[at + 1..]),
            }
        }
    }

    fn mark(&mut self, c: char, span: Span, scheme: Scheme, after: &[Sign]) {
        let context = punctuation::Context {
            before: &self.row.letters,
            touches: self.joint == Joint::Closed,
            after,
            scheme,
            has_visarga: self.has_visarga,
            in_quotation: self.in_quotation,
            in_e_text: self.row.id.is_some_and(Id::is_structured),
        };
        let role = punctuation::role(c, &context);
        match role {
            Role::Sound(sound) => return self.letter(Letter { sound, others: Sounds::NONE, span }),
            Role::Danda => return self.close(Some(Danda::Single), Some(span)),
            Role::Hidden => return self.aside(span, AsideKind::Markup),
            Role::Footnote => return self.aside(span, AsideKind::Foreign),
            Role::Stop => self.close(Some(Danda::Single), None),
            Role::Pause => self.joint = Joint::Space,
            Role::Hyphen => self.joint = Joint::Hyphen,
            Role::Quote { opens } => self.in_quotation = opens,
            Role::Inert => {}
        }
        self.aside(span, AsideKind::Punctuation);
    }

    fn letter(&mut self, letter: Letter) {
        if letter.sound == AVAGRAHA && !self.keeps_avagraha(letter.span) {
            return;
        }
        match self.row.letters.last() {
            Some(&last) if self.joint == Joint::Space && last.sound != AVAGRAHA => {
                self.row.letters.push(space_after(last));
            }
            None => self.row.line = self.fresh_line,
            _ => {}
        }
        self.row.letters.push(letter);
        let om = matches!(&self.text[letter.span.start..letter.span.end], "ॐ" | "ૐ");
        self.joint = if om && letter.sound == b'M' { Joint::Space } else { Joint::Closed };
        self.fresh_line = None;
    }

    /// An avagraha stands for an *a* lost after *e* or *o*. Elsewhere (*tathā'pi*, *tathā''tmā*) it only
    /// hints at fused vowels, and joins the letter before it.
    fn keeps_avagraha(&mut self, span: Span) -> bool {
        const NO_LOSS: Sounds = Sounds::of(b"aAiIuU");
        match self.row.letters.last_mut() {
            Some(last) if NO_LOSS.contains(last.sound) || last.sound == AVAGRAHA => {
                last.span.end = span.end;
                self.joint = Joint::Closed;
                false
            }
            _ => true,
        }
    }

    fn space(&mut self) {
        if self.joint == Joint::Closed {
            self.joint = Joint::Space;
        }
    }

    /// Ends the row, if it has letters.
    fn close(&mut self, danda: Option<Danda>, danda_span: Option<Span>) {
        if self.row.letters.iter().any(|letter| letter.sound != AVAGRAHA) {
            let mut row = Row { danda, danda_span, ..std::mem::take(&mut self.row) };
            row.letters.shrink_to_fit();
            row.speaker = speaker::is_line(&row.letters);
            self.rows.push(row);
        } else {
            let spans = self.row.letters.drain(..).map(|letter| letter.span).chain(danda_span);
            self.asides.extend(spans.map(|span| Aside { span, kind: AsideKind::Punctuation }));
        }
        self.joint = Joint::Closed;
    }

    /// Adds an aside, to the last if that is of its kind and only spaces lie between.
    fn aside(&mut self, span: Span, kind: AsideKind) {
        let between = |last: &Aside| self.text.get(last.span.end..span.start);
        match self.asides.last_mut() {
            Some(last) if last.kind == kind && matches!(between(last), Some("" | " ")) => {
                last.span.end = span.end
            }
            _ => self.asides.push(Aside { span, kind }),
        }
    }
}

/// Whether a line is only the daṇḍas and number that did not fit on the line before.
fn continues_verse(pieces: &[Piece]) -> bool {
    pieces.iter().any(|piece| matches!(piece.kind, Kind::Bars(_) | Kind::Dots(Danda::Double)))
        && pieces.iter().all(|piece| piece.is_danda() || matches!(piece.kind, Kind::Label | Kind::Marks))
}
