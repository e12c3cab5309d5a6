//! What the energy model knows of two words. Nothing here depends on the order of a sentence.

use std::cmp::Reverse;

use crate::syntax::classic::cooccurrence::{Cooccurrence, TELLING};
use crate::syntax::classic::symbols::{Features, Symbols, is_finite, is_verb};
use crate::tag::{self, Tag};

/// What else the set holds, as far as it bears on one word's place.
struct Company {
    /// How many finite verbs, and how many other verbs.
    verbs: u64,
    /// Which of the particles that head a phrase.
    particles: u64,
    /// The parts of speech of the words that agree with it, and how many they are.
    partners: u64,
    partner_count: u64,
    /// How many of those are likelier than it to be what the others describe.
    betters: u64,
    /// How many other words have a case, and how many have its own.
    nominals: u64,
    namesakes: u64,
    /// Which of the nominative, accusative and instrumental there are.
    cases: u64,
}

impl Company {
    fn of(at: usize, words: &[Symbols]) -> Self {
        let others = || (1..words.len()).filter(|&other| other != at).map(|other| &words[other]);
        let partners = || others().filter(|other| other.agrees_with(&words[at]));
        let count = |test: fn(Tag) -> bool| others().filter(|other| test(other.tag)).take(2).count() as u64;
        let has = |lemma: &[u8]| u64::from(others().any(|other| other.is(lemma)));
        let standing = |word: &Symbols| (word.substance, Reverse(word.length), Reverse(word.rarity));
        let nominals = || others().filter(|other| other.tag.get(tag::CASE) != 0);
        Self {
            betters: partners().filter(|other| standing(other) > standing(&words[at])).take(2).count() as u64,
            nominals: nominals().take(6).count() as u64,
            namesakes: nominals().filter(|other| other.class == words[at].class).take(3).count() as u64,
            verbs: count(is_finite) * 3 + count(|tag| is_verb(tag) && !is_finite(tag)),
            particles: has(b"ca") * 4 + has(b"iti") * 2 + has(b"iva"),
            partners: partners().fold(0, |set, other| set | 1 << other.tag.get(tag::UPOS)),
            partner_count: partners().take(3).count() as u64,
            cases: others().fold(0, |set, other| set | 1 << other.tag.get(tag::CASE)) & 0b1110,
        }
    }
}

/// For each word, its features under the root and under each word.
pub fn features(words: &[Symbols], corpus: &Cooccurrence) -> impl Iterator<Item = Vec<Vec<u32>>> {
    let companies: Vec<Company> = (0..words.len()).map(|at| Company::of(at, words)).collect();
    let pair = move |ends: [usize; 2]| {
        let [dependent, head] = ends.map(|at| &words[at]);
        let agreement = dependent.agreement(head);
        let mut features = Features::new();
        for (at, other) in [(ends[0], head), (ends[1], dependent)] {
            let (word, company) = (&words[at], &companies[at]);
            let levels = corpus.levels(word, other);
            levels.into_iter().for_each(|level| features.add([level]));
            // Which word comes first in the corpus means one thing for a particle and another for a genitive.
            TELLING.into_iter().for_each(|pairing| features.add([dependent.class, levels[pairing]]));
            let views = [word.form, word.lemma, word.shape, word.grammar(), word.kind, word.class, word.role];
            views.into_iter().for_each(|view| features.add([view]));
            features.add([word.rarity]);
            features.add([word.length]);
            features.add([word.lemma, other.class]);
            features.add([word.kind, agreement]);
            features.add([company.partners]);
            features.add([company.partner_count, agreement]);
            features.add([word.role, company.verbs]);
            features.add([word.class, other.role, company.verbs]);
            features.add([word.role, company.particles]);
            features.add([word.role, company.cases]);
            features.add([word.ending]);
            features.add([word.substance, agreement]);
            features.add([word.tagged]);
            features.add([company.betters, agreement]);
            features.add([company.nominals]);
            features.add([company.namesakes, word.class]);
        }
        features.add([agreement]);
        features.add([dependent.role, head.role]);
        features.add([dependent.kind, head.kind]);
        features.add([dependent.class, head.class, agreement]);
        features.add([dependent.length.cmp(&head.length) as u64, agreement]);
        features.add([dependent.substance, head.substance, agreement]);
        features.add([dependent.role, companies[ends[1]].betters, head.substance]);
        features.0
    };
    (1..words.len()).map(move |dependent| (0..words.len()).map(|head| pair([dependent, head])).collect())
}
