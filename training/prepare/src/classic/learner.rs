//! The network of `l2s` and `ebm` in floats, with AdaGrad, dropout and averaging.

use anvaya::internals::classic::sparse::Layers;
use anvaya::internals::hash::mix;
use anvaya::internals::weights::{LARGEST_WEIGHT, Weights};
use fastrand::Rng;
use foldhash::HashMap;

use crate::rounding::to_levels;

const WIDTH: usize = 96;

type Hidden = [f32; WIDTH];

/// Says which of any numbered things are left out this time, about `share` of them.
pub fn dropout(share: f32, rng: &mut Rng) -> impl Fn(u32) -> bool + use<> {
    let (salt, limit) = (rng.u64(..), (f64::from(share) * u64::MAX as f64) as u64);
    move |number| mix(mix(salt, number.into()), salt) < limit
}

/// The features that the network has a row for, in rising order.
pub struct Vocabulary {
    features: Vec<u32>,
    rows: HashMap<u32, u32>,
}

impl Vocabulary {
    pub fn new(seen: impl Iterator<Item = u32>, least_count: usize) -> Self {
        let mut seen: Vec<u32> = seen.collect();
        seen.sort_unstable();
        let runs = seen.chunk_by(|a, b| a == b).filter(|run| run.len() >= least_count);
        let features: Vec<u32> = runs.map(|run| run[0]).collect();
        Self { rows: features.iter().copied().zip(0..).collect(), features }
    }

    pub fn rows(&self, features: &[u32]) -> Vec<u32> {
        features.iter().filter_map(|feature| self.rows.get(feature).copied()).collect()
    }
}

/// Weights that share one step size.
#[derive(Clone)]
struct Row<const SIZE: usize> {
    values: [f32; SIZE],
    squares: f32,
    /// The sum of the values at each snapshot.
    total: [f32; SIZE],
}

impl<const SIZE: usize> Row<SIZE> {
    fn new(mut value: impl FnMut() -> f32) -> Self {
        Self { values: std::array::from_fn(|_| value()), squares: 0.1, total: [0.0; SIZE] }
    }

    /// Steps against `factor * gradient`, where `square` is the mean square of `gradient`.
    fn descend(&mut self, gradient: &[f32; SIZE], square: f32, factor: f32, rate: f32) {
        self.squares += square * factor * factor;
        add(&mut self.values, gradient, -rate * factor / self.squares.sqrt());
    }

    fn snapshot(&mut self, weight: f32) {
        add(&mut self.total, &self.values, weight);
    }
}

#[inline]
fn add<const SIZE: usize>(sum: &mut [f32; SIZE], values: &[f32; SIZE], factor: f32) {
    for at in 0..SIZE {
        sum[at] += factor * values[at];
    }
}

fn mean_square(values: &[f32]) -> f32 {
    values.iter().map(|value| value * value).sum::<f32>() / values.len() as f32
}

/// What dropout leaves of each row and hidden unit for one sentence: nothing, or enough to keep the mean.
pub struct Mask {
    is_dropped: Box<dyn Fn(u32) -> bool>,
    kept: f32,
    units: Hidden,
}

impl Mask {
    pub fn new(features: f32, units: f32, rng: &mut Rng) -> Self {
        Self {
            is_dropped: Box::new(dropout(features, rng)),
            kept: 1.0 / (1.0 - features),
            units: std::array::from_fn(|_| f32::from(rng.f32() >= units) / (1.0 - units)),
        }
    }

    fn rows<'a>(&'a self, rows: &'a [u32]) -> impl Iterator<Item = usize> + 'a {
        rows.iter().filter(|&&row| !(self.is_dropped)(row)).map(|&row| row as usize)
    }
}

pub struct Learner<const OUTPUTS: usize> {
    features: Vec<Row<WIDTH>>,
    hidden_bias: Row<WIDTH>,
    /// A row for each hidden unit.
    output: Vec<Row<OUTPUTS>>,
    output_bias: Row<OUTPUTS>,
    rate: f32,
}

impl<const OUTPUTS: usize> Learner<OUTPUTS> {
    pub fn new(vocabulary: &Vocabulary, rate: f32, rng: &mut Rng) -> Self {
        Self {
            features: vec![Row::new(|| 0.0); vocabulary.features.len()],
            hidden_bias: Row::new(|| 0.1),
            output: (0..WIDTH).map(|_| Row::new(|| 0.5 * (rng.f32() - 0.5))).collect(),
            output_bias: Row::new(|| 0.0),
            rate,
        }
    }

    fn hidden(&self, rows: &[u32], mask: &Mask) -> Hidden {
        let mut sum = self.hidden_bias.values;
        mask.rows(rows).for_each(|row| add(&mut sum, &self.features[row].values, mask.kept));
        std::array::from_fn(|unit| sum[unit].max(0.0) * mask.units[unit])
    }

    pub fn scores(&self, rows: &[u32], mask: &Mask) -> [f32; OUTPUTS] {
        let mut scores = self.output_bias.values;
        let active = self.output.iter().zip(self.hidden(rows, mask)).filter(|unit| unit.1 > 0.0);
        active.for_each(|(row, value)| add(&mut scores, &row.values, value));
        scores
    }

    /// Takes a step, given the loss's gradient with respect to the scores.
    pub fn learn(&mut self, rows: &[u32], mask: &Mask, gradient: &[f32; OUTPUTS]) {
        let (square, mut back) = (mean_square(gradient), [0.0; WIDTH]);
        for (unit, value) in self.hidden(rows, mask).into_iter().enumerate().filter(|unit| unit.1 > 0.0) {
            let products =
                self.output[unit].values.iter().zip(gradient).map(|(weight, slope)| weight * slope);
            back[unit] = products.sum::<f32>() * mask.units[unit];
            self.output[unit].descend(gradient, square, value, self.rate);
        }
        self.output_bias.descend(gradient, square, 1.0, self.rate);
        let square = mean_square(&back);
        self.hidden_bias.descend(&back, square, 1.0, self.rate);
        mask.rows(rows).for_each(|row| self.features[row].descend(&back, square, mask.kept, self.rate));
    }

    /// What is shipped is the mean of the weights after each epoch of the second half.
    pub fn end_epoch(&mut self, epoch: usize, epochs: usize) {
        if epoch >= epochs / 2 {
            let weight = 1.0 / epochs.div_ceil(2) as f32;
            self.features.iter_mut().chain([&mut self.hidden_bias]).for_each(|row| row.snapshot(weight));
            self.output.iter_mut().chain([&mut self.output_bias]).for_each(|row| row.snapshot(weight));
        }
    }

    pub fn layers(&self, vocabulary: &Vocabulary) -> Layers {
        let features: Vec<f32> = self.features.iter().flat_map(|row| row.total).collect();
        let output: Vec<f32> =
            (0..OUTPUTS).flat_map(|output| self.output.iter().map(move |row| row.total[output])).collect();
        let weights = Weights {
            matrices: vec![
                ("features".into(), to_levels(&features, WIDTH, 15)),
                ("output.weight".into(), to_levels(&output, WIDTH, LARGEST_WEIGHT)),
            ],
            vectors: vec![
                ("hidden.bias".into(), self.hidden_bias.total.into()),
                ("output.bias".into(), self.output_bias.total.into()),
            ],
        };
        Layers { features: super::keys(vocabulary.features.iter().copied()), weights }
    }
}
