//! Sorts a pasted text into Sanskrit and the rest.
