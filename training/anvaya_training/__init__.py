"""Trains the networks of anvaya from arrays that its own Rust code prepares."""
