//! Splits a verb's lemma into preverbs and a root, undoing the sandhi between them.
//!
//! *pratyutthā* is *prati* + *ud* + √*sthā*. Of the splits that end in a known root, the one with the
//! fewest preverbs is taken, so *prāp* is *pra* + √*āp* and not *pra* + *ā* + √*āp*.

use super::roots::{self, Stem};
use crate::Verb;
use crate::sound::{self, Sound, Sounds, VOWELS};

/// In SLP1. The last few are not preverbs proper, but join a root as they do.
const PREVERBS: &str = "\
    ati aDi anu apa api aBi ava A ud upa dus ni nis parA pari pra prati vi sam \
    acCa antar alam Avis tiras namas puras prAdus bahis Srad sat";
const MAX_PREVERBS: usize = 4;
const VOICELESS: Sounds = Sounds::of(b"kKcCwWtTpPSzs");

/// Splits that sandhi allows, but that are not the verb: *upās* is from √*ās* and *apās* from √*as*.
const NOT_VERBS: &[(&str, &str)] = &[
    ("upa", "as"),
    ("apa", "ās"),
    ("parā", "ās"),
    ("pra", "ās"),
    ("ni", "ras"),
    ("nis", "am"),
    ("śrad", "hā"),
    ("ni", "stṛ"),
    ("ud", "dhṛ"),
    ("prati", "īś"),
];

pub(super) fn derive(lemma: &str) -> Option<Verb> {
    // Its causative is that of *adhi* + √*i*, though it looks like that of √*āp*.
    if lemma == "adhyāpay" {
        return Some(verb(&[b"aDi"], Stem { root: "i", causative: true }));
    }
    let sounds = sound::from_iast(lemma)?;
    let mut splits: Vec<(Vec<&[Sound]>, Vec<Sound>)> = vec![(Vec::new(), sounds.clone())];
    for _ in 0..=MAX_PREVERBS {
        let mut found: Vec<Verb> =
            splits.iter().filter_map(|(preverbs, rest)| Some(verb(preverbs, roots::stem(rest)?))).collect();
        found.retain(|verb| {
            let pair = verb.preverbs.last().map(String::as_str).zip(verb.root.as_deref());
            pair.is_none_or(|pair| !NOT_VERBS.contains(&pair))
        });
        found.dedup();
        if !found.is_empty() {
            return found.pop().filter(|_| found.is_empty());
        }
        splits = splits.iter().flat_map(|(preverbs, rest)| peel(preverbs, rest)).collect();
    }
    // A noun in -ī before "make" or "become": *vaśīkṛ*.
    let (noun, root) =
        [&b"kf"[..], b"BU"].into_iter().find_map(|root| Some((sounds.strip_suffix(root)?, root)))?;
    Some(verb(&[noun], roots::stem(root).filter(|_| noun.ends_with(b"I"))?))
}

fn verb(preverbs: &[&[Sound]], stem: Stem) -> Verb {
    let preverbs = preverbs.iter().map(|preverb| sound::to_iast(preverb)).collect();
    Verb { root: Some(stem.root.into()), preverbs, causative: stem.causative, ..Verb::default() }
}

/// Every way to take one more preverb off `rest`.
fn peel<'a>(preverbs: &[&'a [Sound]], rest: &[Sound]) -> Vec<(Vec<&'a [Sound]>, Vec<Sound>)> {
    // Nothing comes between *ā* and the root.
    if preverbs.last().is_some_and(|&last| last == b"A") {
        return Vec::new();
    }
    let splits = PREVERBS.split_ascii_whitespace().map(str::as_bytes).flat_map(|preverb| {
        remainders(preverb, rest).into_iter().map(move |rest| ([preverbs, &[preverb]].concat(), rest))
    });
    splits.collect()
}

/// What may have followed `preverb`, if `written` starts with it.
fn remainders(preverb: &[Sound], written: &[Sound]) -> Vec<Vec<Sound>> {
    let Some((&last, body)) = preverb.split_last() else { return Vec::new() };
    // *api* may lose its *a*: *pidhā*.
    let short = || written.strip_prefix(b"p").filter(|_| preverb == b"api");
    let Some(seam) = written.strip_prefix(body).or_else(short) else { return Vec::new() };
    // What is written for the preverb's last sound and the start of the rest, and what that start was.
    #[rustfmt::skip]
    let junctions: &[(&str, &str)] = match last {
        b'a' => &[("a", ""), ("A", "a"), ("A", "A"), ("e", "i"), ("e", "I"), ("e", "e"), ("o", "u"), ("o", "U"), ("Ar", "f")],
        b'A' => &[("A", ""), ("A", "a"), ("A", "A"), ("e", "i"), ("e", "I"), ("o", "u"), ("Ar", "f")],
        b'i' if preverb == b"pari" && seam == b"izkf" => &[("iz", "")],
        b'i' => &[("i", ""), ("y", ""), ("I", "i"), ("I", "I")],
        b'u' => &[("u", ""), ("v", ""), ("U", "u"), ("U", "U")],
        b'm' => &[("m", ""), ("M", ""), ("Mskf", "kf")],
        b'd' => &[("d", ""), ("t", ""), ("c", ""), ("j", ""), ("l", ""), ("n", ""), ("cC", "S"), ("dD", "h"), ("tT", "sT"), ("ttam", "stam")],
        b's' | b'r' => &[("s", ""), ("r", ""), ("z", ""), ("S", ""), ("H", ""), ("zw", "t")],
        _ => &[("t", "")],
    };
    let undo = |&(joint, start): &(&str, &str)| {
        let rest = [start.as_bytes(), seam.strip_prefix(joint.as_bytes())?].concat();
        let next = *rest.first()?;
        let is_possible = match last {
            b's' | b'r' => (joint == "r") != VOICELESS.contains(next),
            // A vowel always fuses with a vowel, and only then becomes *y* or *v*.
            _ if VOWELS.contains(last) && start.is_empty() => {
                VOWELS.contains(next) == matches!(joint, "y" | "v")
            }
            _ => true,
        };
        is_possible.then(|| plain_start(rest))
    };
    junctions.iter().filter_map(undo).collect()
}

/// Undoes what a preverb does to the next sounds: *ni-ṣad*, *pra-ṇam*, *ā-cchid*.
fn plain_start(rest: Vec<Sound>) -> Vec<Sound> {
    let changes = [("zW", "sT"), ("zw", "st"), ("zR", "sn"), ("z", "s"), ("R", "n"), ("cC", "C")];
    let undo = |(changed, plain): (&str, &str)| {
        Some([plain.as_bytes(), rest.strip_prefix(changed.as_bytes())?].concat())
    };
    changes.into_iter().find_map(undo).unwrap_or(rest)
}
