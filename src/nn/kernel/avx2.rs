use std::arch::x86_64::{
    __m256, __m256i, _mm256_add_epi16, _mm256_add_ps, _mm256_cvtepi32_ps, _mm256_madd_epi16,
    _mm256_maddubs_epi16, _mm256_mul_ps, _mm256_set1_epi16, _mm256_set1_epi32, _mm256_set1_ps,
};

use bytemuck::cast;

use super::{Machine, Outputs, Panel, Quad, Rounded, halves, multiply_on};

struct Avx2;

// SAFETY, of each block here: only `multiply` names this machine, and its caller has found AVX2.
impl Machine for Avx2 {
    type Integers = __m256i;
    type Floats = __m256;
    type Input = __m256i;
    const WIDTH: usize = 8;

    #[inline(always)]
    fn start(start: [i32; 2]) -> __m256i {
        unsafe { _mm256_set1_epi32(halves(start)) }
    }

    #[inline(always)]
    fn spread(quad: Quad) -> __m256i {
        unsafe { _mm256_set1_epi32(cast(quad)) }
    }

    #[inline(always)]
    fn add_products(sums: __m256i, weights: __m256i, input: __m256i) -> __m256i {
        unsafe { _mm256_add_epi16(sums, _mm256_maddubs_epi16(weights, input)) }
    }

    #[inline(always)]
    fn finish(sums: __m256i, scales: __m256, row_scale: f32, before: __m256) -> __m256 {
        unsafe {
            let sums = _mm256_cvtepi32_ps(_mm256_madd_epi16(sums, _mm256_set1_epi16(1)));
            _mm256_add_ps(before, _mm256_mul_ps(_mm256_mul_ps(sums, scales), _mm256_set1_ps(row_scale)))
        }
    }
}

#[target_feature(enable = "avx2")]
pub(super) fn multiply(panel: &Panel, rows: &[Rounded], outputs: &mut [Outputs]) {
    multiply_on::<Avx2>(panel, rows, outputs);
}
