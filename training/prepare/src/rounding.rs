//! Rounds a network's matrices to bytes, each row as coarsely as its use allows.
//!
//! A pack is downloaded compressed, so a weight costs about a bit less each time its step is doubled.
//! The steps were tuned on the dev sets.

use anvaya::internals::OWN_LEMMAS;
use anvaya::internals::weights::{LARGEST_WEIGHT, Matrix};

/// A matrix with fewer weights than this costs too little to be worth blurring.
const SMALL: usize = 20_000;
const FINE_LEVELS: i8 = 47;
/// In a table of features, the lemmas' own rows come first, and then this many for their endings and beginnings.
const HASHED_ROWS: usize = 512 + 256;

/// How finely a network's large dense layers are rounded.
#[derive(Clone, Copy)]
pub enum Dense {
    /// About five bits a weight.
    Coarse,
    /// Six, for a parser: it has many more near-ties than the other networks.
    Fine,
}

/// Lemmas are in order of frequency, and an error costs in proportion to how often it is met.
fn lemma_step(rank: usize, coarsest: f32) -> f32 {
    (0.00225 * (rank as f32 + 1.0).sqrt()).min(coarsest)
}

fn feature_step(row: usize) -> f32 {
    match row {
        ..=OWN_LEMMAS => lemma_step(row, 0.1),
        _ if row <= OWN_LEMMAS + HASHED_ROWS => 0.04,
        // Grammar, whose every row is in constant use.
        _ => 0.01,
    }
}

/// The next float with only two bits of fraction. Such scales compress well.
fn tidy(step: f32) -> f32 {
    const LOW_BITS: u32 = (1 << 21) - 1;
    f32::from_bits((step.to_bits() + LOW_BITS) & !LOW_BITS)
}

fn greatest(row: &[f32]) -> f32 {
    row.iter().fold(f32::MIN_POSITIVE, |most, value| value.abs().max(most))
}

fn with_steps(values: &[f32], columns: usize, step: impl Fn(usize, &[f32]) -> f32) -> Matrix {
    let scales: Vec<f32> = values.chunks(columns).enumerate().map(|(at, row)| step(at, row)).collect();
    let rows = values.chunks(columns).zip(&scales);
    let values =
        rows.flat_map(|(row, scale)| row.iter().map(move |value| (value / scale).round() as i8 as u8));
    Matrix { columns, values: values.collect(), scales }
}

/// Each row's greatest weight becomes `levels`.
pub fn to_levels(values: &[f32], columns: usize, levels: i8) -> Matrix {
    with_steps(values, columns, |_, row| greatest(row) / f32::from(levels))
}

/// Rounds the matrix that PyTorch saved as `name`.
pub fn by_use(name: &str, values: &[f32], columns: usize, dense: Dense) -> Matrix {
    let stepped = |wanted: &dyn Fn(usize) -> f32| {
        with_steps(values, columns, |at, row| tidy(wanted(at).max(greatest(row) / f32::from(LARGEST_WEIGHT))))
    };
    match dense {
        _ if values.len() < SMALL => to_levels(values, columns, FINE_LEVELS),
        _ if name == "vectors" => stepped(&|row| lemma_step(row, 0.25)),
        _ if name.ends_with("lemma_table") => stepped(&|row| lemma_step(row, 0.1)),
        _ if name.ends_with("embedder.table.weight") => stepped(&feature_step),
        Dense::Fine => to_levels(values, columns, FINE_LEVELS),
        Dense::Coarse => {
            let squares: f64 = values.iter().map(|&value| f64::from(value).powi(2)).sum();
            let typical = (squares / values.len() as f64).sqrt() as f32;
            stepped(&|_| typical / 9.0)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rare_lemmas_are_coarser_and_no_weight_is_clipped() {
        let mut values: Vec<f32> = (0..SMALL * 2).map(|at| (at as f32).sin() / 10.0).collect();
        values[5] = 9.0;
        for name in ["vectors", "embedder.lemma_table", "embedder.table.weight", "query.weight"] {
            let matrix = by_use(name, &values, 10, Dense::Coarse);
            for (at, (value, &byte)) in values.iter().zip(&matrix.values).enumerate() {
                let step = matrix.scales[at / 10];
                assert!((f32::from(byte as i8) * step - value).abs() <= 0.501 * step);
                assert!((byte as i8).abs() <= LARGEST_WEIGHT);
            }
            assert_eq!(matrix.scales[2000] > 10.0 * matrix.scales[1], name != "query.weight");
        }
    }
}
