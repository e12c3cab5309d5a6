//! From scores to structures: a path through a lattice, marks along a chain, and a tree.

pub(crate) mod chain;
pub(crate) mod spanning_tree;
pub(crate) mod viterbi;

/// Repeatable scores from -2 to 2, for checking decoders against brute force.
#[cfg(test)]
pub(crate) fn test_scores(mut state: u64) -> impl FnMut() -> f32 {
    move || {
        state = crate::hash::mix(state, 1);
        crate::hash::bucket(state, 4001) as f32 / 1000.0 - 2.0
    }
}

/// Every sequence of `length` digits below `base`.
#[cfg(test)]
pub(crate) fn sequences(base: usize, length: u32) -> impl Iterator<Item = Vec<usize>> {
    (0..base.pow(length))
        .map(move |number| (0..length).map(|place| number / base.pow(place) % base).collect())
}

#[cfg(test)]
pub(crate) fn is_tree(heads: &[usize]) -> bool {
    let reaches_root =
        |word: usize| (0..heads.len()).fold(word, |at, _| if at == 0 { 0 } else { heads[at - 1] }) == 0;
    heads.iter().filter(|&&head| head == 0).count() == 1 && (1..=heads.len()).all(reaches_root)
}
