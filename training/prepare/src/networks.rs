//! Quantises PyTorch's weights for a pack, and gives them back.

use std::path::Path;

use anvaya::internals::weights::{Matrix, Weights};
use anyhow::Result;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use crate::rounding::{self, Dense};

pub struct Network {
    pub pack: &'static str,
    /// The step that trains it.
    pub step: &'static str,
    /// Its name in a run that starts from packs.
    pub restored: &'static str,
    pub dense: Dense,
}

pub const NETWORKS: [Network; 5] = [
    Network { pack: "lemmas", step: "lemmas", restored: "lemmas", dense: Dense::Coarse },
    Network { pack: "morph", step: "morph", restored: "base-morph", dense: Dense::Coarse },
    Network { pack: "sentence", step: "sentence", restored: "base-sentence", dense: Dense::Coarse },
    Network { pack: "syntax", step: "syntax", restored: "earlier-syntax", dense: Dense::Fine },
    Network { pack: "syntax-biaffine", step: "base-parser", restored: "base-parser", dense: Dense::Fine },
];

pub fn floats(tensor: &TensorView) -> Vec<f32> {
    tensor.data().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

/// The tensors whose names start with `prefix`. Matrices become bytes; vectors, which are few, stay floats.
pub fn quantise(file: &[u8], prefix: &str, dense: Dense) -> Result<Weights> {
    let mut tensors = SafeTensors::deserialize(file)?.tensors();
    tensors.sort_by(|a, b| a.0.cmp(&b.0));
    let mut weights = Weights::default();
    for (name, tensor) in tensors {
        match (name.strip_prefix(prefix), tensor.shape()) {
            (Some(name), &[_, columns]) => {
                weights.matrices.push((name.into(), rounding::by_use(name, &floats(&tensor), columns, dense)))
            }
            (Some(name), _) => weights.vectors.push((name.into(), floats(&tensor))),
            (None, _) => {}
        }
    }
    Ok(weights)
}

/// Writes a pack's weights as PyTorch saved them, but for their rounding.
pub fn restore(weights: &Weights, path: &Path) -> Result<()> {
    let real = |(name, matrix): &(String, Matrix)| {
        let rows = matrix.values.chunks(matrix.columns).zip(&matrix.scales);
        let values =
            rows.flat_map(|(row, scale)| row.iter().map(move |&value| f32::from(value as i8) * scale));
        (name.clone(), vec![matrix.scales.len(), matrix.columns], values.collect())
    };
    let vectors =
        weights.vectors.iter().map(|(name, values)| (name.clone(), vec![values.len()], values.clone()));
    let tensors: Vec<(String, Vec<usize>, Vec<f32>)> =
        weights.matrices.iter().map(real).chain(vectors).collect();
    let mut views = Vec::new();
    for (name, shape, values) in &tensors {
        views
            .push((name.as_str(), TensorView::new(Dtype::F32, shape.clone(), bytemuck::cast_slice(values))?));
    }
    crate::arrays::save(path, views)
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
        quantise(FIXTURE, prefix, Dense::Fine).unwrap()
    }

    fn vectors() -> Arc<Matrix> {
        Arc::new(weights("").matrix("vectors").unwrap())
    }

    fn rows() -> Vec<Row> {
        let row =
            |ids: &[f32]| Row { ids: ids.iter().map(|&id| id as u16).collect(), table_size: TABLE_SIZE };
        tensor("input.rows").chunks(12).map(row).collect()
    }

    fn assert_near(found: impl IntoIterator<Item = f32>, name: &str, tolerance: f32) {
        let (found, expected) = (Vec::from_iter(found), tensor(name));
        assert_eq!(found.len(), expected.len());
        for (found, expected) in found.iter().zip(expected) {
            assert!((found - expected).abs() <= tolerance, "{name}: {found}, but PyTorch has {expected}");
        }
    }

    #[test]
    fn restored_weights_give_the_same_pack() {
        let path = std::env::temp_dir().join(format!("anvaya-restored-{}.safetensors", std::process::id()));
        restore(&weights("syntax."), &path).unwrap();
        let again = quantise(&std::fs::read(&path).unwrap(), "", Dense::Fine).unwrap();
        std::fs::remove_file(path).unwrap();
        let integers = |weights: Weights| {
            weights.matrices.into_iter().map(|(name, matrix)| (name, matrix.values)).collect::<Vec<_>>()
        };
        assert_eq!(again.vectors, weights("syntax.").vectors);
        assert_eq!(integers(again), integers(weights("syntax.")));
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
        assert_near(detector.probabilities(&Vec::from_iter(&rows())).concat(), "output.sentence", 0.02);
    }

    #[test]
    fn parser() {
        let parser = Parser::load(weights("syntax."), TABLE_SIZE, 5, &vectors()).unwrap();
        let (scores, encoded) = parser.arc_scores(&rows());
        assert_near(scores, "output.arcs", 0.1);
        let arcs: Vec<_> = tensor("input.heads").iter().map(|&head| head as usize).enumerate().collect();
        assert_near(parser.label_scores(&rows(), &encoded, &arcs), "output.labels", 0.1);
    }
}
