//! Benchmarks of playlab, each beside its baseline.
