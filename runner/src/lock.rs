//! One process at a time in a folder.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;
use std::thread;
use std::time::Duration;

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
        // `is_held` takes the lock for a moment, to see whether it is free.
        for _ in 0..25 {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(20)),
                // A file system without locks should not prevent the work.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Some(Self { _file: file })),
            }
        }
        Ok(None)
    }

    /// Whether some process holds the folder now. It changes nothing.
    pub fn is_held(folder: &Path) -> bool {
        let is_taken = |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
        File::open(folder.join(Self::FILE)).is_ok_and(is_taken)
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
    File::options().append(true).create(true).open(folder.join(FolderLock::FILE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_held_until_its_lock_is_dropped() {
        let folder = tempfile::tempdir().unwrap();
        let lock = FolderLock::try_acquire(folder.path()).unwrap().unwrap();
        assert!(FolderLock::try_acquire(folder.path()).unwrap().is_none());
        assert!(FolderLock::is_held(folder.path()));
        drop(lock);
        assert!(!FolderLock::is_held(folder.path()));
        FolderLock::acquire(folder.path()).unwrap();
    }
}
