//! Folders with random paths. The host's path of every bind shows in `/proc/self/mountinfo`.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, chown};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Not `TMPDIR`, which may name a user or a project.
const PARENT: &str = "/tmp";
/// `/tmp` is often held in memory, which a project's dependencies would fill.
const PARENT_ON_DISK: &str = "/var/tmp";
const PREFIX: &str = ".d-";
/// A younger folder may be about to be locked.
const MIN_STALE_AGE: Duration = Duration::from_secs(10);

/// A private folder, removed when dropped, or by a later [`remove_stale`] if its owner was killed.
#[derive(Debug)]
pub(super) struct PrivateTempDir {
    path: PathBuf,
    _lock: File,
}

impl PrivateTempDir {
    /// `group` may pass through it.
    pub(super) fn new(group: Option<u32>) -> io::Result<Self> {
        Self::new_in(PARENT, group)
    }

    /// The same for large contents.
    pub(super) fn on_disk(group: Option<u32>) -> io::Result<Self> {
        Self::new_in(PARENT_ON_DISK, group).or_else(|_| Self::new(group))
    }

    fn new_in(parent: &str, group: Option<u32>) -> io::Result<Self> {
        let path = Path::new(parent).join(format!("{PREFIX}{}", random_hex()?));
        DirBuilder::new().mode(0o700).create(&path)?;
        let folder = Self { _lock: File::open(&path)?, path };
        folder._lock.lock()?;
        if group.is_some() {
            chown(&folder.path, None, group)?;
            fs::set_permissions(&folder.path, Permissions::from_mode(0o710))?;
        }
        Ok(folder)
    }

    pub(super) fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.path.join(name)
    }
}

impl Drop for PrivateTempDir {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

/// Removes the folders that killed runs of this user left behind.
pub(super) fn remove_stale() {
    let me = rustix::process::geteuid().as_raw();
    for entry in [PARENT, PARENT_ON_DISK].into_iter().flat_map(fs::read_dir).flatten().flatten() {
        let is_random = |rest: &str| rest.len() == 32 && u128::from_str_radix(rest, 16).is_ok();
        let is_old = |time: SystemTime| time.elapsed().is_ok_and(|age| age > MIN_STALE_AGE);
        let is_ours =
            entry.file_name().to_string_lossy().strip_prefix(PREFIX).is_some_and(is_random)
                && entry.metadata().is_ok_and(|found| {
                    found.is_dir() && found.uid() == me && found.modified().is_ok_and(is_old)
                });
        if is_ours && File::open(entry.path()).is_ok_and(|folder| folder.try_lock().is_ok()) {
            remove(&entry.path());
        }
    }
}

fn remove(path: &Path) {
    if fs::remove_dir_all(path).is_ok() {
        return;
    }
    // A program may have taken away its own right to a folder.
    let mut folders = vec![path.to_owned()];
    while let Some(folder) = folders.pop() {
        let _ = fs::set_permissions(&folder, Permissions::from_mode(0o700));
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let inner = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        folders.extend(inner.map(|entry| entry.path()));
    }
    let _ = fs::remove_dir_all(path);
}

/// 128 random bits.
pub(crate) fn random_hex() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|cause| io::Error::other(cause.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}
