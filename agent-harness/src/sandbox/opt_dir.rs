//! The programs and files that an agent finds, read-only, in `/opt`.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Sandbox;
use super::temp_dir::PrivateTempDir;
use super::workspace::{MAX_DEPTH, link_stays_inside};
use crate::Halt;

/// Larger files are linked where that is possible: an assistant is 300 MB.
const MAX_COPIED: u64 = 1 << 20;

/// Copies under a random path. Clones share them.
#[derive(Clone, Debug)]
pub(crate) struct OptDir(Arc<PrivateTempDir>);

impl OptDir {
    pub(crate) fn new(sandbox: &Sandbox) -> Result<Self, Halt> {
        let make = || {
            let opt_dir = Self(Arc::new(PrivateTempDir::new(sandbox.user)?));
            open_folder(&opt_dir.root()).map(|()| opt_dir)
        };
        make().map_err(|cause| Halt::host("make a folder in /tmp", cause))
    }

    pub(super) fn root(&self) -> PathBuf {
        self.0.join("opt")
    }

    /// Adds the file or folder `from` as `/opt/{name}`.
    pub(crate) fn add(&self, from: &Path, name: impl AsRef<Path>) -> Result<(), Halt> {
        let (mut to, name) = (self.root(), name.as_ref());
        let mut add = || {
            for part in name {
                open_folder(&to)?;
                to.push(part);
            }
            if to.exists() {
                return Err(io::Error::other("another file has the same name"));
            }
            copy(&from.canonicalize()?, &to, 0)
        };
        add().map_err(|cause| Halt::host(&format!("give the agent {}", from.display()), cause))
    }

    /// Adds each of `files` to `/opt/files`.
    pub(crate) fn add_files(&self, files: &[PathBuf]) -> Result<(), Halt> {
        files.iter().try_for_each(|file| {
            let real = file.canonicalize().unwrap_or_default();
            let name = file.file_name().or(real.file_name()).unwrap_or("root".as_ref());
            self.add(file, Path::new("files").join(name))
        })
    }
}

fn open_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)?;
    fs::set_permissions(path, Permissions::from_mode(0o755))
}

fn copy(from: &Path, to: &Path, depth: usize) -> io::Result<()> {
    let found = fs::symlink_metadata(from)?;
    let mode = if found.mode() & 0o100 == 0 { 0o644 } else { 0o755 };
    if found.is_dir() && depth < MAX_DEPTH {
        open_folder(to)?;
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(name), depth + 1)?;
        }
    } else if found.is_file() {
        let is_public = found.mode() & mode & 0o7 == mode & 0o7;
        if !(found.len() > MAX_COPIED && is_public && fs::hard_link(from, to).is_ok()) {
            fs::copy(from, to)?;
            fs::set_permissions(to, Permissions::from_mode(mode))?;
        }
    } else if depth == 0 {
        return Err(io::Error::other("it is neither a file nor a folder"));
    } else if let Some(target) =
        fs::read_link(from).ok().filter(|to| link_stays_inside(to, depth - 1))
    {
        std::os::unix::fs::symlink(target, to)?;
    }
    Ok(())
}
