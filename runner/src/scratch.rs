//! The temporary folder that holds a job's workspace.
//!
//! It lies apart from the results, whose name an agent could otherwise read in its mounts.

use std::fs::{self, DirBuilder};
use std::hash::{BuildHasher, RandomState};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::{env, io};

use crate::StoreError;

/// A private folder that is removed when dropped. After `kill -9`, the next run finds it by its
/// number.
#[derive(Debug)]
pub struct Scratch(PathBuf);

impl Scratch {
    /// A random number that no other folder has.
    pub fn new_number() -> u64 {
        RandomState::new().hash_one(())
    }

    /// Creates the folder with this number.
    ///
    /// # Errors
    ///
    /// When it exists, or the system's temporary folder cannot be written.
    pub fn create(number: u64) -> Result<Self, StoreError> {
        let path = location(number);
        DirBuilder::new().mode(0o700).create(&path).map_err(StoreError::io("create", &path))?;
        Ok(Self(path))
    }

    /// The folder that a killed run left, which may be gone by now.
    pub fn left_behind(number: u64) -> Self {
        Self(location(number))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The place inside it for the job's files.
    pub fn workspace(&self) -> PathBuf {
        self.0.join("workspace")
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let locked = |cause: io::Error| cause.kind() == io::ErrorKind::PermissionDenied;
        if fs::remove_dir_all(&self.0).is_err_and(locked) {
            unlock(&self.0);
            let _ = fs::remove_dir_all(&self.0);
        }
    }
}

fn location(number: u64) -> PathBuf {
    env::temp_dir().join(format!("playlab-{number:016x}"))
}

/// Agents and package managers leave folders that nobody may write to.
fn unlock(root: &Path) {
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        let _ = fs::set_permissions(&folder, fs::Permissions::from_mode(0o700));
        let items = fs::read_dir(&folder).into_iter().flatten().flatten();
        let below = items.filter(|item| item.file_type().is_ok_and(|kind| kind.is_dir()));
        folders.extend(below.map(|item| item.path()));
    }
}
