//! Arithmetic on rows of floats, four at a time, so that its speed does not rest on the optimiser.

use bytemuck::cast;
use wide::{f32x4, i32x4};

/// The library's own is a loop, which a build for size leaves as one.
#[inline(always)]
pub(crate) fn splat(value: f32) -> f32x4 {
    f32x4::from_array([value, value, value, value])
}

/// Sets each of `target` to `change` of itself and the two at its place in `a` and `b`.
#[inline(always)]
pub(crate) fn update(
    target: &mut [f32],
    a: &[f32],
    b: &[f32],
    change: impl Fn(f32x4, f32x4, f32x4) -> f32x4,
) {
    let (a, b) = (a[..target.len()].as_chunks::<4>(), b[..target.len()].as_chunks::<4>());
    let (fours, rest) = target.as_chunks_mut::<4>();
    for at in 0..fours.len() {
        fours[at] =
            change(f32x4::from_array(fours[at]), f32x4::from_array(a.0[at]), f32x4::from_array(b.0[at]))
                .to_array();
    }
    for at in 0..rest.len() {
        rest[at] = change(splat(rest[at]), splat(a.1[at]), splat(b.1[at])).to_array()[0];
    }
}

/// Sets each of `target` to `change` of itself.
#[inline(always)]
pub(crate) fn map(target: &mut [f32], change: impl Fn(f32x4) -> f32x4) {
    let (fours, rest) = target.as_chunks_mut::<4>();
    for four in fours {
        *four = change(f32x4::from_array(*four)).to_array();
    }
    for value in rest {
        *value = change(splat(*value)).to_array()[0];
    }
}

pub(crate) fn add_scaled(sum: &mut [f32], weight: f32, values: &[f32]) {
    let weight = splat(weight);
    update(sum, values, values, |sum, value, _| sum + weight * value);
}

pub(crate) fn relu(values: &mut [f32]) {
    map(values, |value| value.fast_max(f32x4::ZERO));
}

pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let (b, a) = (b[..a.len()].as_chunks::<4>(), a.as_chunks::<4>());
    let mut sums = f32x4::ZERO;
    for at in 0..a.0.len() {
        sums += f32x4::from_array(a.0[at]) * f32x4::from_array(b.0[at]);
    }
    // The library's own sum of lanes has a different order on each machine.
    let sums = sums.to_array();
    a.1.iter().zip(b.1).fold((sums[0] + sums[1]) + (sums[2] + sums[3]), |sum, (a, b)| sum + a * b)
}

#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn widen(bytes: [u8; 16]) -> [i32x4; 4] {
    let [low, high]: [wide::i16x8; 2] = cast(wide::i16x16::from_i8x16(cast(bytes)));
    cast([wide::i32x8::from_i16x8(low), wide::i32x8::from_i16x8(high)])
}

/// The library would widen them one by one.
#[cfg(target_feature = "simd128")]
#[inline(always)]
fn widen(bytes: [u8; 16]) -> [i32x4; 4] {
    use std::arch::wasm32::{
        i16x8_extend_high_i8x16, i16x8_extend_low_i8x16, i32x4_extend_high_i16x8 as upper,
        i32x4_extend_low_i16x8 as lower,
    };
    let (low, high) = (i16x8_extend_low_i8x16(cast(bytes)), i16x8_extend_high_i8x16(cast(bytes)));
    cast([lower(low), upper(low), lower(high), upper(high)])
}

/// Adds signed bytes, times `scale`, to `sum`.
pub(super) fn add_scaled_bytes(sum: &mut [f32], scale: f32, bytes: &[u8]) {
    let (bytes, sum) = (bytes[..sum.len()].as_chunks::<16>(), sum.as_chunks_mut::<16>());
    let scales = splat(scale);
    for at in 0..sum.0.len() {
        let [a, b, c, d] = widen(bytes.0[at]);
        let [w, x, y, z]: [f32x4; 4] = cast(sum.0[at]);
        let real = f32x4::from_i32x4;
        sum.0[at] =
            cast([w + real(a) * scales, x + real(b) * scales, y + real(c) * scales, z + real(d) * scales]);
    }
    sum.1.iter_mut().zip(bytes.1).for_each(|(sum, &byte)| *sum += f32::from(byte as i8) * scale);
}
