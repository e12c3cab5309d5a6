//! Numbers a line's states in the order of their cuts.

use super::surface::State;
use crate::sound::Sounds;

pub(crate) struct States {
    /// In order, each once.
    pub all: Vec<State>,
    /// For each cut, the number of its first state.
    firsts: Vec<usize>,
}

impl States {
    pub fn new(states: &mut dyn Iterator<Item = State>) -> Self {
        // For each cut that has a state, their initial sounds; an even cut's one state has none.
        let mut cuts: Vec<Option<Sounds>> = Vec::with_capacity(states.size_hint().0);
        for state in states {
            if cuts.len() <= state.cut() {
                cuts.resize(state.cut() + 1, None);
            }
            let initials = cuts[state.cut()].get_or_insert_default();
            *initials = initials.union(Sounds::of(state.initial.as_slice()));
        }
        let (mut all, mut firsts) = (Vec::with_capacity(cuts.len()), Vec::with_capacity(cuts.len()));
        for (cut, initials) in cuts.into_iter().enumerate() {
            firsts.push(all.len());
            let at = cut.div_ceil(2);
            match initials {
                None => {}
                Some(Sounds::NONE) => all.push(State { at, initial: None }),
                Some(initials) => {
                    initials.iter().for_each(|sound| all.push(State { at, initial: Some(sound) }))
                }
            }
        }
        Self { all, firsts }
    }

    /// The place in [`Self::all`] of a state that is there.
    #[inline]
    pub fn number(&self, state: State) -> usize {
        let mut number = self.firsts[state.cut()];
        while self.all[number].initial != state.initial {
            number += 1;
        }
        number
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn states_are_sorted_and_numbered() {
        let states = [(3, None), (3, Some(b'a')), (0, None), (3, Some(b'A')), (3, None), (2, None)];
        let mut states = states.map(|(at, initial)| State { at, initial }).to_vec();
        let numbered = States::new(&mut states.iter().copied());
        states.sort();
        states.dedup();
        assert_eq!(numbered.all, states);
        assert!(states.iter().enumerate().all(|(number, &state)| numbered.number(state) == number));
    }
}
