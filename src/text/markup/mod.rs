//! Takes the text out of TEI and HTML, and leads its spans back to the source.
//!
//! `<l>kathaṃ <note>v.l.</note>bhī<lb break="no"/>ṣmam</l>` gives the line `kathaṃ bhīṣmam`. Elements are
//! counted and never recursed into, so any depth of nesting is safe, and no entity is ever expanded
//! to more than one character.

mod elements;
mod plain;

use quick_xml::Reader;
use quick_xml::events::{BytesRef, BytesStart, Event};

use self::elements::Treatment;
pub(super) use self::plain::Plain;
use super::label;
use crate::doc::Span;
use crate::script::is_invisible;

/// The text of a source that is markup; `None` for any other.
pub(super) fn extract(source: &str) -> Option<Plain> {
    let start = source.trim_start_matches(|c: char| c.is_whitespace() || is_invisible(c));
    let opening = start.strip_prefix('<').map(|tag| {
        let name = tag.split(|c: char| c.is_whitespace() || c == '>' || c == '/').next().unwrap_or(tag);
        name.to_ascii_lowercase()
    });
    let is_markup = opening.as_deref().is_some_and(elements::opens_document)
        || ["<br>", "<br/>", "<br />", "<lb/>", "<lb "].iter().any(|tag| source.contains(tag));
    is_markup.then(|| {
        let html = !["<TEI", "<tei", "<lg", "<lb"].iter().any(|tag| source.contains(tag));
        let mut extractor = Extractor { source, html, ..Extractor::default() };
        let mut at = Some(0);
        while let Some(from) = at {
            at = extractor.read_from(from);
        }
        extractor.plain.unclosed = extractor.skipped.map(|(name, _)| name);
        extractor.plain
    })
}

#[derive(Default)]
struct Extractor<'a> {
    source: &'a str,
    html: bool,
    plain: Plain,
    /// The element being passed over, and how many of its name are open.
    skipped: Option<(String, usize)>,
    /// Inside `<pre>`, where line breaks count.
    preformatted: bool,
    /// Inside `<choice>`, which has both what a manuscript wrote and what it meant.
    in_choice: bool,
}

impl Extractor<'_> {
    /// Reads until the end, or until HTML departs from XML; then returns where to go on.
    fn read_from(&mut self, from: usize) -> Option<usize> {
        // The reader would drop a byte order mark without counting it.
        let from = self.source.len() - self.source[from..].trim_start_matches('\u{feff}').len();
        let mut reader = Reader::from_str(&self.source[from..]);
        let config = reader.config_mut();
        (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) =
            (false, true, true);
        loop {
            let start = from + reader.buffer_position() as usize;
            let rest = &self.source[start..];
            let opens_tag = |c: char| c.is_ascii_alphabetic() || "/!?".contains(c);
            if rest.strip_prefix('<').is_some_and(|tag| !tag.starts_with(opens_tag)) {
                self.text(Span::new(start, start + 1));
                return Some(start + 1);
            }
            let event = reader.read_event();
            let span = Span::new(start, from + reader.buffer_position() as usize);
            match event {
                Ok(Event::Eof) => return None,
                Ok(Event::Text(_)) => self.text(span),
                Ok(Event::CData(_)) => {
                    self.text(Span::new(start + "<![CDATA[".len(), span.end - "]]>".len()))
                }
                Ok(Event::GeneralRef(entity)) => self.entity(&entity, span),
                Ok(Event::Start(tag))
                    if self.html && elements::holds_code(&name(tag.local_name().as_ref())) =>
                {
                    let end = self.end_of_code(&tag, span.end);
                    if end.is_none() {
                        self.skipped = Some((name(tag.local_name().as_ref()), 1));
                    }
                    return end;
                }
                Ok(Event::Start(tag)) => self.open(&tag, false),
                Ok(Event::Empty(tag)) => self.open(&tag, true),
                Ok(Event::End(tag)) => self.close(&name(tag.local_name().as_ref())),
                Ok(_) => {}
                // A tag that never ends: what follows is kept as text, so that nothing is lost.
                Err(_) => {
                    (self.skipped, self.preformatted) = (None, true);
                    self.text(Span::new(start, self.source.len()));
                    return None;
                }
            }
        }
    }

    fn end_of_code(&self, tag: &BytesStart, from: usize) -> Option<usize> {
        let name = tag.name().0.as_bytes();
        let closes = |at: &usize| {
            self.source.as_bytes()[at + 2..]
                .get(..name.len())
                .is_some_and(|found| found.eq_ignore_ascii_case(name))
        };
        self.source[from..].match_indices("</").map(|(at, _)| from + at).find(closes)
    }

    fn text(&mut self, span: Span) {
        if self.skipped.is_none() {
            self.plain.copy(self.source, span, self.preformatted);
        }
    }

    fn entity(&mut self, entity: &BytesRef, span: Span) {
        match entity.resolve_char_ref().ok().flatten().or_else(|| elements::entity(entity)) {
            _ if self.skipped.is_some() => {}
            Some(c) if c.is_whitespace() => self.plain.insert(" "),
            Some(c) => self.plain.substitute(c, span),
            None => self.text(span),
        }
    }

    fn open(&mut self, tag: &BytesStart, empty: bool) {
        let name = name(tag.local_name().as_ref());
        // HTML may leave out </head>.
        if let Some((skipped, depth)) = self.skipped.as_mut().filter(|_| !(self.html && name == "body")) {
            *depth += usize::from(!empty && *skipped == name);
            return;
        }
        self.skipped = None;
        let attribute = |key: &str| {
            let mut attributes = tag.html_attributes();
            attributes
                .with_checks(false)
                .map_while(Result::ok)
                .find(|found| found.key.0 == key)
                .map(|found| found.value)
        };
        // An <app> that points at its place repeats the text there.
        let stands_off = name == "app" && ["from", "to", "loc"].iter().any(|key| attribute(key).is_some());
        let rejected = self.in_choice && matches!(name.as_str(), "sic" | "orig" | "abbr");
        self.in_choice |= name == "choice" && !empty;
        match elements::treatment(&name, self.html) {
            _ if attribute("break").is_some_and(|value| value == "no") => self.plain.join(),
            Treatment::Skip if !empty => self.skipped = Some((name, 1)),
            _ if (stands_off || rejected) && !empty => self.skipped = Some((name, 1)),
            Treatment::Line => self.plain.end_line(),
            Treatment::Break => self.plain.insert("\n"),
            Treatment::Block => {
                self.plain.insert("\n\n");
                self.preformatted |= name == "pre";
                if name == "lg" {
                    let id = attribute("xml:id").or_else(|| attribute("n"));
                    self.plain.start_verse(id.filter(|id| id.len() <= label::MAX_BYTES).map(String::from));
                }
            }
            Treatment::Heading if !empty => self.plain.insert("\n\n%"),
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        if let Some((skipped, depth)) = &mut self.skipped {
            *depth -= usize::from(skipped == name);
            self.skipped.take_if(|(_, depth)| *depth == 0);
            return;
        }
        match elements::treatment(name, self.html) {
            Treatment::Line => self.plain.end_line(),
            Treatment::Block | Treatment::Heading => self.plain.insert("\n\n"),
            _ => {}
        }
        self.preformatted &= name != "pre";
        self.in_choice &= name != "choice";
        if name == "lg" {
            self.plain.start_verse(None);
        }
    }
}

fn name(local: &str) -> String {
    local.to_ascii_lowercase()
}
