//! How much like Sanskrit a run of letters is, without the cost of building a lattice.
//!
//! The measure is the bits needed to name the cheapest known words that spell the letters, a common word
//! being cheaper than a rare one. *saṃkhye* takes one word; *speaker* can be chopped into syllables that
//! are words too, but it takes several rare ones.

use super::{AfterStem, Cursor, Entry, Lexicon};
use crate::sandhi::rules::{RULES, Right, Rule, RuleSet};
use crate::sandhi::surface::inner_variant;
use crate::sound::{AVAGRAHA, Sound, Sounds};
use crate::stream::Letter;

/// A word that occurs once in the corpus of 5.6 million.
const RAREST_BITS: f32 = 22.4;
const COMMONEST_BITS: f32 = 6.0;
/// How many letters ahead a better path is looked for.
const LOOKAHEAD: usize = 12;
const UNKNOWN_LETTER_BITS: f32 = 9.0;
const SANDHI_BITS: f32 = 1.0;
/// A bare stem before a space, which is how Hindi has the words that it shares with Sanskrit.
const BARE_STEM_BITS: f32 = 6.0;
/// Taking a letter for one of its [`Letter::others`].
const RESPELLING_BITS: f32 = 1.0;
/// Keeps the search short where every letter has several readings.
const MAX_STEPS_PER_START: usize = 400;

fn bits(entry: Entry) -> f32 {
    match entry.frequency.all {
        0 => RAREST_BITS + 6.0 - f32::from(entry.stem_frequency.all) / 4.0,
        level => RAREST_BITS - f32::from(level - 1) / 2.0,
    }
}

/// A way for a word to end: its last sounds, and where and with what sound the next starts.
#[derive(PartialEq)]
struct Exit {
    restored: &'static [Sound],
    next: usize,
    initial: Option<Sound>,
}

struct Search<'a> {
    lexicon: &'a Lexicon,
    letters: &'a [Letter],
    /// For each place, the exits whose changed letters start there.
    exits: Vec<Vec<Exit>>,
    /// For each place, the least bits that reach it with each initial sound.
    best: Vec<Vec<(Option<Sound>, f32)>>,
    steps_left: usize,
    /// Room for the partings of a word.
    partings: Vec<AfterStem>,
}

impl Lexicon {
    /// The bits of letters that have no space among them. Any sandhi may have changed their two ends.
    pub(crate) fn bits(&self, letters: &[Letter]) -> f32 {
        let exits = (0..=letters.len()).map(|at| exits(letters, at)).collect();
        let best = vec![Vec::new(); letters.len() + 1];
        let mut search = Search { lexicon: self, letters, exits, best, steps_left: 0, partings: Vec::new() };
        search.reach(0, None, 0.0);
        match letters.first().map(|letter| letter.sound) {
            Some(AVAGRAHA) => search.reach(1, Some(b'a'), 0.0),
            Some(b'C') => search.reach(1, Some(b'S'), 4.0),
            Some(b'D') => search.reach(1, Some(b'h'), 4.0),
            _ => {}
        }
        for at in 0..letters.len() {
            for (initial, so_far) in search.best[at].clone() {
                search.reach(at + 1, None, so_far + UNKNOWN_LETTER_BITS);
                if search.is_overtaken(at, so_far) {
                    continue;
                }
                search.steps_left = MAX_STEPS_PER_START;
                match initial {
                    Some(sound) => search.step(self.root(), sound, at, so_far),
                    None => search.spell(self.root(), at, so_far),
                }
            }
        }
        // A word may lie wholly in the last letter, as ā does; that is charged as a letter.
        let left_over = |initial: Option<Sound>| initial.map_or(0.0, |_| UNKNOWN_LETTER_BITS);
        search.best[letters.len()]
            .iter()
            .map(|&(initial, bits)| bits + left_over(initial))
            .fold(f32::MAX, f32::min)
    }
}

impl Search<'_> {
    fn reach(&mut self, at: usize, initial: Option<Sound>, bits: f32) {
        match self.best[at].iter_mut().find(|(known, _)| *known == initial) {
            Some((_, best)) => *best = best.min(bits),
            None => self.best[at].push((initial, bits)),
        }
    }

    /// Whether a word starting at `at` has little hope, as places further on are reached for less.
    fn is_overtaken(&self, at: usize, so_far: f32) -> bool {
        let least =
            |place: &Vec<(Option<Sound>, f32)>| place.iter().map(|&(_, bits)| bits).fold(f32::MAX, f32::min);
        least(&self.best[self.letters.len()]) < so_far + COMMONEST_BITS
            || self.best[at + 1..].iter().take(LOOKAHEAD).any(|place| least(place) + COMMONEST_BITS < so_far)
    }

    /// Goes on with a word by the letter at `at`.
    fn spell(&mut self, cursor: Cursor, at: usize, so_far: f32) {
        let Some(&letter) = self.letters.get(at) else { return };
        self.step(cursor, letter.sound, at + 1, so_far);

        let variant = self.letters.get(at + 1).and_then(|next| inner_variant(letter.sound, next.sound));
        for sound in letter.others.union(Sounds::of(variant.as_slice())).iter() {
            let spelt_ri = letter.sound == b'r' && at + 1 < self.letters.len();
            self.step(cursor, sound, at + 1 + usize::from(spelt_ri), so_far + RESPELLING_BITS);
        }
    }

    /// Adds a sound to a word, whose letters then reach to `at`.
    fn step(&mut self, cursor: Cursor, sound: Sound, at: usize, so_far: f32) {
        let (stem, ending) = self.lexicon.step(cursor, sound);
        for cursor in stem.map(Cursor::Stem).into_iter().chain(ending.map(Cursor::Ending)) {
            let Some(left) = self.steps_left.checked_sub(1) else { return };
            self.steps_left = left;
            let mut last = None;
            for index in 0..self.exits[at].len() {
                let Exit { restored, next, initial } = self.exits[at][index];
                let ends = next == self.letters.len();
                let least = match last {
                    Some((asked, least)) if asked == (restored, ends) => least,
                    _ => self.least_bits(cursor, restored, ends),
                };
                last = Some(((restored, ends), least));
                if let Some(least) = least {
                    self.reach(
                        next,
                        initial,
                        so_far + least + if restored.is_empty() { 0.0 } else { SANDHI_BITS },
                    );
                }
            }
            self.spell(cursor, at, so_far);
        }
    }

    /// The cheapest word that goes on with `rest`, and `ends` the letters or not.
    fn least_bits(&mut self, cursor: Cursor, rest: &[Sound], ends: bool) -> Option<f32> {
        let mut least: Option<f32> = None;
        self.lexicon.complete(cursor, rest, &mut self.partings);
        let mut consider = |entry: Entry| {
            let bare = ends
                && (entry.tag.is_compound()
                    || rest == b"aH" && self.letters[self.letters.len() - 1].sound == b'a');
            let bits = bits(entry) + if bare { BARE_STEM_BITS } else { 0.0 };
            least = Some(least.map_or(bits, |least| least.min(bits)));
        };
        self.partings.drain(..).for_each(|parting| self.lexicon.entries(parting, &mut consider));
        least
    }
}

fn exits(letters: &[Letter], at: usize) -> Vec<Exit> {
    let readings = |letter: &Letter| Sounds::of(&[letter.sound]).union(letter.others);
    let after = |written: &[Sound], at: usize| {
        let fits =
            |(sound, letter): (&Sound, &Letter)| letter.sound == *sound || letter.others.contains(*sound);
        written.iter().zip(letters.get(at..at + written.len())?).all(fits).then_some(at + written.len())
    };
    let exit = |rule: &Rule| {
        let end = after(rule.left_written, at)?;
        let (next, initial) = match (rule.right, letters.get(end)) {
            (Right::Fused(sound), _) => (end, Some(sound)),
            (Right::Any, _) | (_, None) => (end, None),
            (Right::Before(sounds), Some(next)) => readings(next).meets(sounds).then_some((end, None))?,
            (Right::Changed(sound, written), _) => (after(written, end)?, Some(sound)),
        };
        Some(Exit { restored: rule.left, next, initial })
    };
    let rules = RuleSet::starting_with(letters.get(at).map(readings).unwrap_or_default());
    let mut exits: Vec<Exit> = rules.filter_map(|rule| exit(&RULES[rule])).collect();
    exits.dedup();
    exits
}
