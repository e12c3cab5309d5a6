//! The hash behind feature ids. Trained weights depend on it, so it must be the same on every target.

/// Folds one more value into a hash. The high bits are the best mixed.
#[inline(always)]
pub const fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(29) ^ value).wrapping_add(0x9E37_79B9).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

#[inline(always)]
pub fn of_bytes(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |hash, &byte| mix(hash, byte.into()))
}

/// Spreads hashes evenly over `0..buckets`.
#[inline(always)]
pub const fn bucket(hash: u64, buckets: usize) -> usize {
    (((hash >> 32) * buckets as u64) >> 32) as usize
}
