use std::arch::wasm32::{i32x4_add, i32x4_dot_i16x8, i32x4_splat, v128};
use std::mem::transmute;

use super::{BLOCK, Pair, PairWeights, Sums};

const VECTORS: usize = BLOCK / 4;

#[inline(never)]
pub(super) fn product<const ROWS: usize>(block: &[PairWeights], input: &[[Pair; ROWS]]) -> [Sums; ROWS] {
    let mut sums = [[i32x4_splat(0); VECTORS]; ROWS];
    // More than eight running sums would not stay in an x86's registers.
    let width = VECTORS / ROWS;
    for part in 0..ROWS {
        let mut running = [i32x4_splat(0); VECTORS];
        for at in 0..block.len().min(input.len()) {
            // SAFETY: each is plain integers, seen as other plain integers of the same size and no stricter alignment.
            let weights = unsafe { transmute::<&PairWeights, &[v128; VECTORS]>(&block[at]) };
            // SAFETY: as above.
            let pairs = input[at].map(|pair| i32x4_splat(unsafe { transmute::<Pair, i32>(pair) }));
            for sum in 0..VECTORS {
                let dot = i32x4_dot_i16x8(weights[part * width + sum / ROWS], pairs[sum % ROWS]);
                running[sum] = i32x4_add(running[sum], dot);
            }
        }
        for sum in 0..VECTORS {
            sums[sum % ROWS][part * width + sum / ROWS] = running[sum];
        }
    }
    // SAFETY: as above.
    sums.map(|sums| unsafe { transmute::<[v128; VECTORS], Sums>(sums) })
}
