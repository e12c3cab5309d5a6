//! The punctuated text: a sentence a line, with sandhi, daṇḍas and verse ids as the source has them.

use super::pieces::{Piece, pieces};
use super::{danda_sign, one_line};
use crate::script::transliterate;
use crate::{Doc, Scheme};

impl Doc {
    /// The Sanskrit in `script`, a sentence a line, with the full stops and commas that were found.
    pub fn to_text(&self, script: Scheme) -> String {
        let spelt = |piece: Piece| match piece {
            Piece::Letters(_, letters) => format!(" {}", transliterate(&letters, script)),
            Piece::Mark(mark) => mark.to_owned(),
            Piece::Danda(danda) => format!(" {}", danda_sign(danda, script)),
            Piece::Cite(cite) => format!(" [{}]", one_line(cite)),
            Piece::LineEnd => String::new(),
        };
        let line = |sentence: usize| {
            let text: String = pieces(self, sentence).into_iter().map(spelt).collect();
            format!("{}\n", text.trim_start())
        };
        (0..self.sentences.len()).map(line).collect()
    }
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
