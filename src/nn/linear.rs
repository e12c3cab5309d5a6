//! A dense layer in integer arithmetic.

use std::ops::Range;

use ndarray::Array2;

use super::kernel::{self, BLOCK, Outputs, Panel, Rounded};
use super::weights::{Matrix, Weights};
use super::{arrange, flat, rounding};

const MOST_INPUTS: usize = 4096;
/// How many rows are multiplied at a time: enough to repay fetching the weights, and few enough to stay in cache.
pub(super) const BATCH: usize = 32;
/// Inputs must be free to have at least this typical size once rounded, or rounding would blur them.
const LEAST_TYPICAL_INPUT: f32 = 12.0;

/// The weights for some of the inputs. A layer is cut into parts when one sum of 16 bits would be too tight.
struct Part {
    inputs: Range<usize>,
    panel: Panel,
    longest_inputs: f32,
}

pub(crate) struct Linear {
    parts: Vec<Part>,
    outputs: usize,
    bias: Vec<Outputs>,
}

/// Room for a batch of rounded rows.
#[derive(Default)]
pub(super) struct Scratch([Rounded; BATCH]);

/// Fills whole blocks, with zeros at the end.
fn in_blocks(values: &[f32]) -> Vec<Outputs> {
    let mut blocks = vec![[0.0; BLOCK]; values.len().div_ceil(BLOCK)];
    blocks.as_flattened_mut()[..values.len()].copy_from_slice(values);
    blocks
}

impl Part {
    fn new(matrix: &Matrix, inputs: Range<usize>) -> Option<Self> {
        let (weights, longest_weights) = arrange::arrange(matrix, inputs.clone())?;
        Some(Self {
            panel: Panel { weights, quads: inputs.len().div_ceil(4), scales: in_blocks(&matrix.scales) },
            longest_inputs: rounding::longest_inputs(longest_weights, inputs.len()),
            inputs,
        })
    }
}

impl Linear {
    /// The layer that PyTorch saved as `name`, which must take `inputs` numbers.
    pub fn load(weights: &mut Weights, name: &str, inputs: usize) -> Option<Self> {
        let matrix = weights.matrix(&format!("{name}.weight"))?;
        let bias = weights.vector(&format!("{name}.bias"), matrix.rows())?;
        Self::new(&matrix, &bias, inputs)
    }

    pub(super) fn new(matrix: &Matrix, bias: &[f32], inputs: usize) -> Option<Self> {
        if matrix.columns != inputs || inputs > MOST_INPUTS || matrix.rows() == 0 {
            return None;
        }
        let whole = Part::new(matrix, 0..inputs)?;
        // Weights and inputs each grow in length as the root of their number.
        let tightness = LEAST_TYPICAL_INPUT * (inputs as f32 / 2.0).sqrt() / whole.longest_inputs.max(1.0);
        let width = inputs.div_ceil(tightness as usize + 1).next_multiple_of(16);
        let part = |start: usize| Part::new(matrix, start..inputs.min(start + width));
        let parts = match width < inputs {
            true => (0..inputs).step_by(width).map(part).collect::<Option<_>>()?,
            false => vec![whole],
        };
        Some(Self { parts, outputs: matrix.rows(), bias: in_blocks(bias) })
    }

    pub fn outputs(&self) -> usize {
        self.outputs
    }

    /// `[rows, inputs]` to `[rows, outputs]`. Any further columns are ignored.
    pub fn forward(&self, input: &Array2<f32>) -> Array2<f32> {
        let (rows, columns) = input.dim();
        let mut output = Vec::with_capacity(rows * self.outputs);
        let (mut scratch, mut blocks) = (Scratch::default(), Vec::new());
        for batch in flat(input).chunks(BATCH * columns) {
            self.apply(batch, columns, &mut blocks, &mut scratch);
            for row in blocks.chunks(self.bias.len()) {
                output.extend_from_slice(&row.as_flattened()[..self.outputs]);
            }
        }
        Array2::from_shape_vec((rows, self.outputs), output).unwrap_or_default()
    }

    /// Replaces `output` with the outputs of at most [`BATCH`] rows of `columns`, each in whole blocks.
    pub(super) fn apply(
        &self,
        input: &[f32],
        columns: usize,
        output: &mut Vec<Outputs>,
        scratch: &mut Scratch,
    ) {
        output.clear();
        input.chunks(columns).for_each(|_| output.extend_from_slice(&self.bias));
        self.add_products(input, columns, output, scratch);
    }

    /// As [`Self::apply`], but adds to `output`, and without the bias.
    pub(super) fn add_products(
        &self,
        input: &[f32],
        columns: usize,
        output: &mut [Outputs],
        scratch: &mut Scratch,
    ) {
        let rounded = &mut scratch.0[..input.len() / columns];
        for part in &self.parts {
            for (row, rounded) in rounded.iter_mut().enumerate() {
                rounding::round(&input[row * columns..][part.inputs.clone()], part.longest_inputs, rounded);
            }
            kernel::multiply(&part.panel, rounded, output);
            #[cfg(feature = "bench")]
            super::meter::count(rounded.len() * part.inputs.len() * self.outputs);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layer(columns: usize, weight: impl Fn(usize) -> i8) -> Option<Linear> {
        let values = (0..columns).map(|at| weight(at) as u8).collect();
        Linear::new(&Matrix { columns, scales: vec![0.5], values }, &[3.0], columns)
    }

    /// Inputs that point the same way as the weights come nearest to overflowing a sum.
    #[test]
    fn no_sum_overflows() {
        let shapes: [fn(usize) -> i8; 5] =
            [|_| 63, |_| -64, |_| 1, |at| (at * 37 % 127) as i8 - 63, |at| if at % 4 < 2 { 40 } else { 0 }];
        for columns in [1, 5, 16, 160, 321, MOST_INPUTS] {
            for (shape, sign) in shapes.into_iter().flat_map(|shape| [(shape, 0.01), (shape, -70.0)]) {
                let input = Array2::from_shape_fn((3, columns), |(_, at)| sign * f32::from(shape(at)));
                let squares: f32 = (0..columns).map(|at| f32::from(shape(at)).powi(2)).sum();
                for found in layer(columns, shape).unwrap().forward(&input) {
                    let share = (found - 3.0) / (0.5 * sign * squares);
                    assert!((share - 1.0).abs() < 0.04, "{columns} inputs: {share}");
                }
            }
        }
    }

    #[test]
    fn a_weight_of_more_than_seven_bits_is_refused() {
        for weight in i8::MIN..=i8::MAX {
            assert_eq!(
                layer(6, |at| if at == 5 { weight } else { 0 }).is_some(),
                (-64..64).contains(&weight)
            );
        }
    }
}
