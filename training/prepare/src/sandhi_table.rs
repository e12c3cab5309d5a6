//! Rounds the lattice scorer's weights to the sixteen levels of its pack.

use anvaya::internals::sandhi_table::{PackedTable, WEIGHT_STEP};

/// In steps, the commonest first. The last code is spare.
const LEVELS: [i8; 16] = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7, 0];

pub fn pack(weights: &[f32]) -> PackedTable {
    let greatest = LEVELS.into_iter().fold(0, i8::max);
    let mut table = PackedTable { levels: LEVELS, codes: vec![0; weights.len() / 2], outliers: Vec::new() };
    let mut last_outlier = 0;
    for (slot, weight) in weights.iter().enumerate() {
        let steps = (weight / WEIGHT_STEP).round() as i8;
        if (-greatest..=greatest).contains(&steps) {
            let nearest = (0..LEVELS.len()).min_by_key(|&code| LEVELS[code].abs_diff(steps)).unwrap_or(0);
            table.codes[slot / 2] |= (nearest as u8) << (4 * (slot % 2));
        } else {
            table.outliers.push(((slot - last_outlier) as u32, steps));
            last_outlier = slot;
        }
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_weights_get_codes_and_large_ones_are_listed() {
        let table = pack(&[0.0, -0.2, 3.0, 0.26, 0.01, -5.0]);
        let codes = table.codes.iter().flat_map(|byte| [byte % 16, byte / 16]);
        assert_eq!(Vec::from_iter(codes.map(|code| table.levels[usize::from(code)])), [0, -3, 0, 4, 0, 0]);
        assert_eq!(table.outliers, [(2, 48), (3, -80)]);
    }
}
