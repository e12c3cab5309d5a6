//! A pack's CRC-32.

#[cfg(not(target_arch = "wasm32"))]
pub(super) use crc32fast::hash as checksum;

/// Wasm has no instruction for it, and crc32fast's table would add 16 KB to the download. This one's is made here.
#[cfg(target_arch = "wasm32")]
pub(super) fn checksum(bytes: &[u8]) -> u32 {
    use crc::{CRC_32_ISO_HDLC, Crc, Table};

    let crc = Crc::<u32, Table<16>>::new(std::hint::black_box(&CRC_32_ISO_HDLC));
    let mut digest = crc.digest();
    // A browser switches to its optimised code only between calls.
    bytes.chunks(1 << 14).for_each(|chunk| digest.update(chunk));
    digest.finalize()
}
