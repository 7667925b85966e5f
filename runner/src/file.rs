//! Files that are either whole or absent.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::FolderLock;

/// How the name of a file starts while it is written. A crash can leave such a file behind.
const DRAFT_PREFIX: &str = ".draft-";

/// Whether a write waits for the disk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Durability {
    /// The file survives a power cut.
    #[default]
    Synced,
    /// The file survives only a crash. This is for what is quicker to make again than to sync.
    Unsynced,
}

/// Writes beside `path` and then renames, so that neither a reader nor a power cut finds half a file.
///
/// # Errors
///
/// When the folder is missing or cannot be written. An earlier file at `path` is then unchanged.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_atomically_with(path, bytes, Durability::Synced)
}

/// As [`write_atomically`], with a choice of durability.
///
/// # Errors
///
/// Those of [`write_atomically`].
pub fn write_atomically_with(path: &Path, bytes: &[u8], durability: Durability) -> io::Result<()> {
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        // As for any new file, the user's umask narrows this.
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(path.parent().unwrap_or(path))?;
    draft.as_file_mut().write_all(bytes)?;
    if durability == Durability::Synced {
        draft.as_file().sync_all()?;
    }
    draft.persist(path)?;
    Ok(())
}

/// The suffix is six random characters. An earlier release wrote two numbers.
fn is_draft(name: &str) -> bool {
    name.strip_prefix(DRAFT_PREFIX).is_some_and(|suffix| {
        let is_random =
            suffix.len() == 6 && suffix.bytes().all(|byte| byte.is_ascii_alphanumeric());
        is_random || suffix.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
    })
}

/// Removes the half-written files that a crash left in `folder`, which the caller has locked.
pub fn remove_drafts(folder: &Path) {
    let items = fs::read_dir(folder).into_iter().flatten().flatten();
    for draft in items.filter(|item| is_draft(&item.file_name().to_string_lossy())) {
        let _ = fs::remove_file(draft.path());
    }
}

/// Whether there is nothing at `path` but what a run leaves that is killed as it starts.
pub fn is_vacant(path: &Path) -> bool {
    let is_leftover =
        |name: &str| name == FolderLock::FILE || name == "lost+found" || is_draft(name);
    match fs::read_dir(path) {
        Ok(items) => items.flatten().all(|item| is_leftover(&item.file_name().to_string_lossy())),
        Err(cause) => cause.kind() == io::ErrorKind::NotFound,
    }
}
