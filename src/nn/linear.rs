//! A dense layer in integer arithmetic.

use ndarray::{Array1, Array2, ArrayView2};

use super::kernel::{self, BLOCK, PairWeights};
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
fn quantise(row: &[f32], integers: &mut [[i16; 2]]) -> f32 {
    // Adding this leaves the nearest integer in a float's low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let largest = f32::from_bits(row.iter().map(|value| value.abs().to_bits()).max().unwrap_or(0)).max(1e-20);
    let factor = LARGEST_INPUT / largest;
    for (integer, value) in integers.as_flattened_mut().iter_mut().zip(row) {
        *integer = (value * factor + ROUNDER).to_bits() as i16;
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
        let mut output = self.bias.repeat(input.nrows());
        let input = input.as_standard_layout();
        self.add_product(input.as_slice().unwrap_or_default(), input.nrows(), &mut Vec::new(), &mut output);
        Array2::from_shape_vec((input.nrows(), self.outputs()), output).unwrap_or_default()
    }

    /// Adds the product of `rows` rows, without the bias, to `output`. `integers` is scratch.
    pub(super) fn add_product(
        &self,
        input: &[f32],
        rows: usize,
        integers: &mut Vec<[i16; 2]>,
        output: &mut [f32],
    ) {
        if rows == 0 {
            return;
        }
        integers.resize(rows * self.pairs, [0; 2]);
        let rounded = input.chunks(input.len() / rows).zip(integers.chunks_mut(self.pairs));
        let row_scales: Vec<f32> = rounded.map(|(row, integers)| quantise(row, integers)).collect();
        // Block by block, so that a block's weights stay in the nearest cache for all the rows.
        for (index, (block, scales)) in
            self.blocks.chunks(self.pairs).zip(self.scales.chunks(BLOCK)).enumerate()
        {
            for ((row, row_scale), output) in
                integers.chunks(self.pairs).zip(&row_scales).zip(output.chunks_mut(self.outputs()))
            {
                let sums = kernel::product(block, row);
                for ((output, sum), scale) in output[index * BLOCK..].iter_mut().zip(&sums).zip(scales) {
                    *output += *sum as f32 * scale * row_scale;
                }
            }
        }
    }
}
