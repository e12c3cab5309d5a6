//! Counts which forms, lemmas and tags follow each other closely in the DCS.

use anvaya::internals::Node;
use anvaya::internals::classic::cooccurrence::{PAIRINGS, Table, pair_key, views};
use anvaya::internals::classic::symbols::Symbols;
use foldhash::HashMap;

use crate::corpus::{Block, Corpus, Word};

/// How many following words of its line a word is counted with.
const WINDOW: usize = 3;
/// A rarer pair is left out of the pack.
const LEAST_COUNT: u32 = 6;
/// Where one level of mutual information ends and the next starts, in bits.
const STEPS: [f32; 8] = [-1.5, -0.75, -0.25, 0.25, 0.75, 1.5, 3.0, 5.0];

pub fn count(corpus: &Corpus) -> Table {
    // A compound is one word, and its last member stands for it.
    let line = |block: &Block| -> Vec<Symbols> {
        let word = |word: &Word| Symbols::new(&Node { token: corpus.token(word), ..Node::default() });
        block.words.iter().filter(|word| !word.tag.is_compound()).map(word).collect()
    };
    let lines: Vec<_> = corpus.chapters.iter().flat_map(|chapter| &chapter.blocks).map(line).collect();
    let mut levels = Vec::new();
    for (pairing, &(earlier, later)) in PAIRINGS.iter().enumerate() {
        let mut counts = HashMap::<(u64, u64), u32>::default();
        for line in &lines {
            for (at, word) in line.iter().enumerate() {
                for next in line[at + 1..].iter().take(WINDOW) {
                    *counts.entry((views(word, next)[earlier], views(next, word)[later])).or_default() += 1;
                }
            }
        }
        let (mut firsts, mut seconds) = (HashMap::<u64, u32>::default(), HashMap::<u64, u32>::default());
        for (&(first, second), count) in &counts {
            *firsts.entry(first).or_default() += count;
            *seconds.entry(second).or_default() += count;
        }
        let total = firsts.values().sum::<u32>() as f32;
        for ((first, second), count) in counts.into_iter().filter(|pair| pair.1 >= LEAST_COUNT) {
            let information = (count as f32 * total / firsts[&first] as f32 / seconds[&second] as f32).log2();
            let level = 1 + STEPS.partition_point(|&step| step < information) as u8;
            levels.push((pair_key(pairing, first, second), level));
        }
    }
    levels.sort_unstable();
    levels.dedup_by_key(|pair| pair.0);
    Table {
        pairs: super::keys(levels.iter().map(|pair| pair.0)),
        levels: levels.iter().map(|pair| pair.1).collect(),
    }
}
