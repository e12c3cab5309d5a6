//! Links between words whose grammar suggests that they belong to one sentence.

use anvaya::internals::Token;
use anvaya::internals::crf::links::link_sums;
use anvaya::internals::tag::{CASE, GENDER, NUMBER, PERSON, VERB_FORM};

/// A relative and the word that answers it, in SLP1.
const CORRELATIVES: [(&[u8], &[u8]); 10] = [
    (b"yad", b"tad"),
    (b"yadA", b"tadA"),
    (b"yaTA", b"taTA"),
    (b"yatra", b"tatra"),
    (b"yatas", b"tatas"),
    (b"yAvat", b"tAvat"),
    (b"yAdfSa", b"tAdfSa"),
    (b"yadi", b"tadA"),
    (b"yadi", b"tatas"),
    (b"yadi", b"tarhi"),
];

fn goes_with(word: &Token, other: &Token) -> bool {
    let same = |field| word.tag.get(field) == other.tag.get(field);
    let agrees = word.tag.get(CASE) != 0 && [CASE, GENDER, NUMBER].into_iter().all(same);
    let is_subject = word.tag.value(CASE) == "Nom" && same(NUMBER);
    let needs_verb = is_subject || word.tag.value(VERB_FORM) == "Conv";
    agrees || needs_verb && other.tag.get(PERSON) != 0 || CORRELATIVES.contains(&(&word.lemma, &other.lemma))
}

pub fn links(words: &[Token]) -> Vec<[f32; 2]> {
    link_sums(words.len(), |first, second| {
        let one_compound = words[first..second].iter().all(|word| word.tag.is_compound());
        let (first, second) = (&words[first], &words[second]);
        f32::from(one_compound || goes_with(first, second) || goes_with(second, first))
    })
}

#[cfg(test)]
mod tests {
    use anvaya::internals::tag::Tag;

    use super::*;

    #[test]
    fn each_kind_of_link_is_found() {
        let token = |text: &str| Token { lemma: text.into(), tag: Tag::parse("", text), ..Token::default() };
        let linked = |pair: [&str; 2]| links(&pair.map(token)) == [[0.0, 1.0], [1.0, 0.0]];
        let (verb, subject) = ("Person=3|Number=Sing", "Case=Nom|Gender=Fem|Number=Sing");
        for pair in [
            ["Compound=Yes", subject],
            [subject; 2],
            [verb, subject],
            ["VerbForm=Conv", verb],
            ["tadA", "yadA"],
        ] {
            assert!(linked(pair), "{pair:?}");
        }
        for pair in [[subject, "Compound=Yes"], [verb; 2], [verb, "Case=Nom|Number=Plur"], ["yadA", "tatra"]]
        {
            assert!(!linked(pair), "{pair:?}");
        }
    }
}
