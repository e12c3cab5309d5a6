//! What the later stages rely on. Tests and fuzzers check every stream for it.

use crate::sound::{self, SPACE};
use crate::stream::{MAX_LINE_LETTERS, Stream};

/// Letters are in order, words are not empty, and every visible character is accounted for.
pub(crate) fn check(source: &str, stream: &Stream) {
    let mut covered = vec![false; source.len()];
    let mut cover = |span: crate::Span| {
        assert!(source.get(span.start..span.end).is_some(), "{span:?} in {source:?}");
        covered[span.start..span.end].fill(true);
    };
    let mut start = 0;
    for phrase in &stream.phrases {
        assert!(phrase.letters.len() <= MAX_LINE_LETTERS);
        assert!(
            phrase.letters.split(|letter| letter.sound == SPACE).all(|word| !word.is_empty()),
            "{source:?}"
        );
        for letter in phrase.letters.iter().filter(|letter| letter.sound != SPACE) {
            assert!(
                start <= letter.span.start && letter.span.start < letter.span.end,
                "{letter:?} in {source:?}"
            );
            assert_ne!(sound::iast(letter.sound), " ");
            start = letter.span.start;
            cover(letter.span);
        }
        phrase.danda_span.into_iter().for_each(&mut cover);
    }
    stream.asides.iter().for_each(|aside| cover(aside.span));
    assert!(stream.asides.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start), "{source:?}");
    let lost = source.char_indices().find(|&(at, c)| !c.is_whitespace() && !covered[at]);
    assert_eq!(lost, None, "in {source:?}");
}
