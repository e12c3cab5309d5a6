//! Writes the corpus's lines again in the ways that people write them, as examples for the splitter.

use anvaya::Danda;
use anvaya::internals::sound::{AVAGRAHA, CONSONANTS, SPACE, Sound};
use anvaya::internals::surface::{State, Surface};
use fastrand::Rng;

use crate::corpus::{Chapter, Word};

/// A lemma id that no candidate has, for a misspelt word.
const MISSPELT: u32 = u32::MAX - 1;

pub struct Example {
    pub surface: Surface,
    pub danda: Option<Danda>,
    pub words: Vec<Word>,
    /// For each word, the states and joints between which it stands.
    pub links: Vec<Vec<(State, usize)>>,
    /// The place of its first word in the chapter.
    pub offset: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Habit {
    AsIs,
    Spaced,
    Closed,
    ClosedWithoutAvagraha,
    Solid,
    Running,
    Split,
    Given,
}

/// Each habit's share of the chapters, in percent.
const HABITS: [(Habit, usize); 8] = [
    (Habit::AsIs, 14),
    (Habit::Spaced, 36),
    (Habit::Closed, 28),
    (Habit::ClosedWithoutAvagraha, 4),
    (Habit::Solid, 4),
    (Habit::Running, 7),
    (Habit::Split, 2),
    (Habit::Given, 5),
];

impl Example {
    fn new(surface: Surface, danda: Option<Danda>, words: Vec<Word>, offset: usize) -> Option<Self> {
        let links =
            surface.links(vec![State::default()], &forms(&words), |joint| joint.next == surface.end())?;
        Some(Self { surface, danda, words, links, offset })
    }

    /// The text with a space after each word that ends in a consonant, but inside compounds.
    fn spaced(&self) -> Vec<Sound> {
        let mut text = self.surface.sounds.clone();
        for (word, links) in self.words.iter().zip(&self.links).rev().skip(1) {
            let joint = self.surface.joints[links[0].1];
            let parted =
                CONSONANTS.contains(text[joint.left_end - 1]) || text.get(joint.left_end) == Some(&AVAGRAHA);
            if parted && joint.right_start == joint.left_end && !word.tag.is_compound() {
                text.insert(joint.left_end, SPACE);
            }
        }
        text
    }

    /// The text with one letter inside a long word replaced.
    fn misspell(&mut self, text: &mut [Sound], rng: &mut Rng) {
        let index = rng.usize(..self.words.len());
        let (start, joint) = self.links[index][0];
        let core = start.at..self.surface.joints[joint].at;
        let skipped = usize::from(start.initial.is_some());
        if core.len() >= 5 && self.words[index].form[skipped..].starts_with(&text[core.clone()]) {
            let at = rng.usize(1..core.len() - 2);
            let letters: &[Sound] = if CONSONANTS.contains(text[core.start + at]) {
                b"kKgjwRtTdDnpbBmyrlvSzsh"
            } else {
                b"aAiIuUeo"
            };
            text[core.start + at] = letters[rng.usize(..letters.len())];
            self.words[index].form[skipped + at] = text[core.start + at];
            self.words[index].lemma = MISSPELT;
        }
    }
}

fn forms(words: &[Word]) -> Vec<Vec<Sound>> {
    words.iter().map(|word| word.form.clone()).collect()
}

fn without(text: &[Sound], drop: impl Fn(Sound, Sound, Sound) -> bool) -> Vec<Sound> {
    let near = |at: usize| text.get(at).copied().unwrap_or(SPACE);
    (0..text.len())
        .filter(|&at| !drop(near(at.wrapping_sub(1)), text[at], near(at + 1)))
        .map(|at| text[at])
        .collect()
}

fn closed(text: &[Sound]) -> Vec<Sound> {
    without(text, |before, letter, after| {
        letter == SPACE && (CONSONANTS.contains(before) || after == AVAGRAHA)
    })
}

/// Words without sandhi, with compounds still in one piece.
fn split(words: &[Word]) -> Vec<Sound> {
    let piece = |word: &Word| [&word.form[..], if word.tag.is_compound() { b"" } else { b" " }].concat();
    words.iter().flat_map(piece).collect::<Vec<_>>().trim_ascii_end().into()
}

/// A chapter's lines in one habit of writing, less those whose words do not fit them.
pub fn examples(chapter: &Chapter, rng: &mut Rng) -> Vec<Example> {
    let habits = HABITS.iter().flat_map(|&(habit, share)| std::iter::repeat_n(habit, share));
    let habit = habits.clone().nth(rng.usize(..habits.count())).unwrap_or(Habit::AsIs);
    let mut examples: Vec<Example> = Vec::new();
    let mut end = 0;
    for (index, block) in chapter.blocks.iter().enumerate() {
        let (mut words, mut offset, mut danda) = (block.words.clone(), end, chapter.danda(index));
        end += words.len();
        if block.is_treebank() || habit == Habit::Given && !block.text.is_empty() {
            if words.iter().all(|word| !word.form.is_empty()) {
                examples.extend(Example::new(Surface::given(&forms(&words)), danda, words, offset));
            }
            continue;
        }
        let Some(mut plain) = Example::new(Surface::exact(block.text.clone()), danda, words, offset) else {
            continue;
        };
        let mut text = match habit {
            Habit::AsIs if rng.u8(..8) == 0 => {
                let mut text = block.text.clone();
                plain.misspell(&mut text, rng);
                text
            }
            Habit::AsIs | Habit::Given => block.text.clone(),
            Habit::Spaced | Habit::Running => plain.spaced(),
            Habit::Closed => closed(&block.text),
            Habit::ClosedWithoutAvagraha => closed(&without(&block.text, |_, letter, _| letter == AVAGRAHA)),
            Habit::Solid => without(&block.text, |_, letter, _| letter == SPACE),
            Habit::Split if rng.bool() => split(&plain.words),
            Habit::Split => forms(&plain.words).join(&SPACE),
        };
        words = plain.words;
        if habit == Habit::Running {
            danda = None;
            let adjoins =
                |last: &mut Example| last.words.len() < 40 && last.offset + last.words.len() == offset;
            if let Some(last) = examples.pop_if(adjoins) {
                text = [last.surface.sounds, text].join(&SPACE);
                (words, offset) = ([last.words, words].concat(), last.offset);
            }
        }
        examples.extend(Example::new(Surface::exact(text), danda, words, offset));
    }
    examples
}
