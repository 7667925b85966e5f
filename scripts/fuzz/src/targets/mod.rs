//! One file a parser.

mod entries;
mod log;
mod model;
mod pgn;
mod recording;
mod reply;
mod request;
mod table;

use std::io::Write;

use tempfile::NamedTempFile;

use crate::Target;

macro_rules! targets {
    ($($name:ident),*) => {
        &[$(Target { name: stringify!($name), seeds: $name::seeds, check: $name::check }),*]
    };
}

/// Every target.
pub const TARGETS: &[Target] = targets![entries, log, model, pgn, recording, reply, request, table];

fn file_with(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file
}

fn texts(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|text| text.as_bytes().into()).collect()
}
