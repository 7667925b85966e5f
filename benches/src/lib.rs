//! Benchmarks of playlab, each beside its baseline.

pub mod notes;
pub mod race;
