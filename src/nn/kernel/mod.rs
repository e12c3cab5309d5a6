//! The one integer product that every layer runs on. All SIMD and all `unsafe` is in this folder.
//!
//! A block holds the weights of [`BLOCK`] outputs. For each pair of inputs it has those outputs' two
//! weights side by side, so that one multiply-add instruction serves several outputs and no sum has
//! to cross lanes. Integer sums are exact, so every kernel gives the same result.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

pub(super) const BLOCK: usize = 32;

/// The weights of a block's outputs for one pair of inputs.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct PairWeights(pub [[i16; 2]; BLOCK]);

pub(super) fn product(block: &[PairWeights], input: &[[i16; 2]]) -> [i32; BLOCK] {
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
fn plain(block: &[PairWeights], input: &[[i16; 2]]) -> [i32; BLOCK] {
    let mut sums = [0; BLOCK];
    for (weights, &[first, second]) in block.iter().zip(input) {
        for (sum, weight) in sums.iter_mut().zip(&weights.0) {
            *sum += i32::from(weight[0]) * i32::from(first) + i32::from(weight[1]) * i32::from(second);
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
            let input: Vec<_> = (0..pairs).map(|_| pair(4095)).collect();
            assert_eq!(product(&block, &input), plain(&block, &input));
        }
    }
}
