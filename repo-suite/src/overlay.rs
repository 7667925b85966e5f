//! Files that are laid over a checkout after a program has worked in it, such as hidden tests.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, lchown, symlink};
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::SuiteError;
use crate::git::{Blob, Repository};
use crate::tree::{remove, set_mode};

/// Paths to remove, and then files to write.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overlay {
    pub removed: Vec<PathBuf>,
    pub files: BTreeMap<PathBuf, Content>,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    File { bytes: Vec<u8>, is_executable: bool },
    Link(PathBuf),
}

impl Overlay {
    /// Adds files of a commit.
    pub(crate) fn add_blobs<'a>(
        &mut self,
        repository: &Repository,
        files: impl Iterator<Item = (&'a PathBuf, &'a Blob)>,
    ) -> Result<(), SuiteError> {
        let (paths, blobs): (Vec<_>, Vec<_>) = files.filter(|it| !it.1.is_submodule()).unzip();
        if blobs.is_empty() {
            return Ok(());
        }
        for ((path, blob), bytes) in paths.into_iter().zip(&blobs).zip(repository.git.read(&blobs)?)
        {
            let content = match blob.mode.as_str() {
                "120000" => Content::Link(OsStr::from_bytes(&bytes).into()),
                mode => Content::File { bytes, is_executable: mode == "100755" },
            };
            self.files.insert(path.clone(), content);
        }
        Ok(())
    }

    /// Adds the file or folder `name` as it is in `root` now.
    pub(crate) fn add_path(&mut self, root: &Path, name: &Path) -> io::Result<()> {
        let path = root.join(name);
        let found = fs::symlink_metadata(&path)?;
        if found.is_dir() && !name.ends_with("__pycache__") {
            for entry in fs::read_dir(&path)? {
                self.add_path(root, &name.join(entry?.file_name()))?;
            }
        } else if found.is_symlink() {
            self.files.insert(name.into(), Content::Link(fs::read_link(path)?));
        } else if found.is_file() {
            let (bytes, is_executable) = (fs::read(path)?, found.mode() & 0o100 != 0);
            self.files.insert(name.into(), Content::File { bytes, is_executable });
        }
        Ok(())
    }

    pub(crate) fn hash(&self) -> String {
        let mut hasher = blake3::Hasher::new();
        for (path, content) in &self.files {
            let bytes = match content {
                Content::File { bytes, .. } => bytes,
                Content::Link(target) => target.as_os_str().as_bytes(),
            };
            hasher.update(path.as_os_str().as_bytes()).update(blake3::hash(bytes).as_bytes());
        }
        hasher.finalize().to_string()
    }

    /// Changes the folder `root`, for `owner`. A link on the way is replaced, never followed.
    pub(crate) fn write(&self, root: &Path, owner: Option<u32>) -> io::Result<()> {
        self.removed.iter().try_for_each(|name| clear_path(root, name, owner).map(drop))?;
        for (name, content) in &self.files {
            let path = clear_path(root, name, owner)?;
            match content {
                Content::Link(target) => symlink(target, &path)?,
                Content::File { bytes, is_executable } => {
                    fs::write(&path, bytes)?;
                    set_mode(&path, if *is_executable { 0o755 } else { 0o644 })?;
                }
            }
            lchown(path, owner, owner)?;
        }
        Ok(())
    }
}

/// Makes the folders above `name`, and removes what is at `name`.
fn clear_path(root: &Path, name: &Path, owner: Option<u32>) -> io::Result<PathBuf> {
    let mut path = root.to_owned();
    for part in name {
        if part == ".." {
            return Err(io::Error::other(format!("{name:?} leads out of the checkout")));
        }
        if !fs::symlink_metadata(&path).is_ok_and(|found| found.is_dir()) {
            remove(&path)?;
            fs::create_dir(&path)?;
            lchown(&path, owner, owner)?;
        }
        set_mode(&path, 0o755)?;
        path.push(part);
    }
    remove(&path).map(|()| path)
}
