//! A stored folder tree, and a copy of it that is restored by rewriting only what has changed.
//!
//! No program can set a file's change time, so a file whose inode and change time are as we left
//! them still has its contents. That takes one `stat` a file, and no overlay file system.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsString;
use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown, symlink};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

type Hash = [u8; 32];

/// The entries of a folder. The contents of its files lie in a folder of objects, by their hash.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tree(pub BTreeMap<OsString, Node>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Node {
    Folder(Tree),
    /// Build tools go by the time.
    File {
        hash: Hash,
        mode: u32,
        modified: SystemTime,
    },
    Link(PathBuf),
}

/// What [`Tree::restore`] last left in a folder.
#[derive(Default)]
pub(crate) struct Restored {
    folders: HashMap<OsString, Restored>,
    files: HashMap<OsString, (Stamp, Hash)>,
}

/// A file's inode and change time.
type Stamp = (u64, i64, i64);

fn stamp(found: &Metadata) -> Stamp {
    (found.ino(), found.ctime(), found.ctime_nsec())
}

/// Where the contents of files are kept, and whose the restored ones are.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub objects: &'a Path,
    pub owner: Option<u32>,
}

impl Tree {
    /// Stores what lies in `folder`, but for the paths `left_out`.
    pub(crate) fn store(
        folder: &Path,
        left_out: &BTreeSet<PathBuf>,
        objects: &Path,
    ) -> io::Result<Self> {
        let mut tree = Self::default();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (path, found) = (entry.path(), entry.metadata()?);
            let node = if found.is_dir() {
                match Self::store(&path, left_out, objects)? {
                    inner if inner.0.is_empty() && left_out.contains(&path) => continue,
                    inner => Node::Folder(inner),
                }
            } else if left_out.contains(&path) {
                continue;
            } else if found.is_symlink() {
                Node::Link(fs::read_link(&path)?)
            } else if found.is_file() {
                let (mode, modified) = (found.mode() & 0o777 | 0o400, found.modified()?);
                Node::File { hash: store_file(&path, objects)?, mode, modified }
            } else {
                continue;
            };
            tree.0.insert(entry.file_name(), node);
        }
        Ok(tree)
    }

    /// Makes `folder` hold this tree and nothing else. It follows no link.
    pub(crate) fn restore(
        &self,
        folder: &Path,
        last: &mut Restored,
        source: Source<'_>,
    ) -> io::Result<()> {
        let mut absent: BTreeMap<&OsString, &Node> = self.0.iter().collect();
        for entry in fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()? {
            let (name, found) = (entry.file_name(), entry.metadata()?);
            let is_kept = match self.0.get(&name) {
                Some(Node::Folder(inner)) if found.is_dir() => {
                    if found.mode() & 0o7777 != 0o755 {
                        set_mode(&entry.path(), 0o755)?;
                    }
                    let last = last.folders.entry(name.clone()).or_default();
                    inner.restore(&entry.path(), last, source).map(|()| true)?
                }
                Some(&Node::File { hash, mode, modified })
                    if last.files.get(&name) == Some(&(stamp(&found), hash)) =>
                {
                    // Two states of the lock files share most files, but not their times.
                    if (found.mode() & 0o777, found.modified()?) != (mode, modified) {
                        let stamp = finish(&File::open(entry.path())?, mode, modified)?;
                        last.files.insert(name.clone(), (stamp, hash));
                    }
                    true
                }
                Some(Node::Link(target)) => {
                    found.is_symlink() && fs::read_link(entry.path())? == *target
                }
                _ => false,
            };
            if is_kept {
                absent.remove(&name);
            } else {
                remove(&entry.path())?;
            }
        }
        absent.into_iter().try_for_each(|(name, node)| node.create(folder, name, last, source))
    }
}

impl Node {
    fn create(
        &self,
        folder: &Path,
        name: &OsString,
        last: &mut Restored,
        source: Source<'_>,
    ) -> io::Result<()> {
        let path = folder.join(name);
        let chown = || source.owner.map_or(Ok(()), |_| lchown(&path, source.owner, source.owner));
        match self {
            Self::Folder(inner) => {
                fs::create_dir(&path)?;
                chown().and_then(|()| set_mode(&path, 0o755))?;
                inner.restore(&path, last.folders.entry(name.clone()).or_default(), source)
            }
            &Self::File { hash, mode, modified } => {
                let mut file = File::create_new(&path)?;
                io::copy(&mut File::open(object(source.objects, hash))?, &mut file)?;
                chown()?;
                last.files.insert(name.clone(), (finish(&file, mode, modified)?, hash));
                Ok(())
            }
            Self::Link(target) => symlink(target, &path).and_then(|()| chown()),
        }
    }
}

fn finish(file: &File, mode: u32, modified: SystemTime) -> io::Result<Stamp> {
    file.set_permissions(Permissions::from_mode(mode))?;
    file.set_modified(modified)?;
    Ok(stamp(&file.metadata()?))
}

fn object(objects: &Path, hash: Hash) -> PathBuf {
    objects.join(blake3::Hash::from(hash).to_hex().as_str())
}

fn store_file(path: &Path, objects: &Path) -> io::Result<Hash> {
    let hash = blake3::Hasher::new().update_reader(File::open(path)?)?.finalize().into();
    if !object(objects, hash).exists() {
        let mut draft = tempfile::NamedTempFile::new_in(objects)?;
        io::copy(&mut File::open(path)?, draft.as_file_mut())?;
        draft.persist(object(objects, hash))?;
    }
    Ok(hash)
}

/// Waits until a change to a file in `folder` would get a later time than any change so far.
pub(crate) fn wait_for_next_tick(folder: &Path) -> io::Result<()> {
    let now =
        || tempfile::tempfile_in(folder)?.metadata().map(|file| (file.ctime(), file.ctime_nsec()));
    let began = now()?;
    while now()? == began {
        thread::sleep(Duration::from_millis(1));
    }
    Ok(())
}

pub(crate) fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(mode))
}

/// Removes whatever is at `path`, even if a program has taken away the right to.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path).or_else(|_| {
            set_mode(path, 0o700)?;
            fs::read_dir(path)?.try_for_each(|entry| remove(&entry?.path()))?;
            fs::remove_dir(path)
        }),
        Ok(_) => fs::remove_file(path),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(cause) => Err(cause),
    }
}

/// Gives `path` and all below it to `owner`.
pub(crate) fn chown_all(path: &Path, owner: Option<u32>) -> io::Result<()> {
    if owner.is_some() && fs::symlink_metadata(path)?.is_dir() {
        fs::read_dir(path)?.try_for_each(|entry| chown_all(&entry?.path(), owner))?;
    }
    owner.map_or(Ok(()), |_| lchown(path, owner, owner))
}
