//! The layers that the networks are made of, for inference only.
//!
//! The browser and the command line must agree to the last bit, or near-ties would fall differently.
//! So products are in integers, and the functions here use only unfused arithmetic in a fixed order.

// Indexed loops are tight in every build; chains of `zip` need the optimiser's goodwill.
#![allow(clippy::needless_range_loop)]

mod arrange;
mod embedder;
mod kernel;
pub(crate) mod lanes;
mod linear;
mod lstm;
#[cfg(feature = "bench")]
mod meter;
mod rounding;
mod tanh;
pub mod weights;

use ndarray::Array2;

pub(crate) use embedder::Embedder;
pub(crate) use linear::Linear;
pub(crate) use lstm::Encoder;
#[cfg(feature = "bench")]
pub use meter::{multiply_adds, peak};
pub(crate) use tanh::sigmoid;

/// A matrix's rows, end to end. No matrix here is ever transposed in place, so they always lie so.
pub(crate) fn flat(matrix: &Array2<f32>) -> &[f32] {
    matrix.as_slice().unwrap_or_default()
}

pub(crate) fn flat_mut(matrix: &mut Array2<f32>) -> &mut [f32] {
    matrix.as_slice_mut().unwrap_or_default()
}

#[inline(always)]
pub(crate) fn row(matrix: &Array2<f32>, index: usize) -> &[f32] {
    &flat(matrix)[index * matrix.ncols()..][..matrix.ncols()]
}

pub(crate) fn row_mut(matrix: &mut Array2<f32>, index: usize) -> &mut [f32] {
    let columns = matrix.ncols();
    &mut flat_mut(matrix)[index * columns..][..columns]
}

/// Turns log weights into shares of their sum, and gives the log of that sum.
pub(crate) fn normalise<T>(items: &mut [T], value: impl Fn(&mut T) -> &mut f32) -> f32 {
    let best = items.iter_mut().map(|item| *value(item)).fold(f32::MIN, f32::max);
    let mut sum = 0.0;
    for item in items.iter_mut().map(&value) {
        // libm, since the platforms' own functions differ in the last bit.
        *item = if *item == best { 1.0 } else { libm::expf(*item - best) };
        sum += *item;
    }
    items.iter_mut().for_each(|item| *value(item) /= sum);
    best + libm::logf(sum)
}

pub(crate) fn softmax(scores: &mut [f32]) {
    normalise(scores, |score| score);
}
