//! Trains the lattice's scorer, and records its output as training data for the later stages.
//!
//! It makes one pass, and scores each chapter before learning from it. So what it records is what
//! it would say of a text that it has never seen, mistakes and all.

use std::collections::HashMap;
use std::path::Path;

use anvaya::internals::lattice::{Lattice, Node, Origin};
use anvaya::internals::scorer::{self, Neighbour, Posterior};
use anvaya::internals::shortlist::{Segment, shortlist};
use anvaya::internals::tag::Tag;
use anvaya::internals::{Lexicon, Row, Token, morph_rows};
use anyhow::{Context, Result};
use fastrand::Rng;
use indicatif::ProgressIterator;

use crate::arrays::{Rows, array, save};
use crate::corpus::{Chapter, Corpus, Word};
use crate::lexicon::{Builder, FOLDS, fold};
use crate::respell::{Example, examples};

const LEARNING_RATE: f32 = 0.16;
/// Smaller gradients are not worth a place in the table.
const LEAST_GRADIENT: f32 = 0.004;
/// The share of the chapters that pass before the scorer's output is good enough to learn from.
const WARM_UP: f64 = 0.06;
const REPORT_WORDS: usize = 50_000;

/// Weights with their AdaGrad state, and the gradient of the chapter in hand.
struct Table {
    weights: Vec<f32>,
    squares: Vec<f32>,
    gradient: Vec<f32>,
    touched: Vec<u32>,
}

impl Table {
    fn add(&mut self, slots: &[u32], amount: f32) {
        for &slot in slots.iter().filter(|&&slot| slot != scorer::ABSENT) {
            self.gradient[slot as usize] += amount;
            self.touched.push(slot);
        }
    }

    /// Adds the gradient of the log probability of the `gold` paths.
    fn add_difference(&mut self, lattice: &Lattice, gold: &Posterior, all: &Posterior) {
        let nodes = &lattice.nodes;
        for (index, node) in nodes.iter().enumerate() {
            let amount = gold.nodes[index] - all.nodes[index];
            if amount.abs() >= LEAST_GRADIENT {
                self.add(&scorer::word_features(lattice, node), amount);
            }
        }
        let mut wanted: Vec<_> = gold.pairs.clone();
        for &(left, right, share) in all.pairs.iter().filter(|pair| pair.2 >= LEAST_GRADIENT) {
            match wanted.iter_mut().find(|pair| (pair.0, pair.1) == (left, right)) {
                Some(pair) => pair.2 -= share,
                None => wanted.push((left, right, -share)),
            }
        }
        for (left, right, amount) in wanted.into_iter().filter(|pair| pair.2.abs() >= LEAST_GRADIENT) {
            self.add(
                &scorer::pair_features(&Neighbour::new(&nodes[left]), &Neighbour::new(&nodes[right])),
                amount,
            );
        }
    }

    fn update(&mut self) {
        for slot in self.touched.drain(..).map(|slot| slot as usize) {
            let gradient = std::mem::take(&mut self.gradient[slot]);
            self.squares[slot] += gradient * gradient;
            self.weights[slot] += LEARNING_RATE * gradient / self.squares[slot].sqrt();
        }
    }
}

/// How well an analysis fits a word: 2 for the lemma, and 1 more for the tag.
fn fit(lemma: Option<u32>, tag: Tag, word: &Word) -> u8 {
    let same_lemma = lemma == Some(word.lemma);
    2 * u8::from(same_lemma) + u8::from(tag.folded() == word.tag.folded())
}

/// For each node, whether it is among the best fits for the word in whose place it stands.
fn gold_nodes(lattice: &Lattice, places: &HashMap<(usize, usize), usize>, words: &[Word]) -> Vec<bool> {
    let rate = |node: &Node| {
        let word = *places.get(&lattice.cuts(node))?;
        let known = node.origin == Origin::Lexicon;
        let fit = fit(known.then_some(node.entry.lemma), node.entry.tag, &words[word]);
        // Failing the right lemma, a word should be unknown rather than another word.
        Some((word, (fit >= 2 || !known, fit, lattice.form(node) == words[word].form)))
    };
    let ratings: Vec<_> = lattice.nodes.iter().map(rate).collect();
    let mut best = vec![(false, 0, false); words.len()];
    ratings.iter().flatten().for_each(|&(word, rating)| best[word] = best[word].max(rating));
    ratings.iter().map(|rating| rating.is_some_and(|(word, rating)| rating == best[word])).collect()
}

/// The scorer's shortlists, with the right answers.
#[derive(Default)]
struct Record {
    rows: Rows,
    probabilities: Vec<f32>,
    right: Vec<u8>,
    segment_ends: Vec<i32>,
    chapter_ends: Vec<i32>,
    epic: Vec<u8>,
}

impl Record {
    fn add(&mut self, segment: &Segment, word: Option<&Word>) {
        let fits =
            segment.candidates.iter().map(|c| word.map(|word| fit(c.token.lemma_id, c.token.tag, word)));
        let best = fits.clone().max().flatten();
        self.right.extend(fits.map(|fit| u8::from(fit.is_some() && fit == best)));
        self.probabilities.extend(segment.candidates.iter().map(|candidate| candidate.probability));
        self.segment_ends.push(self.right.len() as i32);
    }

    fn save(&self, path: &Path) -> Result<()> {
        let arrays = [
            ("rows", self.rows.array()?),
            ("table", self.rows.table_size()?),
            ("probabilities", array(&self.probabilities)?),
            ("right", array(&self.right)?),
            ("segment_ends", array(&self.segment_ends)?),
            ("chapter_ends", array(&self.chapter_ends)?),
            ("epic", array(&self.epic)?),
        ];
        save(path, arrays)
    }
}

/// Of the epic words since the last report: all, shortlisted, likeliest in lemma, and likeliest wholly.
#[derive(Default)]
struct Tally([usize; 4]);

impl Tally {
    fn add(&mut self, segment: &Segment, word: &Word) {
        let mut fits = segment.candidates.iter().map(|c| fit(c.token.lemma_id, c.token.tag, word));
        let first = fits.clone().next().filter(|_| segment.probability() > 0.5).unwrap_or(0);
        self.0[1] += usize::from(fits.any(|fit| fit == 3));
        self.0[2] += usize::from(first >= 2);
        self.0[3] += usize::from(first == 3);
    }

    fn report(&mut self) {
        let [_, shortlisted, lemma, whole] = self.0.map(|count| 100.0 * count as f64 / self.0[0] as f64);
        eprintln!(
            "unseen epic words: shortlisted {shortlisted:.2}, lemma {lemma:.2}, lemma and tag {whole:.2}"
        );
        *self = Self::default();
    }
}

struct Trainer {
    table: Table,
    record: Record,
    tally: Tally,
}

impl Trainer {
    /// Learns from one line, and gives the scorer's analysis of each of its words, with its doubt.
    fn read(&mut self, example: Example, lexicon: &Lexicon, epic: bool) -> Result<Vec<Option<(Token, f32)>>> {
        let Example { surface, danda, words, links, .. } = example;
        let cuts = |word: usize| {
            links[word].iter().map(|&(start, joint)| (start.cut(), surface.joints[joint].next.cut()))
        };
        let places: HashMap<_, _> =
            (0..words.len()).flat_map(|word| cuts(word).map(move |cuts| (cuts, word))).collect();
        let lattice = Lattice::new(surface, lexicon);
        let score = |slots: &[u32]| slots.iter().map(|&slot| self.table.weights[slot as usize]).sum();
        let all = scorer::posterior(&lattice, score, |_| true).context("a lattice has no path")?;
        let gold = gold_nodes(&lattice, &places, &words);
        if let Some(gold) = scorer::posterior(&lattice, score, |node| gold[node]) {
            self.table.add_difference(&lattice, &gold, &all);
        }
        let segments = shortlist(&lattice, &all.nodes, lexicon);
        self.record.rows.extend(morph_rows(&segments, danda));
        self.tally.0[0] += if epic { words.len() } else { 0 };
        let mut predicted = vec![None; words.len()];
        for segment in &segments {
            let place = places.get(&segment.cuts).copied();
            self.record.add(segment, place.map(|word| &words[word]));
            if let Some(word) = place {
                let best = &segment.candidates[0];
                predicted[word] = Some((best.token.clone(), 1.0 - best.probability));
                if epic {
                    self.tally.add(segment, &words[word]);
                }
            }
        }
        Ok(predicted)
    }
}

/// Chapter indices in a random order that ends with mostly epic, since the last examples count most.
fn order(chapters: &[Chapter], rng: &mut Rng) -> Vec<usize> {
    let time = |chapter: &Chapter| if chapter.epic { 0.2 + 0.8 * rng.f32() } else { 0.93 * rng.f32() };
    let times: Vec<f32> = chapters.iter().map(time).collect();
    let mut order: Vec<usize> = (0..chapters.len()).collect();
    order.sort_by(|&a, &b| times[a].total_cmp(&times[b]));
    order
}

/// Gives the weights, and writes `shortlists.safetensors` and `predicted.safetensors`.
pub fn train(corpus: &Corpus, builder: &Builder, run: &Path, seed: u64) -> Result<Vec<f32>> {
    let lexicon = |fold| Lexicon::new(builder.tables(Some(fold))?).context("the lexicon's tables disagree");
    let lexicons = (0..FOLDS).map(lexicon).collect::<Result<Vec<_>>>()?;
    let zeros = || vec![0.0; scorer::TABLE_SIZE];
    let table = Table {
        weights: zeros(),
        squares: vec![0.25; scorer::TABLE_SIZE],
        gradient: zeros(),
        touched: Vec::new(),
    };
    let mut trainer = Trainer { table, record: Record::default(), tally: Tally::default() };
    let mut rng = Rng::with_seed(seed);
    let mut predicted: Vec<Vec<Row>> = vec![Vec::new(); corpus.chapters.len()];
    for (step, index) in order(&corpus.chapters, &mut rng).into_iter().enumerate().progress() {
        let chapter = &corpus.chapters[index];
        if step == (WARM_UP * corpus.chapters.len() as f64) as usize {
            trainer.record = Record::default();
        }
        predicted[index] = chapter.words().map(|word| Row::of_word(&corpus.token(word), 0.0)).collect();
        for example in examples(chapter, &mut rng) {
            let rows = &mut predicted[index][example.offset..];
            for (row, word) in
                rows.iter_mut().zip(trainer.read(example, &lexicons[fold(chapter)], chapter.epic)?)
            {
                if let Some((token, doubt)) = word {
                    *row = Row::of_word(&token, doubt);
                }
            }
        }
        trainer.table.update();
        trainer.record.chapter_ends.push(trainer.record.segment_ends.len() as i32);
        trainer.record.epic.push(chapter.epic.into());
        if trainer.tally.0[0] > REPORT_WORDS {
            trainer.tally.report();
        }
    }
    trainer.record.save(&run.join("shortlists.safetensors"))?;
    let mut rows = Rows::default();
    rows.extend(predicted.into_iter().flatten());
    save(&run.join("predicted.safetensors"), [("plain", rows.array()?)])?;
    Ok(trainer.table.weights)
}
