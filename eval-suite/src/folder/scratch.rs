//! The temporary folder that holds a job's workspace.
//!
//! It lies outside the study's folder, whose name an agent could otherwise read in its mounts.

use std::fs::{self, DirBuilder};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{env, io};

use crate::StudyError;

/// Removed when dropped. After `kill -9` the next run finds it by its number.
pub(crate) struct Scratch(PathBuf);

impl Scratch {
    pub fn new_number() -> u64 {
        RandomState::new().hash_one(())
    }

    pub fn create(number: u64) -> Result<Self, StudyError> {
        let (path, mut builder) = (location(number), DirBuilder::new());
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.create(&path).map_err(StudyError::io("create", &path))?;
        Ok(Self(path))
    }

    /// The folder that a killed run left, which may be gone by now.
    pub fn left_behind(number: u64) -> Self {
        Self(location(number))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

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
        #[cfg(unix)]
        let _ = fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let items = fs::read_dir(&folder).into_iter().flatten().flatten();
        let below = items.filter(|item| item.file_type().is_ok_and(|kind| kind.is_dir()));
        folders.extend(below.map(|item| item.path()));
    }
}
