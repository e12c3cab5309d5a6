//! Quantises PyTorch's weights for a pack.

use anvaya::internals::weights::{Matrix, Weights};
use anyhow::Result;
use safetensors::SafeTensors;
use safetensors::tensor::TensorView;

/// Each network, and the largest integer among its weights. Fewer levels compress better.
pub const NETWORKS: [(&str, f32); 4] =
    [("lemmas", 15.0), ("morph", 47.0), ("sentence", 47.0), ("syntax", 47.0)];

pub fn floats(tensor: &TensorView) -> Vec<f32> {
    tensor.data().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

fn matrix(values: &[f32], columns: usize, levels: f32) -> Matrix {
    let scale =
        |row: &[f32]| row.iter().fold(f32::MIN_POSITIVE, |most, value| value.abs().max(most)) / levels;
    let scales: Vec<f32> = values.chunks(columns).map(scale).collect();
    let rows = values.chunks(columns).zip(&scales);
    let values = rows
        .flat_map(|(row, scale)| row.iter().map(move |value| (value / scale).round() as i8 as u8))
        .collect();
    Matrix { columns, scales, values }
}

/// The tensors whose names start with `prefix`. Matrices become bytes; vectors, which are few, stay floats.
pub fn quantise(file: &[u8], prefix: &str, levels: f32) -> Result<Weights> {
    let mut tensors = SafeTensors::deserialize(file)?.tensors();
    tensors.sort_by(|a, b| a.0.cmp(&b.0));
    let mut weights = Weights::default();
    for (name, tensor) in tensors {
        match (name.strip_prefix(prefix), tensor.shape()) {
            (Some(name), &[_, columns]) => {
                weights.matrices.push((name.into(), matrix(&floats(&tensor), columns, levels)))
            }
            (Some(name), _) => weights.vectors.push((name.into(), floats(&tensor))),
            (None, _) => {}
        }
    }
    Ok(weights)
}
