//! The endings of all paradigms, as one automaton that reads on where a stem is complete.

use super::tables::Ending;
use super::trie::{CODES, NO_SOUND, code};
use crate::sound::Sound;
use crate::tag::Tag;

/// A set of paradigms takes this many bits.
pub(super) const MOST_PARADIGMS: usize = 24;
const MOST_PLACES: usize = 1 << 12;
const NONE: u16 = u16::MAX;

/// A set of ranks among a paradigm's endings, which count from the commonest. The rarest share one bit.
#[derive(Clone, Copy, Default)]
pub(super) struct Ranks(u64);

impl Ranks {
    #[inline(always)]
    pub fn of(rank: u16) -> Self {
        Self(1 << rank.min(63))
    }

    #[inline(always)]
    pub fn add(&mut self, rank: u16) {
        self.0 |= Self::of(rank).0;
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Those that share the bit of `rank` do not count.
    #[inline(always)]
    pub fn count_below(self, rank: u16) -> usize {
        (self.0 & (Self::of(rank).0 - 1)).count_ones() as usize
    }
}

/// What has been read of an ending.
#[derive(Clone, Copy)]
struct Place {
    /// By the next sound's code; 0, the start, where no ending goes on so.
    next: [u16; CODES],
    /// For each paradigm, its first ending that is complete here.
    first: [u16; MOST_PARADIGMS],
    /// For each paradigm, the ranks of all those.
    ranks: [Ranks; MOST_PARADIGMS],
}

/// Sets of paradigms, apart from their places because they are read far more often.
#[derive(Clone, Copy, Default)]
struct Paradigms {
    complete: u32,
    complete_or_later: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub id: u16,
    pub tag: Tag,
    pub rank: u16,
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
    /// `common` has the ids of each paradigm's endings, the commonest first.
    pub fn new(endings: &[Ending], common: &[u16]) -> Option<Self> {
        let blank = Place { next: [0; CODES], first: [NONE; MOST_PARADIGMS], ranks: Default::default() };
        let mut all = Self { places: vec![blank], paradigms: vec![Paradigms::default()], cells: Vec::new() };
        let mut paradigm = 0;
        for (id, ending) in endings.iter().enumerate() {
            paradigm += usize::from(id > 0 && ending.paradigm != endings[id - 1].paradigm);
            if paradigm == MOST_PARADIGMS || id == usize::from(NONE) {
                return None;
            }
            all.cells.push(Cell {
                id: id as u16,
                tag: ending.tag,
                rank: 0,
                paradigm: paradigm as u8,
                homonym: NONE,
            });
        }
        for (place, &id) in common.iter().enumerate() {
            let rank = place.checked_sub(endings.get(usize::from(id))?.paradigm.into())?;
            all.cells[usize::from(id)].rank = rank.try_into().ok()?;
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
            all.places[place].ranks[paradigm].add(all.cells[id].rank);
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

    /// The ranks of a paradigm's endings that are complete here.
    #[inline(always)]
    pub fn ranks(&self, place: u16, paradigm: u8) -> Ranks {
        self.places[usize::from(place)].ranks[usize::from(paradigm)]
    }

    /// A paradigm's endings that are complete here.
    #[inline(always)]
    pub fn of_paradigm(&self, place: u16, paradigm: u8) -> impl Iterator<Item = &Cell> {
        let mut next = self.places[usize::from(place)].first[usize::from(paradigm)];
        std::iter::from_fn(move || {
            let cell = self.cells.get(usize::from(next))?;
            next = cell.homonym;
            Some(cell)
        })
    }
}
