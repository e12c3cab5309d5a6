//! Whatever goes in, a sound reading or a clear error comes out.

mod forgery;
mod invariants;
mod limits;
mod packs;
mod properties;
