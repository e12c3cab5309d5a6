//! A dense layer in integer arithmetic.

use ndarray::{Array1, Array2, ArrayView2};

use super::kernel::{self, BLOCK, Pair, PairWeights};
use super::weights::{Matrix, Weights};

/// With weights of at most 128, sums of this many inputs of [`LARGEST_INPUT`] fit 32 bits.
const MOST_INPUTS: usize = 4096;
const LARGEST_INPUT: f32 = 4095.0;

pub(crate) struct Linear {
    blocks: Vec<PairWeights>,
    pairs: usize,
    scales: Vec<f32>,
    bias: Vec<f32>,
}

/// Rounds a row to integers, and gives their scale. Each row has its own, so that a word's result
/// does not depend on what it is batched with.
fn quantise(row: &[f32], integers: &mut [Pair]) -> f32 {
    // Adding this leaves the nearest integer in a float's low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let largest = f32::from_bits(row.iter().map(|value| value.abs().to_bits()).max().unwrap_or(0)).max(1e-20);
    let factor = LARGEST_INPUT / largest;
    let integers = &mut integers.as_flattened_mut()[..row.len()];
    for at in 0..row.len() {
        integers[at] = (row[at] * factor + ROUNDER).to_bits() as i16;
    }
    largest / LARGEST_INPUT
}

impl Linear {
    /// The layer that PyTorch saved as `name`, which must take `inputs` numbers.
    pub fn load(weights: &mut Weights, name: &str, inputs: usize) -> Option<Self> {
        let matrix = weights.matrix(&format!("{name}.weight"))?;
        let bias = weights.vector(&format!("{name}.bias"), matrix.rows())?;
        Self::new(matrix, bias, inputs)
    }

    pub(super) fn new(matrix: Matrix, bias: Array1<f32>, inputs: usize) -> Option<Self> {
        if matrix.columns != inputs || inputs > MOST_INPUTS || matrix.rows() == 0 {
            return None;
        }
        let pairs = inputs.div_ceil(2);
        let mut blocks = vec![PairWeights([[0; 2]; BLOCK]); matrix.rows().div_ceil(BLOCK) * pairs];
        for output in 0..matrix.rows() {
            for (input, &weight) in matrix.row(output).iter().enumerate() {
                blocks[output / BLOCK * pairs + input / 2].0[output % BLOCK][input % 2] =
                    (weight as i8).into();
            }
        }
        Some(Self { blocks, pairs, scales: matrix.scales, bias: bias.to_vec() })
    }

    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    /// `[rows, inputs]` to `[rows, outputs]`.
    pub fn forward(&self, input: ArrayView2<f32>) -> Array2<f32> {
        let (rows, inputs) = input.dim();
        let mut output = self.bias.repeat(rows);
        let input = input.as_standard_layout();
        let input = input.as_slice().unwrap_or_default();
        let paired = rows - rows % 2;
        let (twos, odd) = output.split_at_mut(paired * self.outputs());

        let mut row = vec![[0; 2]; self.pairs];
        let (mut integers, mut scales) =
            (vec![[[0; 2]; 2]; paired / 2 * self.pairs], vec![[0.0; 2]; paired / 2]);
        for index in 0..paired {
            scales[index / 2][index % 2] = quantise(&input[index * inputs..][..inputs], &mut row);
            for (at, &pair) in row.iter().enumerate() {
                integers[index / 2 * self.pairs + at][index % 2] = pair;
            }
        }
        self.add_products(&integers, &scales, twos);
        if paired < rows {
            self.add_product(&input[paired * inputs..], &mut row, odd);
        }
        Array2::from_shape_vec((rows, self.outputs()), output).unwrap_or_default()
    }

    /// Adds the product of one row, without the bias, to `output`. `integers` is scratch.
    pub(super) fn add_product(&self, input: &[f32], integers: &mut Vec<Pair>, output: &mut [f32]) {
        integers.resize(self.pairs, [0; 2]);
        let scale = quantise(input, integers);
        self.add_products(integers.as_chunks::<1>().0, &[[scale]], output);
    }

    fn add_products<const ROWS: usize>(
        &self,
        integers: &[[Pair; ROWS]],
        row_scales: &[[f32; ROWS]],
        output: &mut [f32],
    ) {
        let outputs = self.outputs();
        // Block by block, so that a block's weights stay in the nearest cache for all the rows.
        for (index, scales) in self.scales.chunks(BLOCK).enumerate() {
            let block = &self.blocks[index * self.pairs..][..self.pairs];
            for (group, row_scales) in row_scales.iter().enumerate() {
                let sums = kernel::product(block, &integers[group * self.pairs..][..self.pairs]);
                for row in 0..ROWS {
                    let output =
                        &mut output[(group * ROWS + row) * outputs + index * BLOCK..][..scales.len()];
                    for at in 0..scales.len().min(BLOCK) {
                        output[at] += sums[row][at] as f32 * scales[at] * row_scales[row];
                    }
                }
            }
        }
    }
}
