//! Which relations case and agreement allow between two words.
//!
//! *bāṇena*, an instrumental, may be a verb's instrument or agent, but not its object. It may qualify
//! *śareṇa*, but not *śaraḥ*.

use super::symbols::{Symbols, is_finite, is_indeclinable, is_verb};
use crate::karaka::RELATIONS;
use crate::tag::{self, Field};

/// Whether `dependent` may have this relation to `head`. Any two words may have *sambandhaḥ*.
///
/// Tags are automatic, so a rule also allows the cases for which the right one is often mistaken.
pub(super) fn allow(dependent: &Symbols, head: &Symbols, relation: usize) -> bool {
    let (own, other) = (dependent.tag, head.tag);
    let case = own.value(tag::CASE);
    let is_direct = |case: &str| matches!(case, "Nom" | "Acc" | "Voc");
    // In the neuter, the dual and the plural, the direct cases are often one form.
    let is_ambiguous = || own.value(tag::GENDER) == "Neut" || own.value(tag::NUMBER) != "Sing";
    let is_in = |cases: &[&str]| {
        let fits = |&wanted: &&str| wanted == case || is_direct(wanted) && is_direct(case) && is_ambiguous();
        case.is_empty() || cases.iter().any(fits)
    };
    let agrees =
        |field: Field| own.get(field) == 0 || other.get(field) == 0 || own.get(field) == other.get(field);
    let agrees_in_gender =
        || agrees(tag::GENDER) || [own, other].iter().all(|tag| tag.value(tag::GENDER) != "Fem");
    let agrees_in_person = || match other.value(tag::PERSON) {
        "1" => dependent.is(b"mad"),
        "3" => !dependent.is(b"mad") && !dependent.is(b"tvad"),
        _ => true,
    };
    // An adverb like tataḥ or tadā is often tagged as some case of its pronoun.
    let may_be_adverb = || own.upos() == "PRON";
    match RELATIONS[relation] {
        // A conjunct hangs from a word like ca.
        "samuccitam" => is_indeclinable(other),
        "viśeṣaṇam" if other.get(tag::CASE) == 0 => !is_finite(other) || is_in(&["Acc"]),
        "viśeṣaṇam" if own.upos() == "NOUN" && other.upos() == "ADJ" => false,
        "viśeṣaṇam" => is_in(&[other.value(tag::CASE)]) && agrees(tag::NUMBER) && agrees_in_gender(),
        "kartā" if is_finite(other) => is_in(&["Nom", "Ins"]) && (case != "Nom" || agrees_in_person()),
        "karma" => is_in(&["Nom", "Acc", "Gen"]) && !head.is(b"as") && !head.is(b"BU"),
        "karaṇam" => is_in(&["Ins"]),
        "sampradānam" => is_in(&["Dat", "Gen"]),
        "apādānam" => is_in(&["Abl", "Gen"]) || may_be_adverb(),
        "hetuḥ" => is_in(&["Ins", "Abl"]) || may_be_adverb(),
        "ṣaṣṭhīsambandhaḥ" => is_in(&["Gen"]) && !matches!(other.upos(), "PRON" | "PART" | "CCONJ"),
        "sambodhyaḥ" => is_in(&["Voc", "Nom"]),
        "prayojanam" | "tādarthyam" => is_in(&["Dat", "Acc"]),
        "kartṛsamānādhikaraṇam" => is_in(&["Nom"]),
        "karmasamānādhikaraṇam" => is_in(&["Nom", "Acc"]),
        "pūrvakālaḥ" => is_verb(own) || is_in(&["Loc"]),
        _ => true,
    }
}

/// An arc's weight as its head's only one with this relation, and as one of several; `None` if it is all one.
pub(super) fn siblings(relation: usize) -> Option<[f32; 2]> {
    match RELATIONS[relation] {
        // A second word in the agent's case qualifies the first, and a second particle leans on another word.
        "kartā" | "karma" | "ṣaṣṭhīsambandhaḥ" | "kartṛsamānādhikaraṇam" | "sambandhaḥ" => {
            Some([1.0, 0.0])
        }
        "samuccitam" => Some([0.3, 2.0]),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::of_bytes;
    use crate::tag::Tag;

    /// A word is its features, with its lemma before them if that matters.
    fn allows(dependent: &str, head: &str, relation: &str) -> bool {
        let word = |text: &str| {
            let (lemma, feats) = text.split_once(' ').unwrap_or(("", text));
            Symbols {
                lemma: of_bytes(lemma.as_bytes()),
                tag: Tag::parse("NOUN", feats),
                ..Symbols::default()
            }
        };
        allow(&word(dependent), &word(head), RELATIONS.iter().position(|&known| known == relation).unwrap())
    }

    #[test]
    fn case_limits_the_relations() {
        let verb = "Mood=Ind";
        assert!(allows("Case=Ins", verb, "karaṇam") && allows("Case=Ins", verb, "kartā"));
        assert!(!allows("Case=Ins", verb, "karma") && !allows("Case=Loc", verb, "karaṇam"));
        assert!(allows("Case=Acc|Gender=Neut|Number=Sing", verb, "kartā"));
        assert!(!allows("Case=Acc|Gender=Masc|Number=Sing", verb, "kartā"));
        assert!(allows("Case=Acc", verb, "karma") && !allows("Case=Acc", "as Mood=Ind", "karma"));
        assert!(allows(verb, "", "samuccitam") && !allows(verb, verb, "samuccitam"));
    }

    #[test]
    fn a_qualifier_agrees_with_its_noun_and_an_agent_with_its_verb() {
        let qualifies = |noun| allows("Case=Ins|Gender=Masc|Number=Sing", noun, "viśeṣaṇam");
        assert!(qualifies("Case=Ins|Number=Sing"));
        assert!(!["Case=Nom", "Case=Ins|Number=Plur", "Case=Ins|Gender=Fem"].into_iter().any(qualifies));
        assert!(allows("mad Case=Nom", "Mood=Ind|Person=1", "kartā"));
        assert!(!allows("mad Case=Nom", "Mood=Ind|Person=3", "kartā"));
        assert!(!allows("rAma Case=Nom", "Mood=Ind|Person=1", "kartā"));
    }
}
