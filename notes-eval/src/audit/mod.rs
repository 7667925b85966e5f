//! Finds the notes that help and those that hurt.

mod grouping;
mod verdict;

pub(crate) use grouping::group;
pub use verdict::{Measure, Verdict};
