//! Converts offsets between Rust's bytes and JavaScript's UTF-16 units.
//!
//! In `kṛṣṇa uvāca` the second word starts at byte 12 and at unit 6, as *ṛ*, *ṣ* and *ṇ* take three bytes each.

use std::collections::VecDeque;

use crate::{Error, Pin, Section, Span, Word};

/// Bytes between checkpoints. No conversion scans more than this.
const STRIDE: usize = 64;

/// The offsets of one text. Each method is given that text again.
pub(crate) struct Utf16 {
    /// The units of the characters that start before each multiple of [`STRIDE`].
    checkpoints: Vec<usize>,
}

/// Counts each character's units at its first byte.
fn count_units(bytes: &[u8]) -> usize {
    let units = |byte: &u8| match byte {
        0x80..=0xBF => 0,
        0xF0.. => 2,
        _ => 1,
    };
    bytes.iter().map(units).sum()
}

impl Utf16 {
    pub(crate) fn new(text: &str) -> Self {
        let mut checkpoints = vec![0];
        let mut units = 0;
        for stretch in text.as_bytes().chunks_exact(STRIDE) {
            units += count_units(stretch);
            checkpoints.push(units);
        }
        Self { checkpoints }
    }

    fn unit_at(&self, text: &str, byte: usize) -> usize {
        let checkpoint = byte / STRIDE;
        self.checkpoints[checkpoint] + count_units(&text.as_bytes()[checkpoint * STRIDE..byte])
    }

    /// `None` past the end, and between the halves of a surrogate pair.
    fn byte_at(&self, text: &str, unit: usize) -> Option<usize> {
        let from = (self.checkpoints.partition_point(|&units| units <= unit) - 1) * STRIDE;
        (from..=text.len().min(from + STRIDE))
            .find(|&byte| text.is_char_boundary(byte) && self.unit_at(text, byte) == unit)
    }

    fn to_units(&self, text: &str, span: &mut Span) {
        *span = Span::new(self.unit_at(text, span.start), self.unit_at(text, span.end));
    }

    pub(crate) fn pin_in_bytes(&self, text: &str, mut pin: Pin) -> Result<Pin, Error> {
        for span in pin.spans_mut() {
            *span = match (self.byte_at(text, span.start), self.byte_at(text, span.end)) {
                (Some(start), Some(end)) if start <= end => Span::new(start, end),
                _ => {
                    return Err(Error::Pin(format!(
                        "{} to {} is not a part of the text",
                        span.start, span.end
                    )));
                }
            };
        }
        Ok(pin)
    }
}

/// Converts a reading's sections, in their order.
pub(crate) struct SectionsInUnits {
    offsets: Utf16,
    /// The texts of the lines whose words are still to come, and the index of the first.
    lines: VecDeque<String>,
    first_line: usize,
}

impl SectionsInUnits {
    pub(crate) fn new(offsets: Utf16) -> Self {
        Self { offsets, lines: VecDeque::new(), first_line: 0 }
    }

    pub(crate) fn convert(&mut self, source: &str, mut section: Section) -> Section {
        for line in &mut section.lines {
            let letters = Utf16::new(&line.text);
            let quarters = line.metre.iter_mut().flat_map(|metre| &mut metre.quarters);
            for syllable in quarters.flat_map(|quarter| &mut quarter.syllables) {
                letters.to_units(&line.text, &mut syllable.letters);
            }
            self.lines.push_back(line.text.clone());
        }
        let in_lines =
            section.lines.iter_mut().flat_map(|line| [Some(&mut line.span), line.danda_span.as_mut()]);
        for span in in_lines.flatten().chain(section.asides.iter_mut().map(|aside| &mut aside.span)) {
            self.offsets.to_units(source, span);
        }
        for sentence in &mut section.sentences {
            while sentence.words.first().is_some_and(|word| self.first_line < word.line) {
                self.lines.pop_front();
                self.first_line += 1;
            }
            self.offsets.to_units(source, &mut sentence.span);
            self.convert_words(source, &mut sentence.words);
        }
        section
    }

    fn convert_words(&self, source: &str, words: &mut [Word]) {
        for word in words {
            self.convert_words(source, &mut word.members);
            self.offsets.to_units(source, &mut word.span);
            for alternative in &mut word.alternatives {
                self.offsets.to_units(source, &mut alternative.span);
            }
            let line = self.lines[word.line - self.first_line].as_bytes();
            let Span { start, end } = word.letters;
            word.letters = Span::new(count_units(&line[..start]), count_units(&line[..end]));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{Alternative, Aside, AsideKind, Line, Sentence, Word};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..Default::default() })]

        #[test]
        fn offsets_agree_with_the_standard_encoder(text in "[aāṛक📖 ]{0,200}") {
            let index = Utf16::new(&text);
            let mut bytes = vec![None; text.encode_utf16().count() + 3];
            for byte in (0..=text.len()).filter(|&byte| text.is_char_boundary(byte)) {
                let unit = text[..byte].encode_utf16().count();
                prop_assert_eq!(index.unit_at(&text, byte), unit);
                bytes[unit] = Some(byte);
            }
            for (unit, byte) in bytes.into_iter().enumerate() {
                prop_assert_eq!(index.byte_at(&text, unit), byte);
            }
        }
    }

    #[test]
    fn source_spans_and_line_letters_each_count_in_their_own_text() {
        let span = Span::new(5, 20);
        let line =
            Line {
                span, text: "kṛṣṇaḥ".into(), danda_span: Some(Span::new(20, 23)), ..Line::default()
            };
        let aside = Aside { span: Span::new(0, 4), kind: AsideKind::Foreign };
        let source = "📖 कृष्ण।";
        let alternatives = vec![Alternative { span, words: vec![], confidence: 0.0 }];
        let word = Word { span, letters: Span::new(0, 14), alternatives, ..Word::default() };
        let mut in_units = SectionsInUnits::new(Utf16::new(source));

        let outline =
            in_units.convert(source, Section { lines: vec![line], asides: vec![aside], sentences: vec![] });
        assert_eq!(outline.asides[0].span, Span::new(0, 2));
        assert_eq!(outline.lines[0].span, Span::new(3, 8));
        assert_eq!(outline.lines[0].danda_span, Some(Span::new(8, 9)));
        let sentences = vec![Sentence { span, words: vec![word] }];
        let sentence = &in_units.convert(source, Section { sentences, ..Section::default() }).sentences[0];
        let word = &sentence.words[0];
        assert_eq!([sentence.span, word.span, word.alternatives[0].span], [Span::new(3, 8); 3]);
        assert_eq!(word.letters, Span::new(0, 6));
    }

    #[test]
    fn a_pin_must_lie_on_characters_of_the_text() {
        let text = "📖 kṛṣṇa uvāca";
        let arc = |span, head| Pin::Arc { span, head: Some(head), relation: None };
        let convert = |span| Utf16::new(text).pin_in_bytes(text, arc(span, Span::new(9, 14)));
        assert_eq!(convert(Span::new(3, 8)), Ok(arc(Span::new(5, 16), Span::new(17, 23))));
        for span in [Span::new(1, 8), Span::new(3, 15), Span::new(8, 3)] {
            assert!(matches!(convert(span), Err(Error::Pin(_))), "{span:?}");
        }
    }
}
