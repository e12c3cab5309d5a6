//! Stacked bidirectional LSTMs, with a residual connection around each layer but the first.

use ndarray::{Array1, Array2, ArrayView2, ArrayViewMut2, Axis};

use super::linear::Linear;
use super::weights::Weights;
use super::{sigmoid, tanh};

/// One layer in one direction. Its gates are in PyTorch's order: input, forget, candidate, output.
struct Direction {
    input: Linear,
    recurrent: Linear,
}

/// One step's change to the cells and the state. Slices of one known length let it vectorise.
fn remember(gates: &[f32], cell: &mut [f32], state: &mut [f32]) {
    let size = cell.len();
    let gate = |index: usize| &gates[index * size..][..size];
    let (enter, forget, candidate, leave, state) = (gate(0), gate(1), gate(2), gate(3), &mut state[..size]);
    for at in 0..size {
        cell[at] = sigmoid(forget[at]) * cell[at] + sigmoid(enter[at]) * tanh(candidate[at]);
    }
    for at in 0..size {
        state[at] = sigmoid(leave[at]) * tanh(cell[at]);
    }
}

impl Direction {
    fn load(weights: &mut Weights, layer: &str, suffix: &str, inputs: usize) -> Option<Self> {
        let name = |part: &str| format!("{layer}.{part}_l0{suffix}");
        let (input, recurrent) = (weights.matrix(&name("weight_ih"))?, weights.matrix(&name("weight_hh"))?);
        let (hidden, gates) = (recurrent.columns, recurrent.rows());
        if gates != 4 * hidden || input.rows() != gates {
            return None;
        }
        let bias = weights.vector(&name("bias_ih"), gates)? + weights.vector(&name("bias_hh"), gates)?;
        Some(Self {
            input: Linear::new(input, bias, inputs)?,
            recurrent: Linear::new(recurrent, Array1::zeros(gates), hidden)?,
        })
    }

    fn hidden(&self) -> usize {
        self.input.outputs() / 4
    }

    /// Adds the state after each of `steps` to that row of `output`, `[time, hidden]`.
    fn run(
        &self,
        input: ArrayView2<f32>,
        steps: impl Iterator<Item = usize>,
        mut output: ArrayViewMut2<f32>,
    ) {
        let size = self.hidden();
        let (mut all_gates, _) = self.input.forward(input).into_raw_vec_and_offset();
        let (mut state, mut cell, mut scratch) = (vec![0.0; size], vec![0.0; size], Vec::new());
        for step in steps {
            let gates = &mut all_gates[step * 4 * size..][..4 * size];
            self.recurrent.add_product(&state, &mut scratch, gates);
            remember(gates, &mut cell, &mut state);
            output.row_mut(step).zip_mut_with(&ndarray::aview1(&state), |output, state| *output += state);
        }
    }
}

pub(crate) struct Encoder {
    layers: Vec<[Direction; 2]>,
    dim: usize,
}

impl Encoder {
    pub fn load(weights: &mut Weights, name: &str, inputs: usize) -> Option<Self> {
        let (mut layers, mut dim) = (Vec::new(), inputs);
        loop {
            let layer = format!("{name}.layers.{}", layers.len());
            if !layers.is_empty() && !weights.has(&format!("{layer}.weight_ih_l0")) {
                return Some(Self { layers, dim });
            }
            let both = [
                Direction::load(weights, &layer, "", dim)?,
                Direction::load(weights, &layer, "_reverse", dim)?,
            ];
            if layers.is_empty() {
                dim = 2 * both[0].hidden();
            }
            layers
                .push(Some(both).filter(|both| both.iter().all(|direction| 2 * direction.hidden() == dim))?);
        }
    }

    pub fn dim(&self) -> usize {
        self.dim
    }

    /// `[time, inputs]` to `[time, dim]`.
    pub fn forward(&self, input: ArrayView2<f32>) -> Array2<f32> {
        let time = input.nrows();
        let mut output = Array2::zeros((time, self.dim));
        for (depth, [forwards, backwards]) in self.layers.iter().enumerate() {
            let input = if depth == 0 { input.to_owned() } else { output.clone() };
            let (left, right) = output.view_mut().split_at(Axis(1), self.dim / 2);
            forwards.run(input.view(), 0..time, left);
            backwards.run(input.view(), (0..time).rev(), right);
        }
        output
    }
}
