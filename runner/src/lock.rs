//! One process at a time in a folder.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

/// Holds a folder against other processes until it is dropped, or its process ends.
#[derive(Debug)]
pub struct FolderLock {
    _file: File,
}

impl FolderLock {
    /// The name of the file that it leaves in the folder.
    pub const FILE: &str = ".lock";

    /// Creates the folder if need be, and locks it. `None` if another process holds it.
    ///
    /// # Errors
    ///
    /// When the folder cannot be created or written.
    pub fn try_acquire(folder: &Path) -> io::Result<Option<Self>> {
        let file = open(folder)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // A file system without locks should not prevent the work.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(Self { _file: file })),
        }
    }

    /// Creates the folder if need be, and waits until it can lock it.
    ///
    /// # Errors
    ///
    /// When the folder cannot be created, written or locked.
    pub fn acquire(folder: &Path) -> io::Result<Self> {
        let file = open(folder)?;
        file.lock()?;
        Ok(Self { _file: file })
    }
}

fn open(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    File::create(folder.join(FolderLock::FILE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_held_until_its_lock_is_dropped() {
        let folder = tempfile::tempdir().unwrap();
        let lock = FolderLock::try_acquire(folder.path()).unwrap().unwrap();
        assert!(FolderLock::try_acquire(folder.path()).unwrap().is_none());
        drop(lock);
        FolderLock::acquire(folder.path()).unwrap();
    }
}
