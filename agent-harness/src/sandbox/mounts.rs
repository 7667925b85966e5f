//! Files and folders of this machine that a program sees read-only, at their own paths.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Sandbox;
use super::temp_dir::PrivateTempDir;
use crate::Halt;

/// Files and folders of this machine, such as toolchains, that a program sees read-only at their
/// own paths. Clones are cheap.
#[derive(Clone, Debug, Default)]
pub struct Mounts {
    /// Each source on this machine, and its path inside.
    pub(super) binds: Vec<(PathBuf, PathBuf)>,
    _folders: Vec<Arc<PrivateTempDir>>,
}

impl Mounts {
    /// These mounts and `paths`, which are absolute. The files `emptied`, which lie within them,
    /// read as empty.
    ///
    /// # Errors
    ///
    /// If one of `paths` cannot be read.
    pub fn with(
        &self,
        sandbox: &Sandbox,
        paths: &[PathBuf],
        emptied: &[PathBuf],
    ) -> Result<Self, Halt> {
        let mut mounts = self.clone();
        if paths.is_empty() || !sandbox.is_on() {
            return Ok(mounts);
        }
        let create_error = |cause| Halt::host("make a temporary folder", cause);
        let folder = Arc::new(PrivateTempDir::on_disk(sandbox.user).map_err(create_error)?);
        for (number, path) in paths.iter().enumerate() {
            let source = || {
                let real = path.canonicalize()?;
                // Bubblewrap that runs in root's place cannot enter root's home.
                if sandbox.user.is_none() || real.ancestors().all(is_public) {
                    return Ok(real);
                }
                let copy = folder.join(number.to_string());
                mirror(path, &fs::metadata(path)?, &copy, emptied).map(|()| copy)
            };
            let trying_to = format!("show {} in the sandbox", path.display());
            let source = source().map_err(|cause: io::Error| Halt::host(&trying_to, cause))?;
            mounts.binds.push((source, path.clone()));
        }
        let empty = folder.join("empty");
        fs::write(&empty, "").and_then(|()| set_mode(&empty, 0o644)).map_err(create_error)?;
        mounts.binds.extend(emptied.iter().map(|path| (empty.clone(), path.clone())));
        mounts._folders.push(folder);
        Ok(mounts)
    }

    /// Makes the mount points that lie in `/opt`, which is read-only by the time they are needed.
    pub(super) fn prepare(&self, opt: &Path) -> io::Result<()> {
        for (source, inside) in &self.binds {
            let Ok(name) = inside.strip_prefix("/opt") else { continue };
            let point = opt.join(name);
            let folder = if source.is_dir() { &point } else { point.parent().unwrap_or(opt) };
            fs::create_dir_all(folder)?;
            let mut made = folder.ancestors().take_while(|part| *part != opt);
            made.try_for_each(|part| set_mode(part, 0o755))?;
            if !point.exists() {
                fs::write(point, "")?;
            }
        }
        Ok(())
    }
}

fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(mode))
}

fn is_public(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.mode() & if found.is_dir() { 1 } else { 4 } != 0)
}

/// A copy that anyone may read, of hard links where that is possible.
fn mirror(from: &Path, found: &fs::Metadata, to: &Path, emptied: &[PathBuf]) -> io::Result<()> {
    let mode = if found.mode() & 0o100 == 0 { 0o644 } else { 0o755 };
    if found.is_dir() {
        fs::create_dir(to)?;
        set_mode(to, 0o755)?;
        for entry in fs::read_dir(from)? {
            let entry = entry?;
            mirror(&entry.path(), &entry.metadata()?, &to.join(entry.file_name()), emptied)?;
        }
    } else if emptied.iter().any(|path| path == from) {
        fs::write(to, "")?;
    } else if found.is_symlink() {
        symlink(fs::read_link(from)?, to)?;
    } else if found.is_file() {
        let can_link = found.mode() & mode & 0o7 == mode & 0o7 && !from.is_symlink();
        if !(can_link && fs::hard_link(from, to).is_ok()) {
            fs::copy(from, to)?;
            set_mode(to, mode)?;
            // Python compiles its library again if the times differ.
            fs::File::open(to)?.set_modified(found.modified()?)?;
        }
    }
    Ok(())
}
