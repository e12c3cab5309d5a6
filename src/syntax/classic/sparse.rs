//! Tables and a small network, whose inputs are hashed features.

use std::collections::HashMap;

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use crate::nn::weights::{Matrix, Weights};
use crate::nn::{Linear, lanes, row_mut};

/// Rising keys as a pack stores them: each as its gap from the last, which takes fewer bytes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Keys(pub Vec<u32>);

impl Keys {
    /// Gives each key its value; `None` unless there are as many of each.
    pub(super) fn with<Value>(
        self,
        values: impl ExactSizeIterator<Item = Value>,
    ) -> Option<HashMap<u32, Value>> {
        let mut key = 0u32;
        let keys = self.0.into_iter().map(|gap| {
            key = key.wrapping_add(gap);
            key
        });
        (keys.len() == values.len()).then(|| keys.zip(values).collect())
    }
}

#[derive(Serialize, Deserialize)]
pub struct Layers {
    pub features: Keys,
    /// `features`, with a row for each; `hidden.bias`; and the layer `output`.
    pub weights: Weights,
}

/// Sums the rows of the features that it knows, and gives that through a ReLU to a dense layer.
pub(super) struct Network {
    rows: HashMap<u32, usize>,
    features: Matrix,
    bias: Vec<f32>,
    output: Linear,
}

impl Network {
    pub fn load(Layers { features: keys, mut weights }: Layers, outputs: usize) -> Option<Self> {
        let features = weights.matrix("features")?;
        Some(Self {
            rows: keys.with(0..features.rows())?,
            bias: weights.vector("hidden.bias", features.columns)?,
            output: Linear::load(&mut weights, "output", features.columns)
                .filter(|layer| layer.outputs() == outputs)?,
            features,
        })
    }

    /// A list of features for each input, to `[inputs, outputs]`.
    pub fn scores(&self, inputs: &[Vec<u32>]) -> Array2<f32> {
        let mut hidden = Array2::zeros((inputs.len(), self.bias.len()));
        for (at, features) in inputs.iter().enumerate() {
            let sum = row_mut(&mut hidden, at);
            sum.copy_from_slice(&self.bias);
            for &row in features.iter().filter_map(|feature| self.rows.get(feature)) {
                self.features.add_row(row, sum);
            }
            lanes::relu(sum);
        }
        self.output.forward(&hidden)
    }
}
