//! Lets a benchmark compare the networks' rate of work with the kernel's best.

use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering};

use super::kernel::{self, BLOCK, Panel, QuadWeights, Rounded};

static MULTIPLY_ADDS: AtomicU64 = AtomicU64::new(0);

pub(super) fn count(multiply_adds: usize) {
    MULTIPLY_ADDS.fetch_add(multiply_adds as u64, Ordering::Relaxed);
}

/// How many multiply-adds the dense layers have done so far, not counting those of padding.
pub fn multiply_adds() -> u64 {
    MULTIPLY_ADDS.load(Ordering::Relaxed)
}

/// Runs the kernel alone, on long rows that stay in the nearest cache, and gives its number of multiply-adds.
pub fn peak(rounds: u32) -> u64 {
    const QUADS: usize = 160;
    const ROWS: usize = 8;
    let weights = vec![QuadWeights([[65; 4]; BLOCK]); QUADS];
    let panel = Panel { weights, quads: QUADS, scales: vec![[1.0; BLOCK]] };
    let rows = [(); ROWS].map(|()| Rounded { quads: vec![[1; 4]; QUADS], start: [0; 2], scale: 1.0 });
    let mut outputs = [[0.0; BLOCK]; ROWS];
    for _ in 0..rounds {
        kernel::multiply(black_box(&panel), black_box(&rows), black_box(&mut outputs));
    }
    u64::from(rounds) * (ROWS * BLOCK * 4 * QUADS) as u64
}
