//! Finds which words are Sanskrit, and in which scheme.
//!
//! `ca tena` is the same in most romanisations, `BIzmam` is Sanskrit only in SLP1, and `the speaker` in
//! none. Each stretch of words is priced in bits: in each scheme by the lexicon, and as another language
//! by its length and its telltale words. The cheapest course through the text wins, where a change of
//! scheme has a price too, so that a short line follows its neighbours.

use std::collections::HashMap;

use super::label::Id;
use super::languages::telltales;
use super::scan::{Kind, Piece, Script};
use crate::doc::{Danda, Span};
use crate::lexicon::Lexicon;
use crate::script::{Scheme, Sign, Spelling};
use crate::sound::{AVAGRAHA, Sounds};
use crate::stream::Letter;

/// The romanisations, the likeliest first. One more state stands for all the Indian scripts.
const ROMAN: [Scheme; 9] = [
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
const STATES: usize = INDIAN + 1;

/// A stretch is judged by this many of its first characters.
const SAMPLE: usize = 240;
/// Between what a letter of Sanskrit costs in the lexicon and what a letter of another language does.
const FOREIGN_LETTER_BITS: f32 = 4.0;
const TELLTALE_BITS: f32 = 14.0;
const ODDITY_BITS: f32 = 12.0;
const SWITCH_BITS: f32 = 9.0;

/// A stretch of words and its prices.
struct Stretch {
    piece: usize,
    sanskrit: [f32; STATES],
    foreign: f32,
    /// Nothing speaks against it but that the lexicon does not know its words.
    plausible: bool,
}

/// Each piece's scheme; `None` for all that is not Sanskrit words.
pub(super) fn schemes(text: &str, pieces: &[Piece], chosen: Option<Scheme>, lexicon: &Lexicon) -> Vec<Option<Scheme>> {
    let mut pricer = Pricer { text, chosen, lexicon, known: HashMap::new() };
    let stretches: Vec<Stretch> = (0..pieces.len()).filter_map(|piece| pricer.stretch(pieces, piece)).collect();
    let prices = |at: usize| {
        let Stretch { sanskrit, foreign, .. } = stretches[at];
        // The small term settles ties in favour of the commoner scheme.
        std::array::from_fn(|state| sanskrit[state].min(foreign) + state as f32 * 0.01)
    };
    let mut states = cheapest_course::<STATES>(stretches.len(), prices, |_| SWITCH_BITS);
    let margins: Vec<f32> = (stretches.iter().zip(&mut states))
        .map(|(stretch, state)| {
            let price = |other: u8| stretch.sanskrit[usize::from(other)] + if other == *state { 0.0 } else { 2.0 * SWITCH_BITS };
            let best = (0..STATES as u8).min_by(|&a, &b| price(a).total_cmp(&price(b))).unwrap_or(*state);
            // Diacritics or an Indian script leave no doubt that the scheme has changed.
            let certain = stretch.sanskrit[usize::from(*state)] == f32::INFINITY && !pieces[stretch.piece].of(text).is_ascii();
            let margin = stretch.foreign - if certain { stretch.sanskrit[usize::from(best)] } else { price(best) };
            *state = best;
            margin.max(-1e4)
        })
        .collect();
    let bond = |at: usize| bond(text, &pieces[stretches[at - 1].piece..=stretches[at].piece]);
    let foreign = cheapest_course(stretches.len(), |at| [0.0, margins[at]], bond);
    let none_found = foreign.iter().all(|&foreign| foreign == 1);
    let mut schemes = vec![None; pieces.len()];
    for ((stretch, state), foreign) in stretches.iter().zip(states).zip(foreign) {
        let readable = stretch.sanskrit[usize::from(state)].is_finite();
        if readable && (foreign == 0 || none_found && stretch.plausible) {
            schemes[stretch.piece] = match pieces[stretch.piece].kind {
                Kind::Words(Script::Indian(scheme)) => Some(scheme),
                _ => ROMAN.get(usize::from(state)).copied(),
            };
        }
    }
    schemes
}

/// The state at each step that makes the sum of the prices, and of a toll for each change, least.
fn cheapest_course<const N: usize>(
    steps: usize,
    prices: impl Fn(usize) -> [f32; N],
    toll: impl Fn(usize) -> f32,
) -> Vec<u8> {
    let cheapest = |totals: &[f32; N]| (0..N).min_by(|&a, &b| totals[a].total_cmp(&totals[b])).unwrap_or(0);
    let mut totals = [0.0; N];
    let mut origins: Vec<[u8; N]> = Vec::with_capacity(steps);
    for step in 0..steps {
        let (best, prices) = (cheapest(&totals), prices(step));
        let (least, toll) = (totals[best], if step == 0 { 0.0 } else { toll(step) });
        origins.push(std::array::from_fn(|state| if totals[state] - least <= toll { state } else { best } as u8));
        totals = std::array::from_fn(|state| (totals[state] - least).min(toll) + prices[state]);
    }
    let mut course = vec![0; steps];
    let mut state = cheapest(&totals) as u8;
    for step in (0..steps).rev() {
        course[step] = state;
        state = origins[step][usize::from(state)];
    }
    course
}

/// The bits that it costs for the first and last of these pieces to be in different languages.
fn bond(text: &str, pieces: &[Piece]) -> f32 {
    let [first, between @ .., last] = pieces else { return 0.0 };
    let has = |test: fn(Kind) -> bool| between.iter().any(|piece| test(piece.kind));
    let new_line = has(|kind| matches!(kind, Kind::Break { .. }));
    if first.kind != last.kind || has(|kind| matches!(kind, Kind::Break { blank: true } | Kind::Marks | Kind::Bars(Danda::Double))) {
        0.0
    } else if first.of(text).ends_with(['-', '‐', '\u{ad}']) {
        24.0
    } else if !new_line {
        14.0
    } else if between.len() == 1 && first.of(text).ends_with(|c: char| !".?!\"”".contains(c)) {
        4.0
    } else {
        0.0
    }
}

struct Pricer<'a> {
    text: &'a str,
    chosen: Option<Scheme>,
    lexicon: &'a Lexicon,
    /// The words priced so far. Most recur, and most are alike in several schemes.
    known: HashMap<Vec<u8>, f32>,
}

impl Pricer<'_> {
    fn stretch(&mut self, pieces: &[Piece], piece: usize) -> Option<Stretch> {
        let Kind::Words(script) = pieces[piece].kind else { return None };
        let whole = pieces[piece].of(self.text);
        let sample = &whole[..whole.char_indices().nth(SAMPLE).map_or(whole.len(), |(at, _)| at)];
        let span = Span::new(pieces[piece].span.start, pieces[piece].span.start + sample.len());
        let diacritics = sample.contains(|c| matches!(c, '\u{c0}'..='\u{24f}' | '\u{300}'..='\u{36f}' | '\u{1e00}'..='\u{1eff}'));
        let candidates: Vec<(usize, Scheme)> = match (script, self.chosen) {
            (Script::Indian(scheme), _) => vec![(INDIAN, scheme)],
            (Script::Other, _) => Vec::new(),
            (Script::Roman, chosen) => (ROMAN.into_iter().enumerate())
                .filter(|&(_, scheme)| chosen.map_or(!diacritics || scheme.has_diacritics(), |chosen| chosen == scheme))
                .collect(),
        };
        let spellings: Vec<Spelling> = candidates.iter().map(|&(_, scheme)| Spelling::read(self.text, span, scheme)).collect();
        let fewest = spellings.iter().map(|spelling| spelling.oddities).min().unwrap_or(0);
        let mut sanskrit = [f32::INFINITY; STATES];
        for (&(state, scheme), spelling) in candidates.iter().zip(&spellings) {
            if spelling.oddities <= fewest + 1 {
                sanskrit[state] = self.bits(spelling) + handicap(scheme, sample);
            }
        }
        let letters = match (script, spellings.first()) {
            (Script::Indian(_), Some(spelling)) => spelling.signs.iter().filter(|sign| !matches!(sign, Sign::Other(..))).count(),
            _ => sample.chars().filter(|c| c.is_alphabetic()).count(),
        };
        let telltales = telltales(sample);
        let favour = setting(self.text, pieces, piece) + if self.chosen.is_some() { SWITCH_BITS } else { 0.0 };
        let foreign = letters as f32 * FOREIGN_LETTER_BITS - telltales as f32 * TELLTALE_BITS + favour;
        let signalled = diacritics || script != Script::Roman || favour > 0.0;
        let plausible = telltales == 0 && signalled && (fewest * 8 <= letters || self.chosen.is_some());
        Some(Stretch { piece, sanskrit, foreign, plausible })
    }

    fn bits(&mut self, spelling: &Spelling) -> f32 {
        let mut bits = spelling.oddities as f32 * ODDITY_BITS;
        let mut word = Vec::new();
        for sign in spelling.signs.iter().chain([&Sign::Other(' ', Span::default())]) {
            match *sign {
                Sign::Letter(letter) => word.push(letter),
                Sign::Other('\'', span) => word.push(Letter { sound: AVAGRAHA, others: Sounds::NONE, span }),
                Sign::Stray(_) | Sign::Other('-', _) => {}
                Sign::Other(mark, _) => {
                    // A dot or a tilde inside a word belongs to some other scheme's letter.
                    bits += if matches!(mark, '.' | '~' | '^') { ODDITY_BITS / 2.0 } else { 0.0 };
                    bits += self.word_bits(&word);
                    word.clear();
                }
            }
        }
        bits
    }

    fn word_bits(&mut self, word: &[Letter]) -> f32 {
        const MAX_KNOWN: usize = 1 << 15;
        if word.is_empty() {
            return 0.0;
        }
        if self.known.len() == MAX_KNOWN {
            self.known.clear();
        }
        let key = word.iter().map(|letter| letter.sound | u8::from(letter.others != Sounds::NONE) << 7).collect();
        *self.known.entry(key).or_insert_with(|| self.lexicon.bits(word))
    }
}

/// The bits against a scheme that its reading of the words does not show.
fn handicap(scheme: Scheme, sample: &str) -> f32 {
    let iso = || sample.contains(['ē', 'ō', '\u{325}']) || sample.contains("e\u{304}") || sample.contains("o\u{304}");
    match scheme {
        Scheme::Iast if iso() => SWITCH_BITS,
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
        (Kind::Words(Script::Roman), Kind::Bars(_)) if !beyond.next().is_some_and(char::is_alphabetic) => 16.0,
        (_, Kind::Bars(Danda::Double) | Kind::Dots(Danda::Double)) => 8.0,
        _ => 0.0,
    };
    danda + if id { 16.0 } else { 0.0 }
}
