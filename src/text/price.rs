//! Prices a stretch of words, in bits: as Sanskrit in each scheme, and as another language.
//!
//! A letter of the epic costs about 2.4 bits in the lexicon, a letter of Hindi 4 and a letter of English 7.

use std::collections::HashMap;

use super::label::Id;
use super::languages::telltales;
use super::rows::syllables;
use super::scan::{Kind, Piece, Script};
use crate::doc::{Danda, Span};
use crate::lexicon::Lexicon;
use crate::script::{Scheme, Sign, Spelling};
use crate::sound::{AVAGRAHA, Sound, Sounds};
use crate::stream::Letter;

/// The romanisations, the likeliest first. One more state stands for all the Indian scripts.
pub(super) const ROMAN: [Scheme; 9] = [
    Scheme::Iast,
    Scheme::Iso15919,
    Scheme::HarvardKyoto,
    Scheme::Itrans,
    Scheme::Slp1,
    Scheme::Velthuis,
    Scheme::Wx,
    Scheme::Devotional,
    Scheme::NoDiacritics,
];
const INDIAN: usize = ROMAN.len();
pub(super) const STATES: usize = INDIAN + 1;

/// A stretch is judged by this many of its first characters.
const SAMPLE: usize = 240;
/// Between what a letter of Sanskrit costs in the lexicon and what a letter of another language does.
const FOREIGN_LETTER_BITS: f32 = 4.0;
const TELLTALE_BITS: f32 = 22.0;
const DANDA_BITS: f32 = 16.0;
/// For having the length of half a verse, which keeps a line of rare words from being set aside.
const METRE_BITS: f32 = 24.0;
const ODDITY_BITS: f32 = 20.0;
/// A scheme this far behind another is given up.
const HOPELESS_BITS: f32 = 40.0;
/// More letters than an item of a menu has, which bars follow too.
pub(super) const VERSE_LETTERS: usize = 28;
const SANSKRIT_LETTER_BITS: f32 = 2.4;
/// For the reader's word that the text is in some scheme.
const CHOSEN_BITS: f32 = 9.0;

pub(super) struct Stretch {
    pub piece: usize,
    /// Infinite in the schemes that it cannot be in.
    pub sanskrit: [f32; STATES],
    pub foreign: f32,
    /// Nothing speaks against it but that the lexicon does not know its words.
    pub plausible: bool,
}

pub(super) struct Pricer<'a> {
    text: &'a str,
    chosen: Option<Scheme>,
    lexicon: &'a Lexicon,
    /// The words priced so far. Most recur, and most are alike in several schemes.
    known: HashMap<Vec<u8>, f32>,
    /// The romanisation that last read as Sanskrit.
    leader: Option<usize>,
}

/// A stretch's words in one scheme.
struct Reading {
    state: usize,
    scheme: Scheme,
    words: Vec<Vec<Letter>>,
    oddities: usize,
}

impl<'a> Pricer<'a> {
    pub fn new(text: &'a str, chosen: Option<Scheme>, lexicon: &'a Lexicon) -> Self {
        Self { text, chosen, lexicon, known: HashMap::new(), leader: None }
    }

    /// `None` if the piece is not words.
    pub fn stretch(&mut self, pieces: &[Piece], piece: usize) -> Option<Stretch> {
        let Kind::Words(script) = pieces[piece].kind else { return None };
        let (whole, start) = (pieces[piece].of(self.text), pieces[piece].span.start);
        let sample = &whole[..whole.char_indices().nth(SAMPLE).map_or(whole.len(), |(at, _)| at)];
        let diacritics = sample.contains(
            |c| matches!(c, '\u{c0}'..='\u{24f}' | '\u{300}'..='\u{36f}' | '\u{1e00}'..='\u{1eff}'),
        );
        let readings = self.readings(Span::new(start, start + sample.len()), script, diacritics);
        let oddities = readings.iter().map(|reading| reading.oddities).min().unwrap_or(0);
        let letters = match (script, readings.first()) {
            (Script::Indian(_), Some(reading)) => reading.words.iter().map(Vec::len).sum(),
            _ => sample.chars().filter(|c| c.is_alphabetic()).count(),
        };
        let telltales = telltales(sample);
        let setting = setting(self.text, pieces, piece).min(1.5 * letters as f32);
        let is_half_verse =
            |reading: &Reading| matches!(reading.words.iter().map(|word| syllables(word)).sum(), 16 | 22);
        let metrical = !sample.is_ascii() && telltales <= 0.0 && readings.first().is_some_and(is_half_verse);
        let favour = setting
            + if metrical { METRE_BITS } else { 0.0 }
            + if self.chosen.is_some() { CHOSEN_BITS } else { 0.0 };
        let foreign = (letters + 1) as f32 * FOREIGN_LETTER_BITS - telltales * TELLTALE_BITS + favour;
        // Where the language is plain to see, the lexicon is asked only about words that the schemes dispute.
        let evident = oddities == 0
            && (telltales < 0.0
                || telltales == 0.0
                    && setting >= DANDA_BITS
                    && (diacritics || self.leader.is_some() && letters >= VERSE_LETTERS));
        let sanskrit = self.prices(&readings, sample, evident);
        let best = (0..INDIAN).filter(|&state| sanskrit[state] < foreign);
        let lead = |&state: &usize| {
            sanskrit[state] - if self.leader == Some(state) { ODDITY_BITS / 2.0 } else { 0.0 }
        };
        self.leader = best.min_by(|a, b| lead(a).total_cmp(&lead(b))).or(self.leader);
        // `foreign` pays for the end of one word only, so a word that passes alone may fail when repeated.
        let passes_once = || {
            let allowance = repeats(sample) as f32 * FOREIGN_LETTER_BITS;
            allowance > 0.0 && sanskrit.iter().any(|&price| price < foreign + allowance)
        };
        let signalled = || diacritics || script != Script::Roman || favour > 0.0 || passes_once();
        let plausible = telltales <= 0.0 && (oddities * 8 <= letters || self.chosen.is_some()) && signalled();
        Some(Stretch { piece, sanskrit, foreign, plausible })
    }

    /// Word by word, so that a wrong scheme is soon dropped.
    fn prices(&mut self, readings: &[Reading], sample: &str, evident: bool) -> [f32; STATES] {
        let mut prices = [f32::INFINITY; STATES];
        for reading in readings {
            prices[reading.state] = reading.oddities as f32 * ODDITY_BITS + handicap(reading.scheme, sample);
        }
        let mut running: Vec<&Reading> = readings.iter().collect();
        for at in 0..readings.iter().map(|reading| reading.words.len()).max().unwrap_or(0) {
            let word =
                |reading: &Reading| reading.words.get(at).map_or(Vec::new(), |word| key(word).collect());
            let undisputed = evident && running.windows(2).all(|pair| word(pair[0]) == word(pair[1]));
            for reading in &running {
                let Some(word) = reading.words.get(at) else { continue };
                prices[reading.state] +=
                    if undisputed { word.len() as f32 * SANSKRIT_LETTER_BITS } else { self.bits(word) };
            }
            // Schemes that cut the words differently cannot be compared on the way.
            if running.windows(2).all(|pair| pair[0].words.len() == pair[1].words.len()) {
                let limit = prices.into_iter().fold(f32::INFINITY, f32::min) + HOPELESS_BITS;
                prices = prices.map(|price| if price > limit { f32::INFINITY } else { price });
                running.retain(|reading| prices[reading.state].is_finite());
            }
        }
        prices
    }

    /// The readings in the schemes with the fewest oddities, and in the leading one, which may have met a typo.
    fn readings(&self, span: Span, script: Script, diacritics: bool) -> Vec<Reading> {
        let possible = |&(_, scheme): &(usize, Scheme)| {
            self.chosen.map_or(!diacritics || scheme.has_diacritics(), |chosen| chosen == scheme)
        };
        let schemes: Vec<(usize, Scheme)> = match script {
            Script::Roman => ROMAN.into_iter().enumerate().filter(possible).collect(),
            Script::Indian(scheme) => vec![(INDIAN, scheme)],
            Script::Other => Vec::new(),
        };
        let spellings: Vec<_> =
            schemes.iter().map(|&(_, scheme)| Spelling::read(self.text, span, scheme)).collect();
        let fewest = spellings.iter().map(|spelling| spelling.oddities).min().unwrap_or(0);
        (schemes.into_iter().zip(spellings))
            .filter(|((state, _), spelling)| {
                let excused = self.leader.is_none_or(|leader| leader == *state);
                spelling.oddities <= fewest + usize::from(excused)
            })
            .map(|((state, scheme), spelling)| Reading {
                state,
                scheme,
                words: words(&spelling),
                oddities: spelling.oddities,
            })
            .collect()
    }

    fn bits(&mut self, word: &[Letter]) -> f32 {
        const MAX_KNOWN: usize = 1 << 15;
        if self.known.len() == MAX_KNOWN {
            self.known.clear();
        }
        *self.known.entry(key(word).collect()).or_insert_with(|| self.lexicon.bits(word))
    }
}

/// How many words have come before.
fn repeats(sample: &str) -> usize {
    let words: Vec<&str> = sample.split_whitespace().collect();
    (0..words.len()).filter(|&at| words[..at].contains(&words[at])).count()
}

/// A word's sounds, marked where they could be others.
fn key(word: &[Letter]) -> impl Iterator<Item = Sound> {
    word.iter().map(|letter| letter.sound | u8::from(letter.others != Sounds::NONE) << 7)
}

fn words(spelling: &Spelling) -> Vec<Vec<Letter>> {
    let parts = |sign: &Sign| matches!(sign, Sign::Other(mark, _) if !"':-".contains(*mark));
    let letter = |sign: &Sign| match *sign {
        Sign::Letter(letter) => Some(letter),
        Sign::Other('\'', span) => Some(Letter { sound: AVAGRAHA, others: Sounds::NONE, span }),
        Sign::Other(':', span) => Some(Letter { sound: b'H', others: Sounds::NONE, span }),
        _ => None,
    };
    let words = spelling.signs.split(parts).map(|signs| signs.iter().filter_map(letter).collect::<Vec<_>>());
    words.filter(|word| !word.is_empty()).collect()
}

/// The bits against a scheme that its reading of the words does not show.
fn handicap(scheme: Scheme, sample: &str) -> f32 {
    match scheme {
        Scheme::Iast
            if ["ē", "ō", "\u{325}", "e\u{304}", "o\u{304}"].iter().any(|sign| sample.contains(sign)) =>
        {
            ODDITY_BITS
        }
        // Without a sign of their own, these are how people write who have no diacritics.
        Scheme::Itrans if sample.contains("ksh") => 4.0,
        Scheme::Devotional if sample.is_ascii() => 4.0,
        // It can read whatever IAST can, and should win only where it reads better.
        Scheme::NoDiacritics => 1.0,
        _ => 0.0,
    }
}

/// The bits for Sanskrit in what stands around some words: an e-text's id before, or daṇḍas after.
fn setting(text: &str, pieces: &[Piece], at: usize) -> f32 {
    let before = at.checked_sub(1).map(|before| pieces[before]).filter(|before| before.kind == Kind::Label);
    let id = before.is_some_and(|label| Id::new(label.of(text)).is_structured());
    let after = pieces[at + 1];
    let mut beyond = text[after.span.end..].chars();
    let danda = match (pieces[at].kind, after.kind) {
        // "and/or" has no daṇḍa, and Hindi has them too.
        (Kind::Words(Script::Roman), Kind::Bars(_)) if !beyond.next().is_some_and(char::is_alphabetic) => {
            DANDA_BITS
        }
        (_, Kind::Bars(Danda::Double) | Kind::Dots(Danda::Double)) => DANDA_BITS / 2.0,
        _ => 0.0,
    };
    danda + if id { DANDA_BITS } else { 0.0 }
}
