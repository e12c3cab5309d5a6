//! CoNLL-U as it stands in a file: blocks of comments and ten-column rows.

use std::borrow::Cow;
use std::fmt;

use crate::Danda;
use crate::normal::nfc;

/// What an empty column holds.
pub(super) const BLANK: &str = "_";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Id {
    /// A word or a punctuation mark, from 1.
    Word(usize),
    /// A written token that holds these words, both included.
    Range(usize, usize),
    /// An elided word, and the word that it follows.
    Empty(usize, usize),
}

impl Id {
    pub fn parse(text: &str) -> Option<Self> {
        let pair = |separator| {
            let (first, second) = text.split_once(separator)?;
            first.parse().ok().zip(second.parse().ok())
        };
        (text.parse().ok().map(Self::Word))
            .or_else(|| pair('-').map(|(first, last)| Self::Range(first, last)))
            .or_else(|| pair('.').map(|(word, nth)| Self::Empty(word, nth)))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word(word) => write!(out, "{word}"),
            Self::Range(first, last) => write!(out, "{first}-{last}"),
            Self::Empty(word, nth) => write!(out, "{word}.{nth}"),
        }
    }
}

/// A row. An empty string stands for [`BLANK`].
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Row {
    pub id: Id,
    pub form: String,
    pub lemma: String,
    pub upos: String,
    pub xpos: String,
    pub feats: String,
    /// 0 for the root.
    pub head: Option<usize>,
    pub relation: String,
    pub deps: String,
    pub misc: Vec<String>,
}

impl Row {
    pub fn new(id: Id, form: String) -> Self {
        let [lemma, upos, xpos, feats, relation, deps] = Default::default();
        Self { id, form, lemma, upos, xpos, feats, head: None, relation, deps, misc: Vec::new() }
    }

    pub fn is_punctuation(&self) -> bool {
        let untagged_sign =
            self.upos.is_empty() && !self.form.is_empty() && !self.form.chars().any(char::is_alphanumeric);
        matches!(self.id, Id::Word(_)) && (self.upos == "PUNCT" || untagged_sign)
    }

    /// Whether it is one of the words that the models see.
    pub fn is_word(&self) -> bool {
        matches!(self.id, Id::Word(_)) && !self.is_punctuation()
    }

    pub fn danda(&self) -> Option<Danda> {
        match self.form.as_str() {
            "|" | "/" | "।" | "." => Some(Danda::Single),
            "||" | "//" | "॥" | "।।" | ".." => Some(Danda::Double),
            _ => None,
        }
    }

    pub fn misc(&self, key: &str) -> Option<&str> {
        self.misc.iter().find_map(|entry| entry.strip_prefix(key)?.strip_prefix('='))
    }

    /// Replaces or removes an entry of MISC.
    pub fn set_misc(&mut self, key: &str, value: Option<impl fmt::Display>) {
        self.misc.retain(|entry| entry.split('=').next() != Some(key));
        // A bar would start another entry; `\p` is UD's escape for it.
        self.misc.extend(value.map(|value| format!("{key}={value}").replace('|', r"\p")));
    }
}

/// Any text as a column: in NFC, not empty, and without a tab or a line break.
fn cell(text: &str) -> Cow<'_, str> {
    // Below U+0300 nothing composes, and IAST's letters with dots are composed already.
    let is_clean = |c: char| matches!(c, ' '..='\u{2ff}' | '\u{1e00}'..='\u{1eff}');
    match text.trim() {
        "" => BLANK.into(),
        text if text.chars().all(is_clean) => text.into(),
        text => nfc(&text.replace(['\t', '\n', '\r'], " ")).into(),
    }
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { id, form, lemma, upos, xpos, feats, head, relation, deps, misc } = self;
        let head = head.map(|head| head.to_string()).unwrap_or_default();
        write!(out, "{id}")?;
        for column in [form, lemma, upos, xpos, feats, &head, relation, deps, &misc.join("|")] {
            write!(out, "\t{}", cell(column))?;
        }
        Ok(())
    }
}

/// A sentence or, in the input of `punctuate`, a line of verse.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Block {
    /// Whole lines, with their `#`.
    pub comments: Vec<String>,
    pub rows: Vec<Row>,
    /// The line of the file that its first row was read from.
    pub line: usize,
}

/// The key and the value of `# key = value`.
pub(super) fn comment_parts(comment: &str) -> (&str, &str) {
    let body = comment.trim_start_matches('#');
    let (key, value) = body.split_once('=').unwrap_or((body, ""));
    (key.trim(), value.trim())
}

impl Block {
    pub fn comment(&self, key: &str) -> Option<&str> {
        self.comments
            .iter()
            .map(|comment| comment_parts(comment))
            .find(|parts| parts.0 == key)
            .map(|parts| parts.1)
    }

    pub fn add_comment(&mut self, key: &str, value: &str) {
        self.comments.push(format!("# {key} = {}", nfc(value)).trim_end().to_owned());
    }

    /// Adds whichever it lacks of the two comments that UD demands.
    pub fn complete(&mut self, document: &str, number: usize) {
        if self.comment("sent_id").is_none() {
            let document = document.replace(|c: char| c.is_whitespace() || c == '/', "_");
            self.add_comment("sent_id", &format!("{document}-{number}"));
        }
        if self.comment("text").is_none() {
            self.add_comment("text", &self.text());
        }
    }

    /// The FORMs of its tokens, joined.
    pub fn text(&self) -> String {
        let (mut text, mut covered) = (String::new(), 0);
        for row in &self.rows {
            match row.id {
                Id::Range(_, last) => covered = last,
                Id::Word(word) if word > covered => {}
                _ => continue,
            }
            text += if row.form.is_empty() { BLANK } else { &row.form };
            text += if row.misc("SpaceAfter") == Some("No") { "" } else { " " };
        }
        text.trim_end().to_owned()
    }

    pub fn words_mut(&mut self) -> impl Iterator<Item = &mut Row> {
        self.rows.iter_mut().filter(|row| row.is_word())
    }
}

impl fmt::Display for Block {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.comments.iter().try_for_each(|comment| writeln!(out, "{comment}"))?;
        self.rows.iter().try_for_each(|row| writeln!(out, "{row}"))?;
        writeln!(out)
    }
}
