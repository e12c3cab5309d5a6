//! Spreads work over the cores, where the `parallel` feature is on. The results never depend on it.

/// How many things can be worked on at once.
pub(crate) fn count() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}

/// How many things to gather for [`map`]: enough that few cores wait for the last one.
/// A single core takes them one by one, so that the first result comes soon.
pub(crate) fn batch(for_each_core: usize) -> usize {
    match count() {
        1 => 1,
        cores => cores * for_each_core,
    }
}

/// The result for each item, in order.
pub(crate) fn map<Item: Send, Output: Send>(
    items: impl IntoIterator<Item = Item>,
    work: impl Fn(Item) -> Output + Send + Sync,
) -> Vec<Output> {
    #[cfg(feature = "parallel")]
    let items = match Vec::from_iter(items) {
        items if items.len() > 1 && count() > 1 => {
            use rayon::prelude::*;
            return items.into_par_iter().with_max_len(1).map(work).collect();
        }
        items => items,
    };
    items.into_iter().map(work).collect()
}
