//! The punctuated text: a sentence a line, with sandhi, daṇḍas and verse ids as the source has them.
//!
//! A mark cannot go inside a fused letter, so there the words are written apart: a comma after
//! *gacchāmi* in *gacchāmīti* gives *gacchāmi, iti*.

use super::tokens::{fused, tokens, written};
use super::{danda_sign, one_line};
use crate::script::transliterate;
use crate::{Doc, Punctuation, Scheme, Word};

impl Doc {
    /// The Sanskrit in `script`, a sentence a line, with the full stops and commas that were found.
    pub fn to_text(&self, script: Scheme) -> String {
        (0..self.sentences.len()).map(|sentence| self.sentence_text(sentence, script) + "\n").collect()
    }

    fn sentence_text(&self, sentence: usize, script: Scheme) -> String {
        let words = &self.sentences[sentence].words;
        let before = sentence.checked_sub(1).and_then(|previous| self.sentences[previous].words.last());
        let after = self.sentences.get(sentence + 1).and_then(|next| next.words.first());
        let is_fused = |left: Option<&Word>, right: Option<&Word>| {
            left.zip(right).is_some_and(|(left, right)| fused(self, left, right))
        };
        let mut pieces = Vec::new();
        for token in tokens(self, sentence) {
            let mut start = token.words.start;
            for run in words[token.words.clone()].split_inclusive(|word| word.punctuation.is_some()) {
                let end = start + run.len();
                let previous = start.checked_sub(1).map_or(before, |index| words.get(index));
                let cut = is_fused(previous, run.first()) || is_fused(run.last(), words.get(end).or(after));
                let letters = if cut { apart(run) } else { written(self, run).to_owned() };
                let mark = match words[end - 1].punctuation {
                    Some(Punctuation::Comma) => ",",
                    Some(Punctuation::FullStop) => ".",
                    None => "",
                };
                pieces.push(transliterate(&letters, script) + mark);
                start = end;
            }
            if let Some(line) = token.ends {
                pieces.extend(line.danda_span.and(line.danda).map(|danda| danda_sign(danda, script)));
                let next = self.lines.get(words[token.words.start].line + 1);
                let cite = line.cite.as_ref().filter(|_| next.is_none_or(|next| next.cite != line.cite));
                pieces.extend(cite.map(|cite| format!("[{}]", one_line(cite))));
            }
        }
        pieces.join(" ")
    }
}

/// Words without sandhi, a compound's members joined by hyphens.
fn apart(words: &[Word]) -> String {
    let spelt =
        words.iter().flat_map(|word| [word.analysis.form.as_str(), if word.is_member() { "-" } else { " " }]);
    spelt.collect::<String>().trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use crate::Scheme;
    use crate::formats::fixture::fused_verse;

    #[test]
    fn a_sentence_that_ends_in_a_fused_letter_is_written_apart() {
        assert_eq!(
            fused_verse().to_text(Scheme::Iast),
            "kaś cic caiva, | gacchāmi.\niti abravīt. || [1.2]\n"
        );
    }
}
