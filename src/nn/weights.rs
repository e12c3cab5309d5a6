//! A network's weights as a pack stores them, under PyTorch's names.

use ndarray::Array1;
use serde::{Deserialize, Serialize};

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
        let (scale, values) = (self.scales[row], &self.row(row)[..sum.len()]);
        for at in 0..sum.len() {
            sum[at] += f32::from(values[at] as i8) * scale;
        }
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

impl Weights {
    pub fn matrix(&mut self, name: &str) -> Option<Matrix> {
        let whole = |matrix: &Matrix| {
            matrix.columns > 0 && matrix.rows().checked_mul(matrix.columns) == Some(matrix.values.len())
        };
        take(&mut self.matrices, name).filter(whole)
    }

    pub(crate) fn vector(&mut self, name: &str, length: usize) -> Option<Array1<f32>> {
        take(&mut self.vectors, name).filter(|vector| vector.len() == length).map(Array1::from)
    }

    pub(crate) fn has(&self, matrix: &str) -> bool {
        self.matrices.iter().any(|(name, _)| name == matrix)
    }
}
