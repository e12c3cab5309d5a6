//! Stacked bidirectional LSTMs, with a residual connection around each layer but the first.

use std::hint::black_box;

use ndarray::Array2;

use super::kernel::{BLOCK, Outputs};
use super::lanes::splat;
use super::linear::{BATCH, Linear, Scratch};
use super::tanh::{STRETCH, Tanh};
use super::weights::Weights;
use super::{flat, lanes, row_mut};

/// One layer in one direction. Its gates are in PyTorch's order: input, forget, candidate, output.
struct Direction {
    input: Linear,
    recurrent: Linear,
    is_backwards: bool,
}

/// A sigmoid is `(1 + tanh(x / 2)) / 2`. So with its factor folded into the weights, each gate is one `tanh`.
fn stretch(gates: &mut [f32]) {
    let hidden = gates.len() / 4;
    for (at, value) in gates.iter_mut().enumerate() {
        *value *= if at / hidden == 2 { STRETCH } else { 0.5 * STRETCH };
    }
}

/// One step's change to the cells and the state.
#[inline(never)]
fn remember(gates: &mut [f32], cell: &mut [f32], state: &mut [f32]) {
    let (size, tanh) = (cell.len(), Tanh::new());
    let [half, stretch] = black_box([0.5, STRETCH]);
    let (half, stretch) = (splat(half), splat(stretch));
    lanes::map(
        &mut gates[..4 * size],
        #[inline(always)]
        |gate| tanh.of_stretched(gate),
    );
    let (enter, others) = gates.split_at_mut(size);
    let (forget, candidate, leave) = (&*others, &others[size..], &others[2 * size..]);
    lanes::update(enter, candidate, candidate, |enter, candidate, _| candidate + enter * candidate);
    lanes::update(cell, forget, enter, |cell, forget, entering| half * (cell + forget * cell + entering));
    lanes::update(
        state,
        leave,
        cell,
        #[inline(always)]
        |_, leave, cell| (half + half * leave) * tanh.of_stretched(stretch * cell),
    );
}

/// What a pass along the text works in.
#[derive(Default)]
struct Room {
    gates: Vec<Outputs>,
    rounded: Scratch,
}

impl Direction {
    fn load(weights: &mut Weights, layer: &str, is_backwards: bool, inputs: usize) -> Option<Self> {
        let name = |part: &str| format!("{layer}.{part}_l0{}", if is_backwards { "_reverse" } else { "" });
        let (mut input, mut recurrent) =
            (weights.matrix(&name("weight_ih"))?, weights.matrix(&name("weight_hh"))?);
        let (hidden, gates) = (recurrent.columns, recurrent.rows());
        if gates != 4 * hidden || input.rows() != gates {
            return None;
        }
        let mut bias = weights.vector(&name("bias_ih"), gates)?;
        lanes::add_scaled(&mut bias, 1.0, &weights.vector(&name("bias_hh"), gates)?);
        for values in [&mut bias, &mut input.scales, &mut recurrent.scales] {
            stretch(values);
        }
        Some(Self {
            input: Linear::new(&input, &bias, inputs)?,
            recurrent: Linear::new(&recurrent, &[], hidden)?,
            is_backwards,
        })
    }

    fn hidden(&self) -> usize {
        self.input.outputs() / 4
    }

    /// Adds the state after each step to this direction's half of that row of `output`.
    fn run(&self, input: &Array2<f32>, output: &mut Array2<f32>, Room { gates, rounded }: &mut Room) {
        let ((time, columns), size) = (input.dim(), self.hidden());
        let in_order = |index: usize, count: usize| if self.is_backwards { count - 1 - index } else { index };
        let (mut state, mut cell) = (vec![0.0; size], vec![0.0; size]);
        let (batches, blocks) = (time.div_ceil(BATCH), (4 * size).div_ceil(BLOCK));
        for batch in 0..batches {
            let start = in_order(batch, batches) * BATCH;
            let steps = BATCH.min(time - start);
            self.input.apply(&flat(input)[start * columns..][..steps * columns], columns, gates, rounded);
            for index in 0..steps {
                let step = in_order(index, steps);
                let gates = &mut gates[step * blocks..][..blocks];
                // The first state is all zeros.
                if batch + index > 0 {
                    self.recurrent.add_products(&state, size, gates, rounded);
                }
                remember(gates.as_flattened_mut(), &mut cell, &mut state);
                let sum = &mut row_mut(output, start + step)[usize::from(self.is_backwards) * size..][..size];
                lanes::update(sum, &state, &state, |sum, state, _| sum + state);
            }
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
            let both =
                [Direction::load(weights, &layer, false, dim)?, Direction::load(weights, &layer, true, dim)?];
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
    pub fn forward(&self, mut input: Array2<f32>) -> Array2<f32> {
        let mut room = Room::default();
        for (depth, directions) in self.layers.iter().enumerate() {
            let mut output =
                if depth == 0 { Array2::zeros((input.nrows(), self.dim)) } else { input.clone() };
            directions.iter().for_each(|direction| direction.run(&input, &mut output, &mut room));
            input = output;
        }
        input
    }
}
