use std::arch::x86_64::{
    __m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32, _mm256_setzero_si256,
};
use std::mem::transmute;

use super::{BLOCK, Pair, PairWeights, Sums};

const VECTORS: usize = BLOCK / 8;

#[target_feature(enable = "avx2")]
pub(super) fn product<const ROWS: usize>(block: &[PairWeights], input: &[[Pair; ROWS]]) -> [Sums; ROWS] {
    let mut sums = [[_mm256_setzero_si256(); VECTORS]; ROWS];
    for at in 0..block.len().min(input.len()) {
        // SAFETY: each is plain integers, seen as other plain integers of the same size and no stricter alignment.
        let weights = unsafe { transmute::<&PairWeights, &[__m256i; VECTORS]>(&block[at]) };
        for row in 0..ROWS {
            // SAFETY: as above.
            let pair = _mm256_set1_epi32(unsafe { transmute::<Pair, i32>(input[at][row]) });
            for vector in 0..VECTORS {
                sums[row][vector] =
                    _mm256_add_epi32(sums[row][vector], _mm256_madd_epi16(weights[vector], pair));
            }
        }
    }
    // SAFETY: as above.
    sums.map(|sums| unsafe { transmute::<[__m256i; VECTORS], Sums>(sums) })
}
