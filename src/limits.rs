//! The most input that is accepted. docs/limits.md has all the limits.

use crate::error::Error;

/// The most bytes in a text, a CoNLL-U file or a table of glosses: more than the whole Mahābhārata in
/// Devanagari.
pub const MAX_INPUT_BYTES: usize = 32 << 20;

/// Refuses an input of over [`MAX_INPUT_BYTES`].
pub fn check_length(bytes: usize) -> Result<(), Error> {
    if bytes > MAX_INPUT_BYTES { Err(Error::TooLong { limit_mb: MAX_INPUT_BYTES >> 20 }) } else { Ok(()) }
}
