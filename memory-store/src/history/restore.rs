//! Puts a folder back as it was, and loses nothing of what it holds now.

use std::fs;
use std::io;
use std::path::Path;

use super::{History, Version};
use crate::folder::{self, HISTORY_FOLDER};
use crate::snapshot::File;
use crate::{Error, Reading, Snapshot};

impl History {
    /// Makes `notes`, the folder or file that this history belongs to, what it was in a version.
    ///
    /// Unsaved changes become a version first, and the result becomes the next one. Returns the
    /// versions so made. What a snapshot passes over, such as a link, is left alone.
    pub fn restore(&mut self, notes: impl AsRef<Path>, number: u32) -> Result<Vec<Version>, Error> {
        let notes = notes.as_ref();
        let wanted = self.snapshot(number)?;
        let Reading { snapshot: present, skipped } = Snapshot::read(notes)?;
        let inside = |a: &str, b: &str| Path::new(a).starts_with(b);
        let blocks = |at: &str| wanted.paths().any(|path| inside(path, at) || inside(at, path));
        if let Some(item) = skipped.iter().find(|item| blocks(&item.path)) {
            return Err(Error::InTheWay { path: notes.join(&item.path) });
        }
        let before = self.save(&present, &format!("before restoring version {number}"))?;

        let real = notes.canonicalize().map_err(Error::reading(notes))?;
        let is_folder = real.is_dir();
        for path in present.paths().filter(|path| is_folder && wanted.bytes(path).is_none()) {
            remove(&real, path).map_err(Error::writing(&notes.join(path)))?;
        }
        let differs = |(path, file): &(&String, &File)| present.files.get(*path) != Some(file);
        for (path, file) in wanted.files.iter().filter(differs) {
            let target = if is_folder { real.join(path) } else { real.clone() };
            overwrite(&target, file).map_err(Error::writing(&target))?;
        }
        let after = self.save(&wanted, &format!("restored version {number}"))?;
        Ok(before.into_iter().chain(after).collect())
    }
}

/// Removes a file, and the folders that this leaves empty.
fn remove(root: &Path, path: &str) -> io::Result<()> {
    let file = root.join(path);
    fs::remove_file(&file)?;
    let mut folders = file.ancestors().skip(1).take_while(|folder| *folder != root);
    let _stopped_at_one_in_use = folders.try_for_each(fs::remove_dir);
    Ok(())
}

/// Writes beside the target and renames, so that a full disk leaves the old file whole.
fn overwrite(target: &Path, file: &File) -> io::Result<()> {
    let draft = target.with_file_name(format!("{HISTORY_FOLDER}-{}", std::process::id()));
    let written = folder::create(&draft, file).and_then(|()| {
        match fs::metadata(target) {
            Ok(old) if old.is_dir() => fs::remove_dir(target)?,
            Ok(old) => fs::set_permissions(&draft, permissions(&old, file.executable))?,
            Err(_) => {}
        }
        fs::rename(&draft, target)
    });
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// A private file stays private.
#[cfg(unix)]
fn permissions(old: &fs::Metadata, executable: bool) -> fs::Permissions {
    use std::os::unix::fs::PermissionsExt;
    let mode = old.permissions().mode() & 0o666;
    fs::Permissions::from_mode(if executable { mode | (mode & 0o444) >> 2 } else { mode })
}

#[cfg(not(unix))]
fn permissions(old: &fs::Metadata, _executable: bool) -> fs::Permissions {
    old.permissions()
}
