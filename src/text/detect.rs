//! Finds which words are Sanskrit, and in which scheme.
//!
//! `ca tena` is the same in most romanisations, `BIzmam` is Sanskrit only in SLP1, and `the speaker` in
//! none. Each stretch of words is priced in bits: in each scheme by the lexicon, and as another language
//! by its length and its telltale words. The cheapest course through the text wins, where a change of
//! scheme has a price too, so that a short line follows its neighbours.

use super::price::{Pricer, ROMAN, STATES, Stretch, VERSE_LETTERS};
use super::scan::{Kind, Piece, Script};
use crate::doc::Danda;
use crate::lexicon::Lexicon;
use crate::script::Scheme;

/// The toll for a change of scheme.
const SWITCH_BITS: f32 = 9.0;

/// Each piece's scheme; `None` for all that is not Sanskrit words.
pub(super) fn schemes(
    text: &str,
    pieces: &[Piece],
    chosen: Option<Scheme>,
    lexicon: &Lexicon,
) -> Vec<Option<Scheme>> {
    let mut pricer = Pricer::new(text, chosen, lexicon);
    let stretches: Vec<Stretch> =
        (0..pieces.len()).filter_map(|piece| pricer.stretch(pieces, piece)).collect();
    let prices = |at: usize| {
        let Stretch { sanskrit, foreign, .. } = stretches[at];
        // The small term settles ties in favour of the commoner scheme.
        std::array::from_fn(|state| sanskrit[state].min(foreign) + state as f32 * 0.01)
    };
    let mut states = cheapest_course::<STATES>(stretches.len(), prices, |_| [SWITCH_BITS; STATES]);
    let margins: Vec<f32> = (stretches.iter().zip(&mut states))
        .map(|(stretch, state)| {
            let price = |other: u8| {
                stretch.sanskrit[usize::from(other)] + if other == *state { 0.0 } else { 2.0 * SWITCH_BITS }
            };
            let best = (0..STATES as u8).min_by(|&a, &b| price(a).total_cmp(&price(b))).unwrap_or(*state);
            // Diacritics or an Indian script leave no doubt that the scheme has changed.
            let certain = stretch.sanskrit[usize::from(*state)] == f32::INFINITY
                && !pieces[stretch.piece].of(text).is_ascii();
            let margin =
                stretch.foreign - if certain { stretch.sanskrit[usize::from(best)] } else { price(best) };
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
    drop_plain_headings(text, pieces, &mut schemes);
    schemes
}

/// Beside Sanskrit that is spelt exactly, a few capitalised words without diacritics are an English heading.
fn drop_plain_headings(text: &str, pieces: &[Piece], schemes: &mut [Option<Scheme>]) {
    if schemes.iter().flatten().all(|&scheme| scheme == Scheme::NoDiacritics) {
        return;
    }
    for (at, scheme) in schemes.iter_mut().enumerate() {
        let words = pieces[at].of(text);
        let capitalised = || words.split_whitespace().all(|word| !word.starts_with(char::is_lowercase));
        let ends_verse_line =
            || matches!(pieces[at + 1].kind, Kind::Bars(_)) && !matches!(pieces[at + 2].kind, Kind::Words(_));
        if *scheme == Some(Scheme::NoDiacritics)
            && words.len() < VERSE_LETTERS
            && capitalised()
            && !ends_verse_line()
        {
            *scheme = None;
        }
    }
}

/// The state at each step that makes the sum of the prices, and of a toll for each change to it, least.
fn cheapest_course<const N: usize>(
    steps: usize,
    prices: impl Fn(usize) -> [f32; N],
    tolls: impl Fn(usize) -> [f32; N],
) -> Vec<u8> {
    let cheapest = |totals: &[f32; N]| (0..N).min_by(|&a, &b| totals[a].total_cmp(&totals[b])).unwrap_or(0);
    let mut totals = [0.0; N];
    let mut origins: Vec<[u8; N]> = Vec::with_capacity(steps);
    for step in 0..steps {
        let (best, prices) = (cheapest(&totals), prices(step));
        let (least, tolls) = (totals[best], if step == 0 { [0.0; N] } else { tolls(step) });
        origins.push(std::array::from_fn(
            |state| if totals[state] - least <= tolls[state] { state } else { best } as u8,
        ));
        totals = std::array::from_fn(|state| (totals[state] - least).min(tolls[state]) + prices[state]);
    }
    let mut course = vec![0; steps];
    let mut state = cheapest(&totals) as u8;
    for step in (0..steps).rev() {
        course[step] = state;
        state = origins[step][usize::from(state)];
    }
    course
}

/// The tolls for changing to Sanskrit, and from it, between the first and last of these pieces.
fn bond(text: &str, pieces: &[Piece]) -> [f32; 2] {
    let [first, between @ .., last] = pieces else { return [0.0; 2] };
    let has = |test: fn(Kind) -> bool| between.iter().any(|piece| test(piece.kind));
    let new_line = has(|kind| matches!(kind, Kind::Break { .. }));
    if first.kind != last.kind
        || has(|kind| matches!(kind, Kind::Break { blank: true } | Kind::Marks | Kind::Bars(Danda::Double)))
    {
        [0.0; 2]
    } else if first.of(text).ends_with(['-', '‐', '\u{ad}']) {
        [30.0; 2]
    } else if !new_line {
        // A translation often follows on the line of its Sanskrit, but seldom comes first.
        [36.0, 12.0]
    } else if between.len() == 1 && first.of(text).ends_with(|c: char| !".?!\"”".contains(c)) {
        [8.0; 2]
    } else {
        [0.0; 2]
    }
}
