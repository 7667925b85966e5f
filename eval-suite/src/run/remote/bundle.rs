//! The files that every order of a batch needs.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::archive::ArchiveWriter;
use crate::config::Study;
use crate::model::{Design, StudyError};
use crate::store::MANIFEST;

const MOST_BYTES: u64 = 256 << 20;
/// Links are followed, so this ends a loop of them.
const DEEPEST: usize = 32;
/// A folder with one of these holds results or a cache, and is no input.
const NOT_INPUT: [&str; 3] = [MANIFEST, "audit.json", "CACHEDIR.TAG"];

#[derive(Serialize, Deserialize)]
pub(crate) struct Contents {
    /// Where relative paths start, among the files. It lies deep enough for those with `..`.
    pub base: PathBuf,
    pub study: Option<Source>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Source {
    pub file: PathBuf,
    pub text: String,
    pub design: Design,
}

pub(crate) struct Bundle(pub(crate) Vec<u8>);

impl Bundle {
    /// The study file, and the files that it names by a relative path.
    pub fn of_study(study: &Study) -> Result<Self, StudyError> {
        let file = study.file.file_name().unwrap_or_default().to_string_lossy().as_ref().into();
        let source = Source { file, text: study.text.clone(), design: study.design.clone() };
        Self::pack(study.file.parent().unwrap_or(Path::new(".")), &study.brought, Some(source))
    }

    /// `path` in `folder`. With `.`, hidden files and results are left out.
    pub fn of_path(folder: &Path, path: &Path) -> Result<Self, StudyError> {
        Self::pack(folder, &BTreeSet::from([path.into()]), None)
    }

    pub fn empty() -> Result<Self, StudyError> {
        Self::pack(Path::new("."), &BTreeSet::new(), None)
    }

    fn pack(
        folder: &Path,
        paths: &BTreeSet<PathBuf>,
        study: Option<Source>,
    ) -> Result<Self, StudyError> {
        let folder = Path::new(".").join(folder);
        let climb =
            |path: &PathBuf| path.components().filter(|it| *it == Component::ParentDir).count();
        let base = PathBuf::from("files/".repeat(1 + paths.iter().map(climb).max().unwrap_or(0)));
        let pack = || {
            let archive = ArchiveWriter::new(&Contents { base: base.clone(), study })?;
            let mut packer = Packer { archive, packed: BTreeSet::new() };
            packer.archive.add_folder(&base)?;
            for path in paths.iter().filter(|path| folder.join(path).exists()) {
                let is_named = path != Path::new(".");
                packer.add(&folder.join(path), &resolved(&base, path), is_named, 0)?;
            }
            packer.archive.into_bytes()
        };
        pack().map(Self).map_err(StudyError::io("send workers the files in", &folder))
    }
}

fn resolved(base: &Path, path: &Path) -> PathBuf {
    let mut place = base.to_owned();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = place.pop(),
            Component::Normal(name) => place.push(name),
            _ => {}
        }
    }
    place
}

struct Packer {
    archive: ArchiveWriter,
    packed: BTreeSet<PathBuf>,
}

impl Packer {
    /// Hidden files often hold keys, so they travel only inside a folder that the user named.
    fn add(&mut self, path: &Path, name: &Path, is_named: bool, depth: usize) -> io::Result<()> {
        let at = |cause: io::Error| io::Error::other(format!("{}: {cause}", path.display()));
        // A link that leads nowhere is of no use on this machine either.
        let Ok(found) = fs::metadata(path) else { return Ok(()) };
        if found.is_file() && self.packed.insert(name.into()) {
            if self.archive.size() + found.len() > MOST_BYTES {
                return Err(at(io::Error::other(format!(
                    "with it they pass {} MiB; work in a folder that holds only what jobs need, \
                     and name large files by an absolute path that every worker has",
                    MOST_BYTES >> 20
                ))));
            }
            let is_program = std::os::unix::fs::MetadataExt::mode(&found) & 0o100 != 0;
            self.archive.add_file(name, &fs::read(path).map_err(at)?, is_program)?;
        } else if found.is_dir() {
            if depth > DEEPEST {
                return Err(at(io::Error::other(format!("it lies over {DEEPEST} folders deep"))));
            }
            self.archive.add_folder(name)?;
            let items = fs::read_dir(path).map_err(at)?.map(|item| Ok(item?.file_name()));
            for item in items.collect::<io::Result<BTreeSet<_>>>().map_err(at)? {
                let inner = path.join(&item);
                let is_left = || {
                    item.as_encoded_bytes().starts_with(b".")
                        || NOT_INPUT.iter().any(|sign| inner.join(sign).exists())
                };
                if item != ".git" && (is_named || !is_left()) {
                    self.add(&inner, &name.join(item), is_named, depth + 1)?;
                }
            }
        }
        Ok(())
    }
}
