//! The kāraka parsers that work from hand-made features, where the others have a learned encoder.
//!
//! `yap` and `l2s` read *rāmaḥ vanam gacchati* from left to right, and keep *rāmaḥ* and *vanam* on a
//! stack until their verb comes. `ebm` takes the three words as a set.

pub mod cooccurrence;
pub mod ebm;
pub mod l2s;
mod rules;
pub mod sparse;
pub mod symbols;
#[cfg(all(test, feature = "builtin-models"))]
mod tests;
pub mod transition;
pub mod yap;

/// How many relations there are. The first is `root`.
pub const RELATIONS: usize = crate::karaka::RELATIONS.len();
