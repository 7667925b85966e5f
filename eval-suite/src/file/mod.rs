//! The study file.

mod keys;
mod wording;

pub use keys::{FileError, Keys};
