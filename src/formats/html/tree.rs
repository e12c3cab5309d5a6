//! A sentence's tree as SVG: arcs over its words, each with its relation, lemma and grammar.
//!
//! The fonts are those of whoever opens the page, so widths are estimates and err on the wide side.

use crate::formats::markup::escaped;
use crate::script::transliterate;
use crate::sort::sort_by_key;
use crate::{Scheme, Tense, Word};

/// Each relation of UD with the plain English that the page has for it.
const RELATIONS: &str = include_str!("relations.tsv");

const GAP: usize = 12;
const LEVEL_HEIGHT: usize = 13;
const CORNER: isize = 8;
/// Arcs leave a head beside its middle, where its own arc lands.
const TRUNK_OFFSET: isize = 10;
/// The lines of a word, from the top: their class, font size and baseline.
const LINES: [(&str, usize, usize); 5] =
    [("relation", 13, 14), ("form", 17, 35), ("lemma", 13, 54), ("grammar", 13, 70), ("grammar", 13, 86)];
const WORD_HEIGHT: usize = 92;

/// The arcs that leave a head on one side, which share their top line.
struct Rail {
    head: usize,
    dependents: Vec<usize>,
    level: usize,
}

impl Rail {
    /// Its first word and its last.
    fn reach(&self) -> (usize, usize) {
        self.dependents
            .iter()
            .fold((self.head, self.head), |(first, last), &at| (first.min(at), last.max(at)))
    }
}

pub(super) fn svg(words: &[Word], number: usize, script: Scheme) -> String {
    let rails = rails(words);
    let top = rails.iter().map(|rail| height(rail.level) + 2).max().unwrap_or(0);
    let (mut drawn, mut middles, mut left) = (String::new(), Vec::new(), 0);
    for word in words {
        let texts = texts(word, script);
        let widest = texts.iter().zip(LINES).map(|(text, (_, size, _))| width(text, size)).max().unwrap_or(0);
        let room = widest.max(2 * GAP) + GAP;
        let x = left + room / 2;
        let relation = word.attachment.as_ref().map_or("", |attachment| &attachment.relation);
        drawn += &format!("<g><title>{}</title>", escaped(relation));
        drawn.extend(texts.iter().zip(LINES).map(|(text, (class, size, baseline))| {
            let (y, text) = (top + baseline, escaped(text));
            format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\" font-size=\"{size}\">{text}</text>")
        }));
        drawn += "</g>";
        middles.push(x as isize);
        left += room;
    }
    let arcs: String = rails.iter().map(|rail| path(rail, &middles, top)).collect();
    let height = top + WORD_HEIGHT;
    // A wide tree shrinks this far to fit, and then scrolls.
    let least = left * 3 / 4;
    format!(
        "<svg width=\"{left}\" height=\"{height}\" viewBox=\"0 0 {left} {height}\" role=\"group\" \
         aria-label=\"Tree of sentence {number}\" style=\"min-width: {least}px\">{arcs}{drawn}</svg>"
    )
}

fn texts(word: &Word, script: Scheme) -> [String; 5] {
    let [kind, ending] = grammar(word);
    [
        word.attachment.as_ref().map_or("", |attachment| label(&attachment.relation)).to_owned(),
        transliterate(&super::form(word), script),
        transliterate(&word.analysis.lemma, script),
        kind,
        ending,
    ]
}

/// A kāraka relation is its own label.
fn label(relation: &str) -> &str {
    RELATIONS.lines().find_map(|row| row.strip_prefix(relation)?.strip_prefix('\t')).unwrap_or(relation)
}

/// What kind of word it is, such as `noun` or `past part`; and its ending, such as `acc sing masc`.
fn grammar(word: &Word) -> [String; 2] {
    let values = |names: [&str; 4]| {
        names.iter().filter_map(|name| word.feature(name)).collect::<Vec<_>>().join(" ").to_ascii_lowercase()
    };
    // The features have one past for the perfect and the aorist.
    let past = match word.verb.as_ref().and_then(|verb| verb.tense) {
        Some(Tense::Perfect | Tense::PeriphrasticPerfect) => "perf",
        Some(Tense::Aorist) => "aor",
        _ => "past",
    };
    let kind = match values(["Tense", "Mood", "Voice", "VerbForm"]) {
        kind if !kind.is_empty() => kind.replace("past", past),
        _ if word.analysis.upos == "PART" => "particle".to_owned(),
        _ => word.analysis.upos.to_ascii_lowercase(),
    };
    [kind, values(["Person", "Case", "Number", "Gender"])]
}

fn width(text: &str, size: usize) -> usize {
    let hundredths = |c: char| match c {
        'm' | 'w' | 'ṃ' | 'A'..='Z' => 90,
        ' ' | '-' | ':' | 'i' | 'ī' | 'j' | 'l' | 'ḷ' | 't' | 'ṭ' => 36,
        // Kannada, Malayalam and Telugu have wide letters.
        '\u{c00}'..='\u{d7f}' => 85,
        _ => 58,
    };
    text.chars().map(hundredths).sum::<usize>() * size / 100
}

/// Each rail goes above the shorter ones that it overlaps.
fn rails(words: &[Word]) -> Vec<Rail> {
    let mut rails = Vec::new();
    for head in 0..words.len() {
        let depends = |&at: &usize| words[at].attachment.as_ref().is_some_and(|arc| arc.head == Some(head));
        for side in [0..head, head + 1..words.len()] {
            let dependents: Vec<usize> = side.filter(depends).collect();
            rails.extend((!dependents.is_empty()).then_some(Rail { head, dependents, level: 0 }));
        }
    }
    sort_by_key(&mut rails, |rail| rail.reach().1 - rail.reach().0);
    for index in 0..rails.len() {
        let (first, last) = rails[index].reach();
        let under = rails[..index].iter().filter(|other| other.reach().0 < last && first < other.reach().1);
        rails[index].level = 1 + under.map(|other| other.level).max().unwrap_or(0);
    }
    rails
}

fn height(level: usize) -> usize {
    5 + level * LEVEL_HEIGHT
}

fn path(rail: &Rail, middles: &[isize], top: usize) -> String {
    let rise = height(rail.level) as isize - CORNER;
    let arc = |&dependent: &usize| {
        let side = if dependent > rail.head { 1 } else { -1 };
        let (from, turn) = (middles[rail.head] + side * TRUNK_OFFSET, side * CORNER);
        let bend = middles[dependent] - turn;
        format!(
            "<path d=\"M{from} {top}v-{rise}q0 -{CORNER} {turn} -{CORNER}H{bend}q{turn} 0 {turn} {CORNER}\
             V{top}m-3 -4l3 4l3 -4\"/>"
        )
    };
    rail.dependents.iter().map(arc).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::fixture::parsed;

    #[test]
    fn a_heads_arcs_share_a_rail_above_those_that_they_span() {
        let sentence = parsed(
            "rājā rājan NOUN Case=Nom|Gender=Masc|Number=Sing 4 nsubj
             priyam priya ADJ _ 3 amod
             vākyam vākya NOUN _ 4 obj
             uvāca vac VERB _ 0 root
             tadā tadā ADV _ 4 advmod",
        );
        let found: Vec<_> =
            rails(&sentence.words).into_iter().map(|rail| (rail.head, rail.dependents, rail.level)).collect();
        assert_eq!(found, [(2, vec![1], 1), (3, vec![4], 1), (3, vec![0, 2], 2)]);
        assert_eq!(
            texts(&sentence.words[0], Scheme::Devanagari),
            ["subject", "राजा", "राजन्", "noun", "nom sing masc"]
        );
        assert_eq!(svg(&sentence.words, 1, Scheme::Iast).matches("<path").count(), 4);
    }

    #[test]
    fn every_relation_of_ud_is_named() {
        let named: Vec<_> = RELATIONS.lines().filter_map(|row| row.split('\t').next()).collect();
        assert_eq!(named, crate::syntax::relations::RELATIONS);
        assert_eq!([label("obl"), label("obl:instr"), label("kartā")], ["circumstance", "means", "kartā"]);
    }
}
