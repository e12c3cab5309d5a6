//! Wasm's relaxed SIMD. Its dot products are exact on every machine while one side has seven bits.

use std::arch::wasm32::{
    i8x16_extract_lane, i8x16_relaxed_swizzle, i8x16_splat, i16x8_add, i16x8_relaxed_dot_i8x16_i7x16,
    i32x4_extadd_pairwise_i16x8, i32x4_relaxed_dot_i8x16_i7x16_add, i32x4_splat, v128,
};

use bytemuck::cast;
use wide::f32x4;

use super::{Machine, Outputs, Panel, Quad, Rounded, halves, multiply_on};
use crate::nn::lanes::splat;

/// An x86 is fastest with sums of 16 bits. An ARM has one instruction for a whole sum of 32.
struct Relaxed<const WHOLE: bool>;

impl<const WHOLE: bool> Machine for Relaxed<WHOLE> {
    type Integers = v128;
    type Floats = f32x4;
    type Input = v128;
    const WIDTH: usize = 4;

    #[inline(always)]
    fn start(start: [i32; 2]) -> v128 {
        i32x4_splat(if WHOLE { start[0].wrapping_add(start[1]) } else { halves(start) })
    }

    #[inline(always)]
    fn spread(quad: Quad) -> v128 {
        i32x4_splat(cast(quad))
    }

    #[inline(always)]
    fn add_products(sums: v128, weights: v128, input: v128) -> v128 {
        if WHOLE {
            i32x4_relaxed_dot_i8x16_i7x16_add(input, weights, sums)
        } else {
            i16x8_add(sums, i16x8_relaxed_dot_i8x16_i7x16(input, weights))
        }
    }

    #[inline(always)]
    fn finish(sums: v128, scales: f32x4, row_scale: f32, before: f32x4) -> f32x4 {
        let sums = if WHOLE { sums } else { i32x4_extadd_pairwise_i16x8(sums) };
        before + f32x4::from_i32x4(cast(sums)) * scales * splat(row_scale)
    }
}

/// An x86's swizzle wraps a lane number that is too great, where an ARM's gives zero.
fn is_x86() -> bool {
    i8x16_extract_lane::<0>(i8x16_relaxed_swizzle(i8x16_splat(1), i8x16_splat(std::hint::black_box(16)))) == 1
}

pub(super) fn multiply(panel: &Panel, rows: &[Rounded], outputs: &mut [Outputs]) {
    if is_x86() {
        multiply_on::<Relaxed<false>>(panel, rows, outputs);
    } else {
        multiply_on::<Relaxed<true>>(panel, rows, outputs);
    }
}
