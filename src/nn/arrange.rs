//! Puts a matrix's weights in the kernel's order, as a pack is loaded.

use std::ops::Range;

use bytemuck::cast;
use wide::{i8x16, i16x8, i32x4};

use super::kernel::{BLOCK, OFFSET, QuadWeights};
use super::weights::Matrix;

/// Some columns of a matrix as `[blocks, quads]`, and the greatest length of the weights of any one of
/// the kernel's sums. `None` if a weight has more than seven bits.
pub(super) fn arrange(matrix: &Matrix, inputs: Range<usize>) -> Option<(Vec<QuadWeights>, f32)> {
    let quads = inputs.len().div_ceil(4);
    let zeros = QuadWeights(const { [[OFFSET as u8; 4]; BLOCK] });
    let mut weights = vec![zeros; matrix.rows().div_ceil(BLOCK) * quads];
    let (mut four, mut greatest) = (vec![[0; 4]; 4 * quads], 0);
    for first in (0..matrix.rows()).step_by(4) {
        for (row, padded) in (first..).zip(four.chunks_mut(quads)) {
            let padded = &mut padded.as_flattened_mut()[..inputs.len()];
            match row < matrix.rows() {
                true => padded.copy_from_slice(&matrix.row(row)[inputs.clone()]),
                false => padded.fill(0),
            }
        }
        let block = &mut weights[first / BLOCK * quads..][..quads];
        greatest = greatest.max(interleave(&four, block, first % BLOCK / 4)?);
    }
    Some((weights, (greatest as f32).sqrt()))
}

/// Writes four rows as a block's `group`th four outputs, and gives the greatest of their sums of squares.
/// It is a call of its own so that a browser soon replaces it with optimised code.
#[inline(never)]
fn interleave(four: &[[u8; 4]], block: &mut [QuadWeights], group: usize) -> Option<i32> {
    let quads = block.len();
    let row = |index: usize| &four[index * quads..][..quads];
    let (a, b, c, d) = (row(0), row(1), row(2), row(3));
    let (mut first_squares, mut second_squares, mut all_bits) = (i32x4::ZERO, i32x4::ZERO, i8x16::ZERO);
    for at in 0..quads {
        let word = i32::from_le_bytes;
        let weights: i8x16 = cast([word(a[at]), word(b[at]), word(c[at]), word(d[at])]);
        let raised = weights + const { i8x16::splat(OFFSET as i8) };
        block[at].0.as_chunks_mut::<4>().0[group] = cast(raised);
        all_bits |= raised;
        let pairs: i16x8 = cast(weights);
        let (low, high) = ((pairs << 8u32) >> 8u32, pairs >> 8u32);
        let squares: i32x4 = cast(low * low + high * high);
        first_squares += (squares << 16u32) >> 16u32;
        second_squares += squares >> 16u32;
    }
    (all_bits.to_bitmask() == 0).then(|| first_squares.max(second_squares).reduce_max())
}
