use std::arch::x86_64::{
    __m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32, _mm256_setzero_si256,
};
use std::mem::transmute;

use super::{BLOCK, PairWeights};

const VECTORS: usize = BLOCK / 8;

#[target_feature(enable = "avx2")]
pub(super) fn product(block: &[PairWeights], input: &[[i16; 2]]) -> [i32; BLOCK] {
    let mut sums = [_mm256_setzero_si256(); VECTORS];
    for (weights, &pair) in block.iter().zip(input) {
        // SAFETY: each is plain integers, seen as other plain integers of the same size and no stricter alignment.
        let (weights, pair) = unsafe {
            (transmute::<&PairWeights, &[__m256i; VECTORS]>(weights), transmute::<[i16; 2], i32>(pair))
        };
        for (sum, &weights) in sums.iter_mut().zip(weights) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(weights, _mm256_set1_epi32(pair)));
        }
    }
    // SAFETY: as above.
    unsafe { transmute::<[__m256i; VECTORS], [i32; BLOCK]>(sums) }
}
