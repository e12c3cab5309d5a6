//! Rounds a layer's inputs to bytes, as finely as the kernel's sums of 16 bits allow.
//!
//! A sum is at most the length of its weights times the length of its inputs (Cauchy–Schwarz). So a row
//! is scaled until its greatest value is 127, or that bound is reached. Each row has its own scale, so
//! that a word's result does not depend on what it is read with.

use bytemuck::cast;
use wide::{f32x4, i8x16, i16x8, i16x16, i32x4, i32x8};

use super::kernel::{OFFSET, Rounded};
use super::lanes::splat;

/// The length that the inputs of one sum may have before they are rounded, for weights of `length`.
pub(super) fn longest_inputs(length: f32, inputs: usize) -> f32 {
    // Rounding moves each input by up to a half. The rest of the margin is for the floats' own errors.
    32_700.0 / length.max(1.0) - 0.5 * (inputs.div_ceil(4) as f32 * 2.0).sqrt()
}

/// Gives each sixteen values of a row to `visit`, the last with zeros after them.
#[inline(always)]
fn each_sixteen(row: &[f32], mut visit: impl FnMut(usize, [f32x4; 4])) {
    let (sixteens, rest) = row.as_chunks::<16>();
    for (at, &sixteen) in sixteens.iter().enumerate() {
        visit(at, cast(sixteen));
    }
    if !rest.is_empty() {
        let mut padded = [0.0; 16];
        padded[..rest.len()].copy_from_slice(rest);
        visit(sixteens.len(), cast(padded));
    }
}

pub(super) fn round(row: &[f32], longest: f32, rounded: &mut Rounded) {
    let (mut greatest, mut squares) = (f32x4::ZERO, f32x4::ZERO);
    each_sixteen(
        row,
        #[inline(always)]
        |_, [a, b, c, d]| {
            let (a, b, c, d) = (a * a, b * b, c * c, d * d);
            greatest = greatest.fast_max(a.fast_max(b).fast_max(c.fast_max(d)));
            squares += (a + b) + (c + d);
        },
    );
    let greater = |a: f32, b: f32| if a > b { a } else { b };
    let ([a, b, c, d], [w, x, y, z]) = (greatest.to_array(), squares.to_array());
    let by_value = greater(greater(a, b), greater(c, d)) / (127.0 * 127.0);
    let by_length = greater(w + x, y + z) / (longest * longest);
    rounded.scale = greater(greater(by_value, by_length), 1e-30).sqrt();

    // Adding this leaves the nearest integer in a float's low bits.
    let (factor, rounder) = (splat(1.0 / rounded.scale), splat(12_582_912.0));
    let nearest = |values: f32x4| cast::<_, i32x4>(values * factor + rounder) - cast::<_, i32x4>(rounder);
    rounded.quads.resize(row.len().div_ceil(16) * 4, [0; 4]);
    let (sixteens, mut sums) = (rounded.quads.as_chunks_mut::<4>().0, i32x4::ZERO);
    each_sixteen(
        row,
        #[inline(always)]
        |at, [a, b, c, d]| {
            let (a, b, c, d) = (nearest(a), nearest(b), nearest(c), nearest(d));
            sums += (a + b) + (c + d);
            let narrow = |low, high| i16x8::from_i32x8_saturate(cast::<[i32x4; 2], i32x8>([low, high]));
            sixteens[at] = cast(i8x16::from_i16x16_saturate(cast::<_, i16x16>([narrow(a, b), narrow(c, d)])));
        },
    );
    let [w, x, y, z] = (sums * const { i32x4::splat(-OFFSET) }).to_array();
    rounded.start = [w.wrapping_add(x), y.wrapping_add(z)];
}
