//! Files that are either whole or absent.

use std::fs::Permissions;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// How the name of a file starts while it is written. A crash can leave such a file behind.
pub const DRAFT_PREFIX: &str = ".draft-";

/// Writes beside `path` and then renames, so that neither a reader nor a power cut finds half a file.
///
/// # Errors
///
/// When the folder is missing or cannot be written. An earlier file at `path` is then unchanged.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        // As for any new file, the user's umask narrows this.
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(path.parent().unwrap_or(path))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
