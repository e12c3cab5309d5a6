//! Finds the lines of verse that has lost its marks and line breaks.
//!
//! Half a śloka has 16 syllables and ends light, heavy, light, any: *sama-vetā yu-yut-sa-vaḥ*. Each
//! quarter of a triṣṭubh has 11 or 12, of which the eighth to tenth are heavy, light, heavy. And a line
//! ends as a word does before a pause, in *ḥ* or *m* and never in *ś* or *d*. The cuts chosen are those
//! that make the most lines scan. Prose seldom does, and is left as it is.

use super::rows::{Row, space_after};
use super::speaker;
use super::verses::is_metrical;
use crate::doc::Danda;
use crate::sound::{CONSONANTS, SPACE, Sounds, VOWELS};
use crate::stream::Letter;

const VERSE_SYLLABLES: usize = 32;
const LONGEST_LINE: usize = 25;
/// Up to this many syllables, every line must scan; beyond, two thirds of the text.
const SHORT_TEXT: usize = 96;
const SHORT_VOWELS: Sounds = Sounds::of(b"aiufx");
const LONG_VOWELS: Sounds = Sounds::of(b"AIUFXeEoO");
/// What sandhi leaves at a word's end only when another word follows.
const NEVER_LAST: Sounds = Sounds::of(b"gcjYqdbyrlvSzs");

pub(super) fn restore_lines(rows: Vec<Row>) -> Vec<Row> {
    let mut restored = Vec::with_capacity(rows.len());
    let mut group: Vec<Row> = Vec::new();
    let mut rows = rows.into_iter().peekable();
    while let Some(row) = rows.next() {
        let open = row.danda.is_none() && !row.speaker;
        group.push(row);
        if !(open && rows.peek().is_some_and(|next| !next.after_gap && !next.speaker && next.id.is_none())) {
            match lines(&group) {
                Some(lines) => restored.extend(lines),
                None => restored.append(&mut group),
            }
            group.clear();
        }
    }
    restored
}

/// The rows cut anew, if they are verse whose line breaks are missing or in the wrong places.
fn lines<'a>(rows: &[Row<'a>]) -> Option<Vec<Row<'a>>> {
    let lengths: Vec<usize> = rows.iter().map(Row::syllables).collect();
    if lengths.iter().sum::<usize>() < VERSE_SYLLABLES || is_metrical(rows, &lengths) {
        return None;
    }
    let with_space = |row: &Row| row.letters.last().map(|&last| space_after(last));
    let letters: Vec<Letter> =
        rows.iter().flat_map(|row| row.letters.iter().copied().chain(with_space(row))).collect();
    let (first, last) = (rows.first()?, rows.last()?);
    let mut lines: Vec<Row> = Vec::new();
    for (start, end, kind) in Scansion::new(&letters).best_cuts()? {
        if let Some(before) = lines.last_mut().filter(|before| kind == Kind::Speaker && !before.speaker) {
            before.danda = Some(Danda::Double);
        }
        let (letters, speaker) = (letters[start..end].to_vec(), kind == Kind::Speaker);
        lines.push(Row {
            letters,
            speaker,
            scheme: first.scheme,
            danda: Some(Danda::Single),
            ..Row::default()
        });
    }
    (lines[0].id, lines[0].after_gap) = (first.id, first.after_gap);
    let end = lines.last_mut()?;
    (end.danda, end.danda_span, end.number) =
        (last.danda.or(Some(Danda::Double)), last.danda_span, last.number);
    Some(lines)
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kind {
    Scans,
    /// Of a line's length, but with a fault.
    Limps,
    Speaker,
    Prose,
}

struct Scansion<'a> {
    /// Each word is followed by a space.
    letters: &'a [Letter],
    /// For each word, and for the end, the letters and the syllables before it.
    starts: Vec<(usize, usize)>,
    /// Whether each syllable is heavy; `None` where the spelling does not say.
    heavy: Vec<Option<bool>>,
}

impl<'a> Scansion<'a> {
    fn new(letters: &'a [Letter]) -> Self {
        let (mut starts, mut heavy) = (vec![(0, 0)], Vec::new());
        for (at, letter) in letters.iter().enumerate() {
            if letter.sound == SPACE {
                starts.push((at + 1, heavy.len()));
            } else if VOWELS.contains(letter.sound) {
                let after = letters[at + 1..].iter().take_while(|letter| !VOWELS.contains(letter.sound));
                let weight = |letter: &Letter| match letter.sound {
                    b'M' | b'H' => 2,
                    sound => usize::from(CONSONANTS.contains(sound)),
                };
                let is_heavy = !SHORT_VOWELS.contains(letter.sound) || after.map(weight).sum::<usize>() > 1;
                heavy.push((is_heavy || !letter.others.meets(LONG_VOWELS)).then_some(is_heavy));
            }
        }
        Self { letters, starts, heavy }
    }

    /// Whether the syllables from `at` on can have these weights.
    fn fits(&self, at: usize, weights: [bool; 3]) -> bool {
        self.heavy[at..].iter().zip(weights).all(|(heavy, weight)| heavy.is_none_or(|heavy| heavy == weight))
    }

    /// What the words from `from` up to `to` are as one line, and how good a one.
    fn judge(&self, from: usize, to: usize) -> Option<(Kind, f32)> {
        let ((start, first), (end, last)) = (self.starts[from], self.starts[to]);
        let (words, length) = (&self.letters[start..end - 1], last - first);
        if to - from <= 3 && speaker::is_line(words) {
            return Some((Kind::Speaker, length as f32));
        }
        let long_quarter = |at: usize| self.fits(at + 7, [true, false, true]);
        let scans = match length {
            16 | 17 => self.fits(last - 4, [false, true, false]),
            22..=24 => {
                long_quarter(first)
                    && [11, 12].iter().any(|&at| length - at >= 11 && long_quarter(first + at))
            }
            21 | 25 => false,
            _ => return None,
        };
        let ending = match words.last()?.sound {
            sound if NEVER_LAST.contains(sound) => return None,
            b'M' | b'o' => -3.0,
            _ => 0.0,
        };
        let (kind, worth) = if scans { (Kind::Scans, 1.0) } else { (Kind::Limps, 0.3) };
        Some((kind, worth * length as f32 + ending - if length == 17 { 8.0 } else { 0.0 }))
    }

    /// Each line's range of letters and its kind; `None` if too little scans.
    fn best_cuts(&self) -> Option<Vec<(usize, usize, Kind)>> {
        // For each word, the best score of the text before it, and where and what the last line there is.
        let mut best = vec![(0.0, 0, Kind::Prose)];
        for to in 1..self.starts.len() {
            let (score, from, kind) = best[to - 1];
            let prose = if to > 1 && kind == Kind::Prose {
                (score, from, kind)
            } else {
                (score - 4.0, to - 1, Kind::Prose)
            };
            let near = (to.saturating_sub(LONGEST_LINE)..to).rev();
            let lines = (near.take_while(|&from| self.starts[to].1 - self.starts[from].1 <= LONGEST_LINE))
                .filter_map(|from| {
                    self.judge(from, to).map(|(kind, score)| (best[from].0 + score, from, kind))
                });
            best.push(lines.fold(prose, |best, line| if line.0 > best.0 { line } else { best }));
        }
        let (mut cuts, mut scanned, mut to) = (Vec::new(), 0, best.len() - 1);
        while to > 0 {
            let (_, from, kind) = best[to];
            // One line among prose may scan by chance.
            let after_verse = from > 0 && best[from].2 != Kind::Prose;
            let in_verse = after_verse || cuts.last().is_some_and(|&(_, _, next)| next != Kind::Prose);
            cuts.push((self.starts[from].0, self.starts[to].0 - 1, kind));
            if in_verse && matches!(kind, Kind::Scans | Kind::Speaker) {
                scanned += self.starts[to].1 - self.starts[from].1;
            }
            to = from;
        }
        cuts.reverse();
        let total = self.heavy.len();
        (scanned == total || total > SHORT_TEXT && scanned * 3 >= total * 2).then_some(cuts)
    }
}
