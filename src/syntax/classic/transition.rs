//! A tree built from left to right, by moves between a buffer of unread words and a stack.
//!
//! *rāmaḥ gacchati* takes `Shift`, then `Left(kartā)`, which pops *rāmaḥ* under the verb, then
//! `Shift`, and an arc to the root. Each word is pushed once and popped once, and arcs cannot cross.

use super::RELATIONS;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Shift,
    Reduce,
    /// An arc with this relation, whose dependent is on its left.
    Left(usize),
    Right(usize),
}

impl Action {
    pub const COUNT: usize = 2 + 2 * RELATIONS;

    #[inline]
    pub fn index(self) -> usize {
        match self {
            Self::Shift => 0,
            Self::Reduce => 1,
            Self::Left(relation) => 2 + relation,
            Self::Right(relation) => 2 + RELATIONS + relation,
        }
    }

    /// The action without its relation, as a number below 4.
    #[inline]
    pub fn movement(self) -> usize {
        match self {
            Self::Shift | Self::Reduce => self.index(),
            Self::Left(_) => 2,
            Self::Right(_) => 3,
        }
    }
}

/// A word's dependents on one side.
#[derive(Clone, Copy, Default)]
pub(super) struct Side {
    /// The farthest and the next farthest, or 0.
    pub outermost: [usize; 2],
    pub count: u32,
    /// The set of their relations.
    pub frame: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Slot {
    /// Its head and relation, once it has them.
    pub arc: Option<(usize, usize)>,
    pub(super) left: Side,
    pub(super) right: Side,
}

/// Words count from 1. Below the stack and beyond the buffer lies word 0, the root.
#[derive(Clone)]
pub struct State {
    pub stack: Vec<usize>,
    /// The buffer's first word.
    pub next: usize,
    pub slots: Vec<Slot>,
}

impl State {
    pub fn new(words: usize) -> Self {
        Self { stack: Vec::new(), next: 1, slots: vec![Slot::default(); words + 1] }
    }

    #[inline]
    pub fn stacked(&self, depth: usize) -> usize {
        self.stack.len().checked_sub(depth + 1).map_or(0, |at| self.stack[at])
    }

    #[inline]
    pub fn buffered(&self, ahead: usize) -> usize {
        if self.next + ahead < self.slots.len() { self.next + ahead } else { 0 }
    }

    pub fn is_final(&self) -> bool {
        self.stack.is_empty() && self.buffered(0) == 0
    }

    /// Each word's head and relation.
    pub fn arcs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.slots[1..].iter().map(|slot| slot.arc.unwrap_or_default())
    }

    /// A word's relation as a symbol, which is 0 while it has none.
    #[inline]
    pub(super) fn relation(&self, word: usize) -> u64 {
        self.slots[word].arc.map_or(0, |arc| arc.1 as u64 + 1)
    }

    pub(super) fn shift(&mut self) {
        self.stack.push(self.next);
        self.next += 1;
    }

    pub(super) fn attach(&mut self, dependent: usize, head: usize, relation: usize) {
        self.slots[dependent].arc = Some((head, relation));
        let slot = &mut self.slots[head];
        let side = if dependent < head { &mut slot.left } else { &mut slot.right };
        side.outermost = [dependent, side.outermost[0]];
        side.count += 1;
        side.frame |= 1 << relation;
    }
}

/// The distance between two words as a symbol, which is 0 if either is the root.
pub(super) fn distance(left: usize, right: usize) -> u64 {
    if left == 0 || right == 0 {
        0
    } else {
        [0, 1, 2, 3, 4, 6].partition_point(|&step| step < right - left) as u64
    }
}
