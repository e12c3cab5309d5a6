//! Verse numbers and ids.
//!
//! The critical edition's `06,024.004c` is book 6, chapter 24, verse 4, from its third quarter on.
//! `06,024.004*0087_01` is the first line of passage 87, which the editors set apart at that verse.

/// A label is copied to each line of its verse, so it must be short.
pub(super) const MAX_BYTES: usize = 80;
/// The most letters in the name of a work, as in `MBh_4`.
const MAX_SIGLUM: usize = 16;
/// The most letters that name a verse's quarters, as in `4abcd`.
const MAX_QUARTERS: usize = 4;

/// The length in bytes of the label that `text` starts with.
pub(super) fn length(text: &str) -> Option<usize> {
    let text = &text[..(0..=MAX_BYTES).rev().find(|&end| text.is_char_boundary(end)).unwrap_or(0)];
    let mut end = siglum(text);
    let run = |from: usize, most: usize, test: fn(char) -> bool| -> usize {
        text[from..].chars().take(most).take_while(|&c| test(c)).map(char::len_utf8).sum()
    };
    let starts_digit = |at: usize| text[at..].starts_with(char::is_numeric);
    if !starts_digit(end) {
        return None;
    }
    loop {
        end += run(end, usize::MAX, char::is_numeric);
        let quarters = run(end, MAX_QUARTERS, |c| c.is_ascii_alphabetic());
        if !text[end + quarters..].starts_with(char::is_alphabetic) {
            end += quarters;
        }
        let joint = match &text[end..] {
            rest if rest.starts_with("- ") => 2,
            // Elsewhere a slash is a daṇḍa.
            rest if rest.starts_with('/') && siglum(text) > 0 => 1,
            _ => run(end, 2, |c| ".,:*@_-–\\".contains(c)),
        };
        if !starts_digit(end + joint) || text[end..].starts_with("..") {
            return Some(end);
        }
        end += joint;
    }
}

/// The length of a leading `MBh_` or `Bg.`; 0 if there is none.
fn siglum(text: &str) -> usize {
    let name: usize =
        text.chars().take(MAX_SIGLUM).take_while(|c| c.is_alphabetic()).map(char::len_utf8).sum();
    match text.as_bytes().get(name) {
        Some(b'_') => name + 1,
        Some(b'.') if name <= 4 && text.starts_with(char::is_uppercase) => name + 1,
        _ => 0,
    }
}

/// A label, taken apart.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Id<'a> {
    /// What all the lines of a verse or a starred passage share.
    pub verse: &'a str,
    /// The letters for its quarters, or a starred passage's line number.
    pub part: &'a str,
    pub starred: bool,
}

impl<'a> Id<'a> {
    pub fn new(label: &'a str) -> Self {
        let label = label.trim_matches(|c: char| !c.is_alphanumeric());
        let starred = label.contains(['*', '@']);
        let verse = match label.rsplit_once('_') {
            Some((passage, _)) if passage.contains(['*', '@']) => passage,
            _ => label.split('/').next().unwrap_or(label).trim_end_matches(|c: char| c.is_ascii_alphabetic()),
        };
        Self { verse, part: &label[verse.len()..], starred }
    }

    /// Whether it is an e-text's id, which no page, line or footnote number looks like.
    pub fn is_structured(self) -> bool {
        !self.part.is_empty() || self.verse.chars().filter(|c| c.is_numeric()).count() >= 6
    }

    pub fn is_bare_number(self) -> bool {
        self.verse.chars().all(char::is_numeric) && !self.is_structured()
    }

    pub fn is_first_half(self) -> bool {
        matches!(self.part, "a" | "b" | "ab")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_ends_where_the_text_or_a_danda_starts() {
        for (text, label) in [
            ("06,024.004a kathaṃ", "06,024.004a"),
            ("06,024.004b*0087_01\tna", "06,024.004b*0087_01"),
            ("MBh_4 //", "MBh_4"),
            ("२-४॥", "२-४"),
            ("१- ३॥", "१- ३"),
            ("BhP_1.1.2/1 dharmaḥ", "BhP_1.1.2/1"),
            ("4..", "4"),
            ("4.kathaṃ", "4"),
            ("4kathaṃ", "4"),
        ] {
            assert_eq!(length(text).map(|length| &text[..length]), Some(label));
        }
        assert_eq!(length("kathaṃ 4"), None);
    }

    #[test]
    fn the_lines_of_a_verse_share_its_id() {
        assert_eq!(Id::new("06024004c").verse, "06024004");
        assert_eq!(Id::new("(BhG_2.4ab)").verse, "BhG_2.4");
        assert_eq!(Id::new("06,024.004d@001_0012").verse, "06,024.004d@001");
    }
}
