//! Puts a folder back as it was, and loses nothing of what it holds now.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::{History, Version};
use crate::folder::{self, HISTORY_FOLDER};
use crate::snapshot::File;
use crate::{Error, FolderContents, SkipReason, Skipped, Snapshot, link};

impl History {
    /// Makes `notes`, the folder or file that this history belongs to, what it was in a version.
    ///
    /// Unsaved changes become a version first, and the result becomes the next one. Returns the
    /// versions so made. What [`Snapshot::read_notes`] skips, such as a `.env`, is left
    /// alone, and so is a newer link for as long as it leads to something.
    ///
    /// # Errors
    ///
    /// If the version is missing or damaged, something that cannot be saved first is in the way of
    /// one of its files, or the notes or the database cannot be read or written.
    pub fn restore(&mut self, notes: impl AsRef<Path>, number: u32) -> Result<Vec<Version>, Error> {
        let notes = notes.as_ref();
        let mut wanted = self.snapshot(number)?;
        let FolderContents { snapshot: mut present, skipped } = Snapshot::read_notes(notes)?;
        for item in &skipped {
            resolve_skipped(notes, item, &mut present, &mut wanted)?;
        }
        for (path, target) in present.links() {
            if wanted.holds(target) && !wanted.holds(path) && !wanted.links.contains_key(path) {
                let _refused_where_a_file_is_in_the_way = wanted.insert_link(path, target);
            }
        }
        let before = self.save(&present, &format!("before restoring version {number}"))?;

        let real = notes.canonicalize().map_err(Error::reading(notes))?;
        let is_folder = real.is_dir();
        let is_kept = |path: &&str| present.links.get(*path) == wanted.links.get(*path);
        let links = present.links().map(|(path, _)| path).filter(|path| !is_kept(path));
        for path in
            present.paths().filter(|path| is_folder && wanted.bytes(path).is_none()).chain(links)
        {
            remove(&real, path).map_err(Error::writing(&notes.join(path)))?;
        }
        let differs = |(path, file): &(&String, &File)| present.files.get(*path) != Some(file);
        for (path, file) in wanted.files.iter().filter(differs) {
            let target = if is_folder { real.join(path) } else { real.clone() };
            overwrite(&target, file).map_err(Error::writing(&target))?;
        }
        for (path, target) in wanted.links().filter(|(path, _)| !is_kept(path)) {
            link::create(&real, path, target).map_err(Error::writing(&notes.join(path)))?;
        }
        let after = self.save(&wanted, &format!("restored version {number}"))?;
        Ok(before.into_iter().chain(after).collect())
    }
}

/// Settles what becomes of the wanted files that lie where `item` was skipped.
fn resolve_skipped(
    notes: &Path,
    item: &Skipped,
    present: &mut Snapshot,
    wanted: &mut Snapshot,
) -> Result<(), Error> {
    let meets =
        |path: &&String| link::is_within(path, &item.path) || link::is_within(&item.path, path);
    let paths: Vec<String> =
        wanted.files.keys().chain(wanted.links.keys()).filter(meets).cloned().collect();
    for path in paths {
        let (place, in_the_way) =
            (notes.join(&path), Error::InTheWay { path: notes.join(&item.path) });
        let is_direct =
            place.ancestors().take(path.split('/').count()).all(|part| !part.is_symlink());
        match item.reason {
            SkipReason::Secret => drop(wanted.remove(&path)),
            SkipReason::Ignored if present.holds(&path) || present.links.contains_key(&path) => {}
            // Git has come to ignore a file that the version holds, so it is saved after all.
            SkipReason::Ignored if is_direct => {
                if let Ok(found) = place.metadata() {
                    present.insert_file(
                        &path,
                        folder::load(&place, found.len()).or(Err(in_the_way))?,
                    )?;
                }
            }
            _ => return Err(in_the_way),
        }
    }
    Ok(())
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
    let parent = target.parent().unwrap_or(target);
    fs::create_dir_all(parent)?;
    let create = |path: &Path| folder::create_empty(path, file);
    let mut draft = tempfile::Builder::new().prefix(HISTORY_FOLDER).make_in(parent, create)?;
    draft.write_all(&file.bytes)?;
    match fs::metadata(target) {
        Ok(old) if old.is_dir() => fs::remove_dir(target)?,
        Ok(old) => draft.as_file().set_permissions(permissions(&old, file.executable))?,
        Err(_) => {}
    }
    Ok(draft.persist(target).map(drop)?)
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
