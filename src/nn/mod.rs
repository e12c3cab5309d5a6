//! The layers that the networks are made of, for inference only.
//!
//! The browser and the command line must agree to the last bit, or near-ties would fall differently.
//! So products are in integers, and the functions here use only unfused arithmetic in a fixed order.

mod embedder;
mod kernel;
mod linear;
mod lstm;
pub mod weights;

pub(crate) use embedder::Embedder;
pub(crate) use linear::Linear;
pub(crate) use lstm::Encoder;

/// A Padé approximant, within 0.0001 everywhere.
#[inline]
pub(crate) fn tanh(x: f32) -> f32 {
    let x = x.clamp(-4.97, 4.97);
    let square = x * x;
    x * (135_135.0 + square * (17_325.0 + square * (378.0 + square)))
        / (135_135.0 + square * (62_370.0 + square * (3_150.0 + square * 28.0)))
}

#[inline]
pub(crate) fn sigmoid(x: f32) -> f32 {
    0.5 + 0.5 * tanh(0.5 * x)
}

#[inline]
pub(crate) fn add_scaled(sum: &mut [f32], weight: f32, values: &[f32]) {
    let values = &values[..sum.len()];
    for at in 0..sum.len() {
        sum[at] += weight * values[at];
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tanh_and_sigmoid_are_close() {
        for x in (-2000..2000).map(|step| step as f32 / 100.0) {
            assert!((tanh(x) - x.tanh()).abs() < 1e-4, "{x}");
            assert!((sigmoid(x) - 1.0 / (1.0 + (-x).exp())).abs() < 1e-4, "{x}");
        }
    }
}
