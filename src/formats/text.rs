//! The punctuated text: a sentence a line, with sandhi, daṇḍas and verse ids as the source has them.

use super::excerpt::Excerpt;
use super::pieces::{Piece, pieces};
use super::{danda_sign, one_line};
use crate::Scheme;
use crate::script::transliterate;

pub(super) fn sentence(excerpt: &Excerpt, script: Scheme) -> String {
    let spelt = |piece: Piece| match piece {
        Piece::Letters(_, letters) => format!(" {}", transliterate(&letters, script)),
        Piece::Mark(mark) => mark.to_owned(),
        Piece::Danda(danda) => format!(" {}", danda_sign(danda, script)),
        Piece::Cite(cite) => format!(" [{}]", one_line(cite)),
        Piece::LineEnd => String::new(),
    };
    let text: String = pieces(excerpt).into_iter().map(spelt).collect();
    format!("{}\n", text.trim_start())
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
