//! The runner's files and lock, with the errors of a study.

use std::path::Path;

use playlab_runner::{Durability, FolderLock, write_atomically_with, write_versioned_with};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::model::StudyError;

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, StudyError> {
    Ok(playlab_runner::read_versioned(path)?)
}

pub(crate) fn write_json(
    path: &Path,
    content: &impl Serialize,
    durability: Durability,
) -> Result<(), StudyError> {
    Ok(write_versioned_with(path, content, durability)?)
}

pub(crate) fn write_file(
    path: &Path,
    bytes: &[u8],
    durability: Durability,
) -> Result<(), StudyError> {
    write_atomically_with(path, bytes, durability).map_err(StudyError::io("write", path))
}

/// Creates the folder if need be.
pub(crate) fn lock(folder: &Path) -> Result<FolderLock, StudyError> {
    let lock = FolderLock::try_acquire(folder).map_err(StudyError::io("create", folder))?;
    lock.ok_or_else(|| StudyError::InUse(folder.into()))
}
