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

/// The Rust networks against PyTorch's outputs, which `anvaya_training.parity` writes.
#[cfg(test)]
mod parity {
    use std::sync::Arc;

    use anvaya::internals::{Chooser, Detector, Parser, Row};

    use super::*;

    const FIXTURE: &[u8] = include_bytes!("../../tests/parity.safetensors");
    const TABLE_SIZE: usize = 12;

    fn tensor(name: &str) -> Vec<f32> {
        floats(&SafeTensors::deserialize(FIXTURE).unwrap().tensor(name).unwrap())
    }

    fn weights(prefix: &str) -> Weights {
        quantise(FIXTURE, prefix, 127.0).unwrap()
    }

    fn vectors() -> Arc<Matrix> {
        Arc::new(weights("").matrix("vectors").unwrap())
    }

    fn rows() -> Vec<Row> {
        let row =
            |ids: &[f32]| Row { ids: ids.iter().map(|&id| id as u16).collect(), table_size: TABLE_SIZE };
        tensor("input.rows").chunks(7).map(row).collect()
    }

    fn assert_near(found: impl IntoIterator<Item = f32>, name: &str, tolerance: f32) {
        let (found, expected) = (Vec::from_iter(found), tensor(name));
        assert_eq!(found.len(), expected.len());
        for (found, expected) in found.iter().zip(expected) {
            assert!((found - expected).abs() <= tolerance, "{name}: {found}, but PyTorch has {expected}");
        }
    }

    #[test]
    fn chooser() {
        let chooser = Chooser::load(weights("morph."), TABLE_SIZE, &vectors()).unwrap();
        let candidates: Vec<_> = rows().into_iter().zip(tensor("input.odds")).collect();
        let segments: Vec<_> = candidates.chunks(3).map(Vec::from).collect();
        assert_near(chooser.probabilities(&Vec::from_iter(&segments)).concat(), "output.morph", 0.02);
    }

    #[test]
    fn detector() {
        let detector = Detector::load(weights("sentence."), TABLE_SIZE, &vectors()).unwrap();
        assert_near(detector.probabilities(&Vec::from_iter(&rows())).concat(), "output.sentence", 0.01);
    }

    #[test]
    fn parser() {
        let parser = Parser::load(weights("syntax."), TABLE_SIZE, 5, &vectors()).unwrap();
        let encoded = parser.encode(&rows());
        assert_near(parser.arc_scores(&rows(), encoded.view()), "output.arcs", 0.05);
        let arcs: Vec<_> = tensor("input.heads").iter().map(|&head| head as usize).enumerate().collect();
        assert_near(parser.label_scores(encoded.view(), &arcs), "output.labels", 0.05);
    }
}
