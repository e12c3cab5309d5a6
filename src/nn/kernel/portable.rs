//! For a machine that cannot multiply bytes: wasm's simd128, NEON, SSE2, or no SIMD at all.

use bytemuck::cast;
use wide::{f32x4, i16x8};

use super::{Machine, Quad, halves};
use crate::nn::lanes::splat;

pub(super) struct Portable;

#[inline(always)]
fn repeated(pair: i32) -> i16x8 {
    cast([pair, pair, pair, pair])
}

impl Machine for Portable {
    type Integers = i16x8;
    type Floats = f32x4;
    type Input = [i16x8; 2];
    const WIDTH: usize = 4;

    #[inline(always)]
    fn start(start: [i32; 2]) -> i16x8 {
        repeated(halves(start))
    }

    /// Two weights read as one lane are `first + 256 × second`. Multiplying that by the first input
    /// adds too much, which is taken off the second input beforehand.
    #[inline(always)]
    fn spread(quad: Quad) -> [i16x8; 2] {
        let pairs = repeated(cast(quad));
        let raised = pairs << 8u32;
        [raised >> 8u32, (pairs >> 8u32) - raised]
    }

    #[inline(always)]
    fn add_products(sums: i16x8, weights: i16x8, [first, second]: [i16x8; 2]) -> i16x8 {
        sums + weights * first + (weights >> 8u32) * second
    }

    #[inline(always)]
    fn finish(sums: i16x8, scales: f32x4, row_scale: f32, before: f32x4) -> f32x4 {
        before + f32x4::from_i32x4(sums.dot(i16x8::ONE)) * scales * splat(row_scale)
    }
}
