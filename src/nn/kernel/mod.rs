//! The one integer product that every layer runs on. All SIMD and all `unsafe` is in this folder.
//!
//! A block holds the weights of [`BLOCK`] outputs. For each pair of inputs it has those outputs' two
//! weights side by side, so that one multiply-add instruction serves several outputs and no sum has
//! to cross lanes. Integer sums are exact, so every kernel gives the same result.

// Indexed loops unroll in every build; chains of `zip` need link-time inlining.
#![allow(clippy::needless_range_loop)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

pub(super) const BLOCK: usize = 32;

/// Two neighbouring inputs, or an output's weights for them.
pub(super) type Pair = [i16; 2];
pub(super) type Sums = [i32; BLOCK];

/// The weights of a block's outputs for one pair of inputs.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct PairWeights(pub [Pair; BLOCK]);

/// Multiplies one row, or two whose pairs alternate: two share each load of the weights.
pub(super) fn product<const ROWS: usize>(block: &[PairWeights], input: &[[Pair; ROWS]]) -> [Sums; ROWS] {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { avx2::product(block, input) };
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return simd128::product(block, input);
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    plain(block, input)
}

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
fn plain<const ROWS: usize>(block: &[PairWeights], input: &[[Pair; ROWS]]) -> [Sums; ROWS] {
    let mut sums = [[0; BLOCK]; ROWS];
    for at in 0..block.len().min(input.len()) {
        for row in 0..ROWS {
            let [first, second] = input[at][row].map(i32::from);
            for output in 0..BLOCK {
                let weight = block[at].0[output];
                sums[row][output] += i32::from(weight[0]) * first + i32::from(weight[1]) * second;
            }
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::{bucket, mix};

    #[test]
    fn the_fast_kernel_equals_its_plain_twin() {
        let mut state = 1;
        let mut pair = |most: usize| {
            [0; 2].map(|_| {
                state = mix(state, 1);
                bucket(state, 2 * most + 1) as i16 - most as i16
            })
        };
        for pairs in [0, 1, 7, 320] {
            let block: Vec<_> = (0..pairs).map(|_| PairWeights([0; BLOCK].map(|_| pair(127)))).collect();
            let input: Vec<_> = (0..pairs).map(|_| [pair(4095), pair(4095)]).collect();
            let second: Vec<_> = input.iter().map(|both| [both[1]]).collect();
            assert_eq!(product(&block, &input), plain(&block, &input));
            assert_eq!(product(&block, &second)[0], plain(&block, &input)[1]);
        }
    }
}
