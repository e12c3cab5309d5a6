//! A network's weights as a pack stores them, under PyTorch's names.

use serde::{Deserialize, Serialize};

use super::lanes;

/// The most that a dense layer's weight may be, either way. A table's may fill its byte.
#[cfg(feature = "training")]
pub const LARGEST_WEIGHT: i8 = 63;
/// No trained scale or bias is near this. Refusing them keeps infinities out of the scores.
const ABSURD: f32 = 1e4;

/// Signed bytes, with a scale for each row.
#[derive(Clone, Serialize, Deserialize)]
pub struct Matrix {
    pub columns: usize,
    pub scales: Vec<f32>,
    #[serde(with = "serde_bytes")]
    pub values: Vec<u8>,
}

impl Matrix {
    pub(crate) fn rows(&self) -> usize {
        self.scales.len()
    }

    pub(super) fn row(&self, row: usize) -> &[u8] {
        &self.values[row * self.columns..][..self.columns]
    }

    /// Adds a row, as real numbers, to `sum`.
    pub(crate) fn add_row(&self, row: usize, sum: &mut [f32]) {
        lanes::add_scaled_bytes(sum, self.scales[row], self.row(row));
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Weights {
    pub matrices: Vec<(String, Matrix)>,
    pub vectors: Vec<(String, Vec<f32>)>,
}

fn take<T>(named: &mut Vec<(String, T)>, name: &str) -> Option<T> {
    let index = named.iter().position(|(known, _)| known == name)?;
    Some(named.swap_remove(index).1)
}

fn are_sane(values: &[f32]) -> bool {
    values.iter().all(|value| value.abs() < ABSURD)
}

impl Weights {
    pub fn matrix(&mut self, name: &str) -> Option<Matrix> {
        let whole = |matrix: &Matrix| {
            matrix.columns > 0 && matrix.rows().checked_mul(matrix.columns) == Some(matrix.values.len())
        };
        take(&mut self.matrices, name).filter(|matrix| whole(matrix) && are_sane(&matrix.scales))
    }

    pub(crate) fn vector(&mut self, name: &str, length: usize) -> Option<Vec<f32>> {
        take(&mut self.vectors, name).filter(|vector| vector.len() == length && are_sane(vector))
    }

    pub(crate) fn has(&self, matrix: &str) -> bool {
        self.matrices.iter().any(|(name, _)| name == matrix)
    }
}
