//! A workspace and a home that stay in place between programs, for projects too large to copy.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::chown;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::temp_dir::PrivateTempDir;
use super::{Mounts, Sandbox};
use crate::Halt;

/// A workspace and a home folder that programs use in place, one after another. Nothing is copied
/// in or out. Clones share the folders, which are removed with the last of them.
///
/// What a program leaves there is not to be trusted: follow none of its links.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorkDir {
    /// What the programs also see of this machine.
    pub mounts: Mounts,
    /// Folders that come first on their `PATH`.
    pub path: Vec<String>,
    /// Their further variables.
    pub env: BTreeMap<String, String>,
    folder: Arc<PrivateTempDir>,
    owner: Option<u32>,
}

impl WorkDir {
    /// The name in [`root`](Self::root) of the folder that a program finds as `/workspace`.
    pub const WORKSPACE: &str = "w";
    /// The name in [`root`](Self::root) of its home folder.
    pub const HOME: &str = "h";

    /// An empty workspace and an empty home for programs in `sandbox`.
    ///
    /// # Errors
    ///
    /// If the folders cannot be made.
    pub fn new(sandbox: &Sandbox) -> Result<Self, Halt> {
        let make = || {
            let folder = Arc::new(PrivateTempDir::on_disk(sandbox.user)?);
            let (mounts, path, env) = Default::default();
            let made = Self { mounts, path, env, folder, owner: sandbox.user };
            for folder in [made.root(), made.workspace(), made.home()] {
                fs::create_dir(&folder)?;
                chown(&folder, made.owner, made.owner)?;
            }
            std::io::Result::Ok(made)
        };
        make().map_err(|cause| Halt::host("make a temporary folder", cause))
    }

    /// The folder that holds the workspace and the home, and that no program sees.
    pub fn root(&self) -> PathBuf {
        self.folder.join("r")
    }

    /// The workspace on this machine.
    pub fn workspace(&self) -> PathBuf {
        self.root().join(Self::WORKSPACE)
    }

    /// The home folder on this machine.
    pub fn home(&self) -> PathBuf {
        self.root().join(Self::HOME)
    }

    /// The user and group that must own what is put there, if that is not the caller.
    pub fn owner(&self) -> Option<u32> {
        self.owner
    }

    /// `PATH` for a program whose workspace is `workspace`, where relative folders start.
    pub(super) fn search_path(&self, workspace: &str, rest: &str) -> String {
        let first = self.path.iter().map(|folder| Path::new(workspace).join(folder));
        first.map(|folder| format!("{}:", folder.display())).collect::<String>() + rest
    }
}
