//! Speaker lines.
//!
//! The epic names a new speaker outside the metre: *arjuna uvāca*, "Arjuna said". Editions print it with a
//! daṇḍa, a dash or nothing, and a paste may run it into the verse. It always gets a single daṇḍa.

use super::outline::{ends_with, spells, suffix};
use super::rows::{Row, syllables};
use super::verses::is_half_verse;
use crate::doc::Danda;
use crate::sound::SPACE;
use crate::stream::Letter;

/// With room for *śrī bhagavān uvāca*.
const MAX_WORDS: usize = 3;
const MAX_LETTERS: usize = 40;

/// The ends of a nominative and the verb, after sandhi or without it.
const ENDINGS: &str = "a uvāca,iuvāca,ḥuvāca,ruvāca,ānuvāca,yuvāca,duvāca,ovāca,aūcuḥ,ḥūcuḥ,rūcuḥ";

/// Words that show that the verb belongs to a sentence.
const NOT_NAMES: &str = "sa sā saḥ ta te ya ca na ha tān tam tām tad tata tataḥ tadā atha iti ity evam idam punar \
    provāca covāca hovāca athovāca sovāca pratyuvāca ityuvāca tānuvāca abhyuvāca";

/// The epic's commonest speakers, for text where nothing else shows that a line starts.
const SPEAKERS: &str = "vaiśaṃpāyana bhīṣma saṃjaya yudhiṣṭhira dhṛtarāṣṭra janamejaya mārkaṇḍeya arjuna sūta vyāsa \
    vāsudeva brāhmaṇa nārada duryodhana lomaśa yayātir indra vidura karṇa bṛhadaśva draupady śalya maheśvara śakra \
    bhīma yakṣa gautama aṣṭāvakra vasiṣṭha śrībhagavān śaunaka droṇa bhṛgur bharadvāja devayāny bṛhaspatir kunty \
    gandharva aṣṭaka virāṭa sāvitry uttaṅka vyādha viśvāmitra bhīmasena drupada pitāmaha śakunir parāśara gāndhāry";

pub(super) fn is_line(letters: &[Letter]) -> bool {
    let words = || letters.split(|letter| letter.sound == SPACE);
    letters.len() <= MAX_LETTERS
        && has_verb(letters)
        && ENDINGS.split(',').any(|ending| ends_with(letters, ending))
        && words().count() <= MAX_WORDS
        && !words().any(|word| NOT_NAMES.split(' ').any(|known| spells(word, known)))
}

/// Whether the letters end in "said". The length of the vowel tells *uvāca* from *guruvacaḥ*.
pub(super) fn has_verb(letters: &[Letter]) -> bool {
    let long = |a: &Letter| a.sound == b'A' || a.others.contains(b'A');
    matches!(letters, [.., u, _, a, c, _] if matches!((u.sound, c.sound), (b'u' | b'o', b'c')) && long(a))
        && ends_with(letters, "vāca")
        || matches!(letters, [.., c, _, _] if c.sound == b'c' && ends_with(letters, "ūcuḥ"))
}

/// Gives every speaker line a row of its own and a single daṇḍa.
pub(super) fn separate(rows: Vec<Row>) -> Vec<Row> {
    let mut parted: Vec<Row> = Vec::with_capacity(rows.len());
    for mut row in rows {
        let letters = std::mem::take(&mut row.letters);
        let mut from = 0;
        for (start, end) in if row.speaker { Vec::new() } else { embedded(&letters) } {
            let mut front = Row {
                id: row.id,
                scheme: row.scheme,
                line: row.line.take(),
                after_gap: row.after_gap,
                ..Row::default()
            };
            if start > from {
                let letters = letters[from..start - 1].to_vec();
                parted.push(Row { letters, danda: Some(Danda::Double), ..front.clone() });
                front.line = None;
            }
            if end == letters.len() {
                (from, row.speaker) = (start, true);
                break;
            }
            let letters = letters[start..end].to_vec();
            parted.push(Row { letters, danda: Some(Danda::Single), speaker: true, ..front });
            (from, row.after_gap) = (end + 1, false);
        }
        row.letters = if from == 0 { letters } else { letters[from..].to_vec() };
        // Where a verse's first quarter had a line to itself, its second is no speaker line.
        let in_verse = parted.last().is_some_and(|last| last.danda.is_none() && !row.after_gap)
            && row.danda_span.is_some()
            && parted.last().is_some_and(|last| last.syllables() == row.syllables());
        row.speaker &= !in_verse && (row.number.is_none() || row.danda != Some(Danda::Double));
        if row.speaker {
            row.danda = Some(Danda::Single);
        }
        parted.push(row);
    }
    parted
}

/// The ranges of the speaker lines inside a row.
fn embedded(letters: &[Letter]) -> Vec<(usize, usize)> {
    /// More syllables than any verse line of the epic has.
    const RUNNING: usize = 48;
    let total = syllables(letters);
    let ends_word = |end: usize| letters.get(end).is_none_or(|letter| letter.sound == SPACE);
    let mut found: Vec<(usize, usize)> = Vec::new();
    for end in (1..=letters.len()).filter(|&end| ends_word(end) && has_verb(&letters[..end])) {
        let opens = found.is_empty() && is_line(&letters[..end]);
        let before_half = || is_half_verse(total - syllables(&letters[..end]));
        let start = match known_speaker(&letters[..end]) {
            Some(0) if opens && (before_half() || !is_half_verse(total)) => 0,
            None if opens && before_half() && !is_half_verse(total) => 0,
            Some(start) if total > RUNNING => start,
            _ => continue,
        };
        if found.last().is_none_or(|&(_, last)| last < start) {
            found.push((start, end));
        }
    }
    found
}

/// Where the name starts, if the letters end in one of [`SPEAKERS`] and *uvāca*.
fn known_speaker(letters: &[Letter]) -> Option<usize> {
    let name = &letters[..letters.len() - suffix(letters, "uvāca")?];
    (SPEAKERS.split(' ').filter_map(|speaker| suffix(name, speaker)).map(|length| name.len() - length))
        .find(|&start| start == 0 || name[start - 1].sound == SPACE)
}
