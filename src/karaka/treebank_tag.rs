//! Reads the kāraka treebank's own tags, and finds the lemmas that it lacks.
//!
//! `instsgm` is an instrumental singular masculine, `caprmdsg3` a causative present middle third
//! singular, and `pp` a past participle of any case. The lexicon's analysis that fits the tag best
//! gives the lemma, the part of speech and whatever else the tag leaves open. No other word is
//! consulted, so word order plays no part.

use crate::doc::{Analysis, Word};
use crate::features::Token;
use crate::lexicon::{Entry, Lexicon};
use crate::sandhi::rules::to_pausa;
use crate::sound::{self, Sound};
use crate::tag::{self, Field, Tag};

/// How a tag starts, with the part of speech and features that this stands for. Longer starts come first.
#[rustfmt::skip]
const KINDS: &[(&str, &str, &str)] = &[
    ("nom", "NOUN", "Case=Nom"), ("acc", "NOUN", "Case=Acc"), ("inst", "NOUN", "Case=Ins"),
    ("dat", "NOUN", "Case=Dat"), ("abl", "NOUN", "Case=Abl"), ("g", "NOUN", "Case=Gen"),
    ("loc", "NOUN", "Case=Loc"), ("voc", "NOUN", "Case=Voc"),
    ("conj", "PART", ""), ("part", "PART", ""), ("prep", "PART", ""), ("ind", "PART", ""),
    ("adv", "ADV", ""), ("tasil", "ADV", ""),
    ("abs", "VERB", "VerbForm=Conv"), ("inf", "VERB", "VerbForm=Inf"), ("pfp", "VERB", "VerbForm=Gdv"),
    ("ppr", "VERB", "VerbForm=Part|Tense=Pres"), ("ppa", "VERB", "VerbForm=Part"), ("pp", "VERB", "VerbForm=Part"),
    ("pfu", "VERB", "VerbForm=Part|Tense=Fut"),
    ("pr", "VERB", "Mood=Ind|Tense=Pres"), ("impft", "VERB", "Mood=Ind|Tense=Past"),
    ("pft", "VERB", "Mood=Ind|Tense=Past"), ("aor", "VERB", "Mood=Ind|Tense=Past"),
    ("fut", "VERB", "Mood=Ind|Tense=Fut"), ("perfut", "VERB", "Mood=Ind|Tense=Fut"),
    ("imp", "VERB", "Mood=Imp|Tense=Pres"), ("opt", "VERB", "Mood=Opt|Tense=Pres"),
    ("inj", "VERB", "Mood=Jus|Tense=Past"), ("cond", "VERB", "Mood=Cond|Tense=Fut"),
    ("ben", "VERB", "Mood=Prec|Tense=Past"),
];
/// What may follow, in this order.
#[rustfmt::skip]
const ENDS: &[(&str, Field, &str)] = &[
    ("md", tag::VOICE, ""), ("sg", tag::NUMBER, "Sing"), ("du", tag::NUMBER, "Dual"), ("pl", tag::NUMBER, "Plur"),
    ("m", tag::GENDER, "Masc"), ("f", tag::GENDER, "Fem"), ("n", tag::GENDER, "Neut"), ("*", tag::GENDER, ""),
    ("1", tag::PERSON, "1"), ("2", tag::PERSON, "2"), ("3", tag::PERSON, "3"),
];
/// What a tag can state, and how much a match in each counts.
const STATED: [(Field, i32); 7] = [
    (tag::CASE, 3),
    (tag::NUMBER, 2),
    (tag::GENDER, 1),
    (tag::PERSON, 1),
    (tag::TENSE, 1),
    (tag::MOOD, 1),
    (tag::VERB_FORM, 2),
];
/// The fewest sounds in a compound's last member, and before it.
const SHORTEST_MEMBER: (usize, usize) = (4, 2);

/// A tag's row in [`KINDS`], and all that it states.
fn read(text: &str) -> Option<(usize, Tag)> {
    let text = text.strip_prefix("ca").or(text.strip_prefix("des")).unwrap_or(text);
    KINDS.iter().enumerate().find_map(|(row, (start, upos, feats))| {
        let (mut rest, mut tag) = (text.strip_prefix(start)?, Tag::parse(upos, feats));
        for &(end, field, value) in ENDS {
            if let Some(after) = rest.strip_prefix(end) {
                (rest, tag) = (after, tag.with(field, value));
            }
        }
        rest.is_empty().then_some((row, tag))
    })
}

/// The number of values of [`kind`].
pub(crate) const KIND_COUNT: usize = 1 + 2 * KINDS.len();

/// How a tag starts and whether it is middle, as a number; 0 if it is not one of the treebank's.
fn kind(text: &str) -> u8 {
    read(text).map_or(0, |(row, _)| (1 + 2 * row) as u8 + u8::from(text.contains("md")))
}

/// Nouns and participles, finite verbs, and indeclinables are three classes.
fn class(tag: Tag) -> (bool, bool) {
    let declines = tag.get(tag::CASE) != 0 || matches!(tag.value(tag::VERB_FORM), "Part" | "Gdv");
    (declines, tag.get(tag::MOOD) != 0)
}

fn fit(stated: Tag, found: Tag) -> i32 {
    let matches = STATED.iter().filter(|(field, _)| stated.get(*field) != 0);
    let points =
        matches.map(|&(field, points)| if stated.get(field) == found.get(field) { points } else { -points });
    points.sum::<i32>() + if class(stated) == class(found) { 0 } else { -8 }
}

fn best_entry(form: &[Sound], stated: Tag, lexicon: &Lexicon) -> Option<Entry> {
    let entries = lexicon.analyses(form).into_iter().filter(|entry| !entry.tag.is_compound());
    entries
        .max_by_key(|entry| (fit(stated, entry.tag.folded()), entry.frequency.all, entry.stem_frequency.all))
}

/// The longest end of an unknown form that is a word of the stated kind, with how many sounds precede it.
fn last_member(form: &[Sound], stated: Tag, lexicon: &Lexicon) -> Option<(usize, Entry)> {
    (SHORTEST_MEMBER.1..=form.len().checked_sub(SHORTEST_MEMBER.0)?).find_map(|start| {
        // A vowel may have fused with the one before it: mahā + indraḥ is mahendraḥ.
        let unfused: &[Sound] = match form[start] {
            b'A' => b"aA",
            b'e' | b'I' => b"iI",
            b'o' | b'U' => b"uU",
            _ => &form[start..=start],
        };
        let entries = unfused.iter().filter_map(|&first| {
            best_entry(&[&[first], &form[start + 1..]].concat(), stated, lexicon)
                .filter(|entry| class(entry.tag) == class(stated) && fit(stated, entry.tag.folded()) >= 0)
        });
        Some((start, entries.max_by_key(|entry| entry.stem_frequency.all)?))
    })
}

/// Gives a word whose lemma is unknown the lemma of its last member, if the lexicon finds one.
pub(super) fn take_last_member(token: &mut Token, lexicon: &Lexicon) -> bool {
    to_pausa(&mut token.form);
    let found = token.lemma_id.is_none().then(|| last_member(&token.form, token.tag.folded(), lexicon));
    let Some((_, entry)) = found.flatten() else { return false };
    (token.lemma, token.lemma_id) = (lexicon.lemma(entry.lemma).into(), Some(entry.lemma));
    token.tag = combined(token.tag, entry.tag);
    true
}

/// Analyses a word by its form and a tag, if that is one of the treebank's.
pub(crate) fn apply_tag(word: &mut Word, tag: &str, lexicon: &Lexicon) {
    if let Some(analysis) = analyse(&word.analysis.form, tag, lexicon) {
        (word.analysis, word.treebank_kind) = (analysis, kind(tag));
    }
}

/// The analysis of a form in IAST with one of the treebank's tags; `None` if `tag` is no such tag.
fn analyse(form: &str, tag: &str, lexicon: &Lexicon) -> Option<Analysis> {
    let (_, stated) = read(tag)?;
    let mut sounds = sound::from_iast(&form.replace(['-', '_', ' '], "")).unwrap_or_default();
    to_pausa(&mut sounds);
    let whole = best_entry(&sounds, stated, lexicon).map(|entry| (0, entry));
    let (lemma, tag) = match whole.or_else(|| last_member(&sounds, stated, lexicon)) {
        Some((start, entry)) => {
            let before = sound::to_iast(&sounds[..start]) + if start > 0 { "-" } else { "" };
            (before + &sound::to_iast(lexicon.lemma(entry.lemma)), combined(stated, entry.tag.folded()))
        }
        None => (sound::to_iast(&sounds), stated),
    };
    Some(Analysis { form: form.into(), lemma, upos: tag.upos().into(), feats: tag.feats() })
}

/// The treebank's tags are automatic: *eva* is often a verb. So they add only a gender, as a compound may have any.
fn combined(stated: Tag, found: Tag) -> Tag {
    let is_same_case = stated.get(tag::CASE) == found.get(tag::CASE) && stated.get(tag::GENDER) != 0;
    if is_same_case { found.with(tag::GENDER, stated.value(tag::GENDER)) } else { found }
}

#[cfg(all(test, feature = "builtin-models"))]
mod tests {
    use super::*;
    use crate::Model;

    fn described(form: &str, tag: &str) -> Option<String> {
        let Analysis { lemma, upos, feats, .. } = analyse(form, tag, &Model::builtin().lexicon)?;
        Some(format!("{lemma} {upos} {feats}"))
    }

    #[test]
    fn the_tag_chooses_among_the_lexicons_analyses() {
        assert_eq!(described("vanaṃ", "accsgn").unwrap(), "vana NOUN Case=Acc|Gender=Neut|Number=Sing");
        assert_eq!(described("vanam", "nomsgn").unwrap(), "vana NOUN Case=Nom|Gender=Neut|Number=Sing");
        assert_eq!(
            described("gacchati", "prsg3").unwrap(),
            "gam VERB Mood=Ind|Number=Sing|Person=3|Tense=Pres"
        );
        assert!(described("gataḥ", "pp").unwrap().starts_with("gam VERB Case=Nom|Gender=Masc"));
        assert_eq!(described("eva", "prdu1").unwrap(), "eva PART ");
        assert_eq!(described("vanam", "NN"), None);
    }

    #[test]
    fn a_compound_takes_its_last_members_lemma() {
        assert!(described("vijñānodyāne", "locsgn").unwrap().starts_with("vijñān-udyāna NOUN Case=Loc"));
    }
}
