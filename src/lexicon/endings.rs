//! The endings of all paradigms, as one automaton that reads on where a stem is complete.

use super::tables::Ending;
use super::trie::{CODES, NO_SOUND, code};
use crate::sound::Sound;
use crate::tag::Tag;

/// A set of paradigms takes this many bits.
pub(super) const MOST_PARADIGMS: usize = 24;
const MOST_PLACES: usize = 1 << 12;
const NONE: u16 = u16::MAX;

/// What has been read of an ending.
#[derive(Clone, Copy)]
struct Place {
    /// By the next sound's code; 0, the start, where no ending goes on so.
    next: [u16; CODES],
    /// For each paradigm, its first ending that is complete here.
    first: [u16; MOST_PARADIGMS],
}

/// Sets of paradigms, apart from their places because they are read far more often.
#[derive(Clone, Copy, Default)]
struct Paradigms {
    complete: u32,
    complete_or_later: u32,
}

#[derive(Clone, Copy)]
struct Cell {
    tag: Tag,
    paradigm: u8,
    /// The next ending of its paradigm that has the same sounds.
    homonym: u16,
}

pub(super) struct Endings {
    places: Vec<Place>,
    paradigms: Vec<Paradigms>,
    cells: Vec<Cell>,
}

impl Endings {
    pub fn new(endings: &[Ending]) -> Option<Self> {
        let blank = Place { next: [0; CODES], first: [NONE; MOST_PARADIGMS] };
        let mut all = Self { places: vec![blank], paradigms: vec![Paradigms::default()], cells: Vec::new() };
        let mut paradigm = 0;
        for (id, ending) in endings.iter().enumerate() {
            paradigm += usize::from(id > 0 && ending.paradigm != endings[id - 1].paradigm);
            if paradigm == MOST_PARADIGMS || id == usize::from(NONE) {
                return None;
            }
            all.cells.push(Cell { tag: ending.tag, paradigm: paradigm as u8, homonym: NONE });
        }
        for (id, ending) in endings.iter().enumerate().rev() {
            let (mut place, paradigm) = (0, usize::from(all.cells[id].paradigm));
            for &sound in &ending.sounds {
                if code(sound) == NO_SOUND || all.places.len() == MOST_PLACES {
                    return None;
                }
                if all.places[place].next[code(sound)] == 0 {
                    all.places[place].next[code(sound)] = all.places.len() as u16;
                    all.places.push(blank);
                    all.paradigms.push(Paradigms::default());
                }
                place = all.places[place].next[code(sound)].into();
                all.paradigms[place].complete_or_later |= 1 << paradigm;
            }
            all.paradigms[place].complete |= 1 << paradigm;
            all.cells[id].homonym = std::mem::replace(&mut all.places[place].first[paradigm], id as u16);
        }
        Some(all)
    }

    /// The number of the paradigm that an ending belongs to.
    pub fn paradigm(&self, ending: u16) -> Option<u8> {
        Some(self.cells.get(usize::from(ending))?.paradigm)
    }

    /// Where one more sound leads, if one of the `paradigms` has an ending that goes on so. The start is 0.
    #[inline(always)]
    pub fn step(&self, place: u16, sound: Sound, paradigms: u32) -> Option<u16> {
        let next = self.places[usize::from(place)].next[code(sound)];
        (self.paradigms[usize::from(next)].complete_or_later & paradigms != 0).then_some(next)
    }

    /// The paradigms that have an ending which is complete here.
    #[inline(always)]
    pub fn complete(&self, place: u16) -> u32 {
        self.paradigms[usize::from(place)].complete
    }

    /// The ids and tags of a paradigm's endings that are complete here.
    #[inline(always)]
    pub fn of_paradigm(&self, place: u16, paradigm: u8) -> impl Iterator<Item = (u16, Tag)> {
        let mut next = self.places[usize::from(place)].first[usize::from(paradigm)];
        std::iter::from_fn(move || {
            let cell = self.cells.get(usize::from(next))?;
            Some((std::mem::replace(&mut next, cell.homonym), cell.tag))
        })
    }
}
