//! Copies a workspace to a temporary folder, and the changes back.
//!
//! Only files, folders and links that stay inside are copied. Nothing else is ever opened.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown, symlink};
use std::path::{Component, Path, PathBuf};

use crate::template::PERSONA;

/// How many folders may lie within one another.
pub(super) const MAX_DEPTH: usize = 64;
/// The longest path within a workspace, which must still fit behind the workspace's own.
const MAX_PATH: usize = 2048;
/// What an entry counts for at least, so that empty files are not free.
const BLOCK: u64 = 4096;

/// The entries of a folder by relative path, each folder before what it holds.
type Listing = BTreeMap<PathBuf, Metadata>;

/// A workspace whose copy is in use.
#[derive(Debug)]
pub(super) struct WorkspaceCopy {
    original: PathBuf,
    copy: PathBuf,
    /// The copy as it was made. What the user changes in the original meanwhile is left alone.
    initial: Listing,
    /// What was taken out of the copy before the program started, and stays in the original.
    excluded: RefCell<Vec<PathBuf>>,
}

impl WorkspaceCopy {
    /// Copies `original` into the empty folder `copy`, for `owner`.
    pub(super) fn new(original: &Path, copy: &Path, owner: Option<u32>) -> io::Result<Self> {
        for (name, found) in list(original, false)? {
            copy_entry(&original.join(&name), &copy.join(&name), &found)?;
            if owner.is_some() {
                lchown(copy.join(name), owner, owner)?;
            }
        }
        let (initial, excluded) = (list(copy, true)?, RefCell::default());
        Ok(Self { original: original.into(), copy: copy.into(), initial, excluded })
    }

    pub(super) fn exclude(&self, name: PathBuf) {
        self.excluded.borrow_mut().push(name);
    }

    /// Applies to the original the changes made to the copy, which must no longer be in use.
    pub(super) fn copy_back(&self) -> io::Result<()> {
        let now = list(&self.copy, true)?;
        let excluded = self.excluded.borrow();
        let is_writable = |name: &Path| {
            !name.starts_with(PERSONA) && !excluded.iter().any(|kept| name.starts_with(kept))
        };
        for (name, was) in self.initial.iter().rev().filter(|(name, _)| is_writable(name)) {
            if now.get(name).is_none_or(|is| is.file_type() != was.file_type()) {
                let path = self.original.join(name);
                let removed =
                    if was.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) };
                tolerate(removed, &[io::ErrorKind::NotFound, io::ErrorKind::DirectoryNotEmpty])?;
            }
        }
        for (name, is) in now.iter().filter(|(name, _)| is_writable(name)) {
            if is.is_dir() || self.initial.get(name).is_none_or(|was| stamp(was) != stamp(is)) {
                copy_entry(&self.copy.join(name), &self.original.join(name), is)?;
            }
        }
        Ok(())
    }
}

fn stamp(found: &Metadata) -> [i64; 6] {
    let (inode, size) = (found.ino().cast_signed(), found.len().cast_signed());
    [inode, size, found.mtime(), found.mtime_nsec(), found.ctime(), found.ctime_nsec()]
}

fn tolerate(result: io::Result<()>, kinds: &[io::ErrorKind]) -> io::Result<()> {
    result.or_else(|cause| if kinds.contains(&cause.kind()) { Ok(()) } else { Err(cause) })
}

/// Puts a copy of `from` in the place of whatever is at `to`, and never writes through a link.
fn copy_entry(from: &Path, to: &Path, found: &Metadata) -> io::Result<()> {
    if found.is_file() {
        let mut file = tempfile::NamedTempFile::new_in(to.parent().unwrap_or(to))?;
        io::copy(&mut File::open(from)?, file.as_file_mut())?;
        file.as_file().set_permissions(Permissions::from_mode(found.mode() & 0o777 | 0o400))?;
        file.as_file().set_modified(found.modified()?)?;
        return file.persist(to).map(drop).map_err(Into::into);
    }
    if found.is_dir() && fs::symlink_metadata(to).is_ok_and(|there| there.is_dir()) {
        return Ok(());
    }
    tolerate(fs::remove_file(to), &[io::ErrorKind::NotFound])?;
    if found.is_dir() { fs::create_dir(to) } else { symlink(fs::read_link(from)?, to) }
}

/// Writes the file `name` below `root`, for `owner`. A link on the way is replaced, not followed.
pub(super) fn write_inside(
    root: &Path,
    name: &Path,
    text: &str,
    owner: Option<u32>,
) -> io::Result<()> {
    let mut path = root.to_owned();
    for part in name.parent().into_iter().flatten() {
        path.push(part);
        if !fs::symlink_metadata(&path).is_ok_and(|found| found.is_dir()) {
            remove(&path)?;
            fs::create_dir(&path)?;
            lchown(&path, owner, owner)?;
        }
    }
    let path = root.join(name);
    remove(&path)?;
    fs::write(&path, text)?;
    lchown(path, owner, owner)
}

/// Removes what `name` leads to below `root`, and gives its path from there. A link on the way is
/// followed if it stays inside, and is removed itself if not.
pub(super) fn remove_inside(root: &Path, name: &Path) -> io::Result<Option<PathBuf>> {
    let root = root.canonicalize()?;
    let (mut path, mut parts) = (root.clone(), name.iter().peekable());
    while let Some(part) = parts.next() {
        path.push(part);
        if fs::symlink_metadata(&path).is_err() {
            return Ok(None);
        }
        match path.canonicalize() {
            Ok(real) if parts.peek().is_some() && real.starts_with(&root) => path = real,
            _ => break,
        }
    }
    remove(&path)?;
    Ok(path.strip_prefix(&root).ok().map(Into::into))
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        _ => tolerate(fs::remove_file(path), &[io::ErrorKind::NotFound]),
    }
}

/// Whether a link that lies `depth` folders down stays inside. With `..` only at its start, no
/// chain of such links can lead out either.
pub(super) fn link_stays_inside(target: &Path, depth: usize) -> bool {
    let parts = || target.components().filter(|part| *part != Component::CurDir);
    let ups = parts().take_while(|part| *part == Component::ParentDir).count();
    ups <= depth && parts().skip(ups).all(|part| matches!(part, Component::Normal(_)))
}

/// With `reclaim`, takes back the right to read what a program has locked.
fn list(root: &Path, reclaim: bool) -> io::Result<Listing> {
    let unlock = |path: &Path, found: &Metadata| {
        let needed = if found.is_dir() { 0o700 } else { 0o400 };
        if reclaim && !found.is_symlink() && found.mode() & needed != needed {
            fs::set_permissions(path, Permissions::from_mode(found.mode() & 0o777 | needed))?;
        }
        io::Result::Ok(())
    };
    unlock(root, &fs::metadata(root)?)?;
    let (mut listing, mut folders) = (Listing::new(), vec![(PathBuf::new(), 0)]);
    while let Some((folder, depth)) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder))? {
            let entry = entry?;
            let (name, found) = (folder.join(entry.file_name()), entry.metadata()?);
            if name.as_os_str().len() > MAX_PATH {
                continue;
            }
            let is_kept_link =
                found.is_symlink() && link_stays_inside(&fs::read_link(entry.path())?, depth);
            if found.is_dir() && depth < MAX_DEPTH {
                folders.push((name.clone(), depth + 1));
            } else if !found.is_file() && !is_kept_link {
                continue;
            }
            unlock(&entry.path(), &found)?;
            listing.insert(name, found);
        }
    }
    Ok(listing)
}

/// Whether `root` holds more than `max` bytes. It may be changing meanwhile.
pub(super) fn exceeds(root: &Path, max: u64) -> bool {
    let walk = ignore::WalkBuilder::new(root).standard_filters(false).build();
    let mut size = 0_u64;
    walk.skip(1).filter_map(|entry| entry.ok()?.metadata().ok()).any(|found| {
        size = size.saturating_add(found.len().max(found.blocks() * 512).max(BLOCK));
        size > max
    })
}

/// Unlocks every entry of a copy that is no longer in use, so that [`exceeds`] sees them all.
pub(super) fn reclaim(root: &Path) -> io::Result<()> {
    list(root, true).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hidden_file_is_gone_from_the_copy_and_stays_in_the_original_also_behind_a_link() {
        let [original, copy] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let (original, copy) = (original.path(), copy.path());
        write_inside(original, "config/settings.json".as_ref(), "mine", None).unwrap();
        symlink("config", original.join(".claude")).unwrap();
        let workspace_copy = WorkspaceCopy::new(original, copy, None).unwrap();
        workspace_copy
            .exclude(remove_inside(copy, ".claude/settings.json".as_ref()).unwrap().unwrap());
        assert!(!copy.join(".claude/settings.json").exists());
        assert_eq!(remove_inside(copy, ".codex/config.toml".as_ref()).unwrap(), None);
        workspace_copy.copy_back().unwrap();
        assert_eq!(fs::read_to_string(original.join(".claude/settings.json")).unwrap(), "mine");
    }

    #[test]
    fn hidden_and_ignored_files_count_towards_the_size_and_links_are_not_followed() {
        let [root, outside] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        fs::write(outside.path().join("large"), vec![1; 4 << 20]).unwrap();
        symlink(outside.path(), root.path().join("link")).unwrap();
        fs::write(root.path().join(".ignore"), "*").unwrap();
        assert!(!exceeds(root.path(), 1 << 20));
        write_inside(root.path(), ".a/b".as_ref(), &"x".repeat(1 << 20), None).unwrap();
        assert!(exceeds(root.path(), 1 << 20));
    }

    #[test]
    fn nothing_is_written_or_removed_through_a_link_that_leads_out() {
        let [root, outside] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        fs::write(outside.path().join("settings"), "mine").unwrap();
        for name in ["a", "b"] {
            symlink(outside.path(), root.path().join(name)).unwrap();
        }
        assert_eq!(remove_inside(root.path(), "a/settings".as_ref()).unwrap(), Some("a".into()));
        write_inside(root.path(), "b/settings".as_ref(), "new", None).unwrap();
        assert_eq!(fs::read_to_string(outside.path().join("settings")).unwrap(), "mine");
    }
}
