use std::arch::wasm32::{i32x4_add, i32x4_dot_i16x8, i32x4_splat, v128};
use std::mem::transmute;

use super::{BLOCK, PairWeights};

const VECTORS: usize = BLOCK / 4;

pub(super) fn product(block: &[PairWeights], input: &[[i16; 2]]) -> [i32; BLOCK] {
    let mut sums = [i32x4_splat(0); VECTORS];
    for (weights, &pair) in block.iter().zip(input) {
        // SAFETY: each is plain integers, seen as other plain integers of the same size and no stricter alignment.
        let (weights, pair) = unsafe {
            (transmute::<&PairWeights, &[v128; VECTORS]>(weights), transmute::<[i16; 2], i32>(pair))
        };
        for (sum, &weights) in sums.iter_mut().zip(weights) {
            *sum = i32x4_add(*sum, i32x4_dot_i16x8(weights, i32x4_splat(pair)));
        }
    }
    // SAFETY: as above.
    unsafe { transmute::<[v128; VECTORS], [i32; BLOCK]>(sums) }
}
