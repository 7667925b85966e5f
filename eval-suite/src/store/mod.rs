//! A study's folder: its results, memories and attempts.

mod file;
mod folder;
mod source;
mod writer;

pub(crate) use file::{lock, read_json, write_file, write_json};
pub(crate) use folder::MANIFEST;
pub use folder::StudyFolder;
pub use source::MemorySource;
pub(crate) use writer::Writer;
