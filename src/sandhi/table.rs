//! The scorer's trained weights: a byte each in memory, and half a byte in the pack.

use serde::{Deserialize, Serialize};

use super::scorer::{ABSENT, TABLE_SIZE};

/// The weight of one unit in the table.
pub const WEIGHT_STEP: f32 = 1.0 / 16.0;

#[derive(Serialize, Deserialize)]
pub struct PackedTable {
    /// The weight that each code stands for.
    pub levels: [i8; 16],
    /// Two slots' codes in each byte, the first in its low bits.
    #[serde(with = "serde_bytes")]
    pub codes: Vec<u8>,
    /// The weights beyond the levels, each after the distance of its slot from that of the one before.
    pub outliers: Vec<(u32, i8)>,
}

pub(super) struct Table(Box<[i8; TABLE_SIZE]>);

/// Called for a part at a time and not inlined, since a browser optimises wasm only between calls.
#[inline(never)]
fn unpack(weights: &mut [[i8; 2]], codes: &[u8], pairs: &[[i8; 2]; 256]) {
    for (weights, &byte) in weights.iter_mut().zip(codes) {
        *weights = pairs[usize::from(byte)];
    }
}

impl Table {
    pub fn new(PackedTable { levels, codes, outliers }: PackedTable) -> Option<Self> {
        if 2 * codes.len() != TABLE_SIZE {
            return None;
        }
        let pairs: [[i8; 2]; 256] = std::array::from_fn(|byte| [levels[byte % 16], levels[byte / 16]]);
        let mut weights = vec![[0; 2]; codes.len()];
        weights
            .chunks_mut(1 << 12)
            .zip(codes.chunks(1 << 12))
            .for_each(|(weights, codes)| unpack(weights, codes, &pairs));
        let mut weights: Box<[i8; TABLE_SIZE]> = weights.into_flattened().try_into().ok()?;
        let mut slot = 0u32;
        for (distance, weight) in outliers {
            slot = slot.checked_add(distance)?;
            *weights.get_mut(slot as usize)? = weight;
        }
        (weights[ABSENT as usize] == 0).then_some(Self(weights))
    }

    #[inline(always)]
    pub fn sum(&self, slots: &[u32]) -> f32 {
        let mut sum = 0;
        for &slot in slots {
            sum += i32::from(self.0[slot as usize % TABLE_SIZE]);
        }
        sum as f32 * WEIGHT_STEP
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(bytes: usize, outliers: &[(u32, i8)]) -> Option<Table> {
        let levels = std::array::from_fn(|code| 2 * code as i8);
        Table::new(PackedTable { levels, codes: vec![0x30; bytes], outliers: outliers.into() })
    }

    #[test]
    fn outliers_replace_levels() {
        let table = table(TABLE_SIZE / 2, &[(2, -80), (3, 48)]).unwrap();
        assert_eq!([0, 1, 2, 3, 4, 5].map(|slot| table.sum(&[slot])), [0.0, 0.375, -5.0, 0.375, 0.0, 3.0]);
    }

    #[test]
    fn a_table_of_another_size_is_refused() {
        assert!(table(TABLE_SIZE / 2 - 1, &[]).is_none());
        assert!(table(TABLE_SIZE / 2, &[(TABLE_SIZE as u32, 1)]).is_none());
        assert!(table(TABLE_SIZE / 2, &[(1, 1), (u32::MAX, 1)]).is_none());
    }
}
