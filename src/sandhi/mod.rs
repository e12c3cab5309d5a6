//! Undoes sandhi, the sound changes at word junctions.
//!
//! `ca` + `eva` is written `caiva`, so a junction can eat letters of both words. The lattice holds
//! every reading that the lexicon allows, the scorer weighs them, and the likely ones go on to
//! [`morph`](crate::morph), which chooses with the whole passage in view.

pub mod lattice;
pub mod rules;
pub mod scorer;
pub mod shortlist;
pub mod surface;
