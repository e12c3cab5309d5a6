//! The one product that every dense layer runs on: bytes by bytes. All `unsafe` is in this folder.
//!
//! A block holds the weights of [`BLOCK`] outputs. For each four inputs it has each output's four
//! weights side by side, so that one instruction serves several outputs and no sum crosses lanes.
//!
//! An output has two running sums of 16 bits: one for the first two of every four inputs, and one for
//! the other two. They may wrap on the way, but inputs are rounded so that they end in range (see
//! [`super::rounding`]). So they are exact, and every machine gives the same result.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(any(test, not(target_feature = "relaxed-simd")))]
mod portable;
#[cfg(target_feature = "relaxed-simd")]
mod relaxed;

use bytemuck::Pod;

pub(super) const BLOCK: usize = 32;
/// The fast instructions take one side without a sign, in seven bits. So this is added to each weight.
pub(super) const OFFSET: i32 = 64;

/// Four neighbouring inputs.
pub(super) type Quad = [i8; 4];
pub(super) type Outputs = [f32; BLOCK];

/// The weights of a block's outputs for one [`Quad`], each with [`OFFSET`] added.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct QuadWeights(pub [[u8; 4]; BLOCK]);

/// A matrix in the kernel's order.
pub(super) struct Panel {
    /// `[blocks, quads]`.
    pub weights: Vec<QuadWeights>,
    pub quads: usize,
    pub scales: Vec<Outputs>,
}

/// A row of inputs, rounded to bytes.
#[derive(Default)]
pub(super) struct Rounded {
    /// At least as many as the panel's.
    pub quads: Vec<Quad>,
    /// Where the two sums start, so as to cancel [`OFFSET`].
    pub start: [i32; 2],
    pub scale: f32,
}

/// One processor's instructions for the product.
trait Machine {
    /// How many outputs each of these vectors serves.
    const WIDTH: usize;
    type Integers: Pod;
    type Floats: Pod;
    type Input: Copy;

    fn start(start: [i32; 2]) -> Self::Integers;
    fn spread(quad: Quad) -> Self::Input;
    fn add_products(sums: Self::Integers, weights: Self::Integers, input: Self::Input) -> Self::Integers;
    /// `before + sums × scales × row_scale`, in that order and unfused.
    fn finish(
        sums: Self::Integers,
        scales: Self::Floats,
        row_scale: f32,
        before: Self::Floats,
    ) -> Self::Floats;
}

/// The `index`th vector of a block's items.
#[inline(always)]
fn read<Item: Pod, Vector: Pod>(items: &[Item; BLOCK], index: usize) -> Vector {
    assert!(index < size_of_val(items) / size_of::<Vector>());
    // SAFETY: it lies within the items, and any bytes make a `Pod`.
    unsafe { items.as_ptr().cast::<Vector>().add(index).read_unaligned() }
}

#[inline(always)]
fn write<Vector: Pod>(outputs: &mut Outputs, index: usize, vector: Vector) {
    assert!(index < size_of_val(outputs) / size_of::<Vector>());
    // SAFETY: as in `read`.
    unsafe { outputs.as_mut_ptr().cast::<Vector>().add(index).write_unaligned(vector) }
}

/// Two sums' starts as the halves of one lane.
#[inline(always)]
fn halves([first, second]: [i32; 2]) -> i32 {
    first & 0xffff | second << 16
}

/// A loop from 0 to `$end`, at most 8, that is unrolled even in a build for size: only so do the sums
/// stay in registers.
macro_rules! unrolled {
    ($index:ident < $end:expr => $body:expr) => {
        unrolled!($index < $end => $body; 0 1 2 3 4 5 6 7)
    };
    ($index:ident < $end:expr => $body:expr; $($value:literal)*) => {
        $(let $index: usize = $value; if $index < $end { $body })*
    };
}

/// Multiplies `ROWS` rows by one block. `outputs` starts at the first row's, and a row has `stride` of them.
#[inline(always)]
fn multiply_block<M: Machine, const ROWS: usize>(
    block: &[QuadWeights],
    scales: &Outputs,
    rows: &[Rounded; ROWS],
    outputs: &mut [Outputs],
    stride: usize,
) {
    // More than eight vectors of sums would not stay in an x86's registers.
    let vectors = const { if BLOCK / M::WIDTH * ROWS > 8 { 8 / ROWS } else { BLOCK / M::WIDTH } };
    let (first, last) = (&rows[0].quads[..block.len()], &rows[ROWS - 1].quads[..block.len()]);
    let row_scales = [rows[0].scale, rows[ROWS - 1].scale];
    unrolled!(pass < BLOCK / M::WIDTH / vectors => {
        let mut sums: [M::Integers; 8] = bytemuck::Zeroable::zeroed();
        unrolled!(sum < ROWS * vectors => sums[sum] = M::start(rows[sum % ROWS].start));
        for at in 0..block.len() {
            let inputs = [M::spread(first[at]), M::spread(last[at])];
            unrolled!(sum < ROWS * vectors => {
                let weights = read(&block[at].0, pass * vectors + sum / ROWS);
                sums[sum] = M::add_products(sums[sum], weights, inputs[sum % ROWS]);
            });
        }
        unrolled!(sum < ROWS * vectors => {
            let (outputs, vector) = (&mut outputs[sum % ROWS * stride], pass * vectors + sum / ROWS);
            let total = M::finish(sums[sum], read(scales, vector), row_scales[sum % ROWS], read(outputs, vector));
            write(outputs, vector, total);
        });
    });
}

#[inline(always)]
fn multiply_on<M: Machine>(panel: &Panel, rows: &[Rounded], outputs: &mut [Outputs]) {
    let blocks = panel.scales.len();
    // Two rows share each load of the weights.
    let (pairs, odd) = rows.as_chunks::<2>();
    // Block by block, so that a block's weights stay in the nearest cache for all the rows.
    for (index, scales) in panel.scales.iter().enumerate() {
        let block = &panel.weights[index * panel.quads..][..panel.quads];
        for (pair, rows) in pairs.iter().enumerate() {
            multiply_block::<M, 2>(block, scales, rows, &mut outputs[2 * pair * blocks + index..], blocks);
        }
        if let Some(row) = odd.first_chunk() {
            multiply_block::<M, 1>(block, scales, row, &mut outputs[2 * pairs.len() * blocks + index..], 0);
        }
    }
}

/// Adds each row's product with the panel to `outputs`, `[rows, blocks]`.
#[inline(never)]
pub(super) fn multiply(panel: &Panel, rows: &[Rounded], outputs: &mut [Outputs]) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { avx2::multiply(panel, rows, outputs) };
    }
    #[cfg(target_feature = "relaxed-simd")]
    relaxed::multiply(panel, rows, outputs);
    #[cfg(not(target_feature = "relaxed-simd"))]
    multiply_on::<portable::Portable>(panel, rows, outputs);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::{bucket, mix};

    #[test]
    fn every_machine_gives_the_exact_product() {
        let mut state = 1;
        let mut below = |end: usize| {
            state = mix(state, 1);
            bucket(state, end) as i32
        };
        for (quads, most_weight, most_input) in [(1, 63, 127), (7, 18, 127), (80, 10, 20)] {
            let mut weight = || (OFFSET + below(2 * most_weight + 1) - most_weight as i32) as u8;
            let weights = (0..2 * quads).map(|_| QuadWeights([0; BLOCK].map(|_| [0; 4].map(|_| weight()))));
            let panel = Panel { weights: weights.collect(), quads, scales: vec![[0.5; BLOCK], [2.0; BLOCK]] };
            let rows = [0.25, 1.0, 4.0].map(|scale| {
                let mut input = || (below(2 * most_input + 1) - most_input as i32) as i8;
                let quads: Vec<Quad> = (0..quads).map(|_| [0; 4].map(|_| input())).collect();
                let sum =
                    |at: usize| quads.iter().map(|q| i32::from(q[at]) + i32::from(q[at + 1])).sum::<i32>();
                Rounded { start: [0, 2].map(|at| -OFFSET * sum(at)), quads, scale }
            });
            let expected: Vec<f32> = (0..3 * 2 * BLOCK)
                .map(|at| {
                    let (row, block, output) = (&rows[at / BLOCK / 2], at / BLOCK % 2, at % BLOCK);
                    let weights = panel.weights[block * quads..].iter().flat_map(|quad| quad.0[output]);
                    let products = weights.zip(row.quads.as_flattened());
                    let sum: i32 = products.map(|(w, &x)| (i32::from(w) - OFFSET) * i32::from(x)).sum();
                    1.0 + sum as f32 * panel.scales[block][output] * row.scale
                })
                .collect();
            for machine in [multiply, multiply_on::<portable::Portable>] {
                let mut outputs = [[1.0; BLOCK]; 3 * 2];
                machine(&panel, &rows, &mut outputs);
                assert_eq!(outputs.as_flattened(), expected);
            }
        }
    }
}
