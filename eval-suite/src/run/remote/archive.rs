//! A value and some files, as one tar archive.

use std::io;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tar::{Archive, Builder, EntryType, Header};

/// Holds no times or owners, so the same contents give the same bytes.
pub(crate) struct ArchiveWriter(Builder<Vec<u8>>);

impl ArchiveWriter {
    pub fn new(head: &impl Serialize) -> io::Result<Self> {
        let mut archive = Self(Builder::new(Vec::new()));
        archive.add_file(Path::new("head.json"), &serde_json::to_vec(head)?, false)?;
        Ok(archive)
    }

    pub fn add_file(&mut self, name: &Path, bytes: &[u8], is_program: bool) -> io::Result<()> {
        self.add(name, EntryType::Regular, bytes, if is_program { 0o755 } else { 0o644 })
    }

    pub fn add_folder(&mut self, name: &Path) -> io::Result<()> {
        self.add(name, EntryType::Directory, &[], 0o755)
    }

    fn add(&mut self, name: &Path, kind: EntryType, bytes: &[u8], mode: u32) -> io::Result<()> {
        let mut header = Header::new_gnu();
        header.set_entry_type(kind);
        header.set_size(bytes.len() as u64);
        header.set_mode(mode);
        self.0.append_data(&mut header, name, bytes)
    }

    pub fn size(&self) -> u64 {
        self.0.get_ref().len() as u64
    }

    pub fn into_bytes(self) -> io::Result<Vec<u8>> {
        self.0.into_inner()
    }
}

/// Writes the files of an archive into `folder`, and gives its value.
pub(crate) fn unpack<T: DeserializeOwned>(archive: &[u8], folder: &Path) -> io::Result<T> {
    // Every archive ends in two empty blocks, without which a reader takes half for the whole.
    if !archive.ends_with(&[0; 1024]) {
        return Err(io::Error::other("it is cut short"));
    }
    let mut archive = Archive::new(archive);
    archive.set_preserve_mtime(false);
    let mut entries = archive.entries()?;
    let head = serde_json::from_reader(entries.next().ok_or(io::ErrorKind::UnexpectedEof)??)?;
    for entry in entries {
        let mut entry = entry?;
        let kind = entry.header().entry_type();
        if !((kind.is_file() || kind.is_dir()) && entry.unpack_in(folder)?) {
            return Err(io::Error::other("it holds a link, or a path that leads out"));
        }
    }
    Ok(head)
}
