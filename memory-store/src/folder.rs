//! Snapshots to and from folders on disk, whatever their owner left in them.

use std::fmt;
use std::fs::{self, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::snapshot::File;
use crate::{Error, Snapshot};

/// The most that a memory's files may hold together.
pub const MAX_BYTES: u64 = 64 << 20;
/// The most files that a memory may have.
pub const MAX_FILES: usize = 20_000;

/// Where a folder keeps its own versions.
pub(crate) const HISTORY_FOLDER: &str = ".playlab";

/// A folder as it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// Its regular files.
    pub snapshot: Snapshot,
    /// Everything else, sorted by path.
    pub skipped: Vec<Skipped>,
}

/// Something in a folder that is not in its snapshot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// Relative to the folder.
    pub path: String,
    /// Why it was passed over.
    pub reason: SkipReason,
}

/// Why something was passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SkipReason {
    /// A symbolic link.
    Link,
    /// A pipe, a socket or a device.
    Special,
    /// The data of a version control system, which would keep erased notes alive.
    Repository,
    /// A name that is not UTF-8.
    BadName,
    /// The system refused to read it.
    Unreadable,
    /// It would take the memory past its limits.
    TooLarge,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match self.reason {
            SkipReason::Link => "links are not followed",
            SkipReason::Special => "a pipe, a socket or a device",
            SkipReason::Repository => "version control data",
            SkipReason::BadName => "its name is not UTF-8",
            SkipReason::Unreadable => "it cannot be read",
            SkipReason::TooLarge => "it does not fit in the memory's size limit",
        };
        write!(f, "passed over {}: {reason}", self.path)
    }
}

impl Snapshot {
    /// Reads a folder, or one file as if it were alone in a folder.
    ///
    /// Fails past [`MAX_BYTES`] or [`MAX_FILES`]. Links inside the folder are never followed.
    pub fn read(path: impl AsRef<Path>) -> Result<Reading, Error> {
        let path = path.as_ref();
        let listing = Listing::of(path)?;
        let bytes = listing.files.iter().fold(0, |sum, file| file.size.saturating_add(sum));
        if bytes > MAX_BYTES || listing.files.len() > MAX_FILES {
            return Err(Error::TooLarge { path: path.into() });
        }
        Ok(listing.read())
    }

    /// As [`read`](Self::read), but passes over the largest files of a folder that is too large,
    /// so that an agent which filled its workspace keeps its notes.
    pub fn read_what_fits(path: impl AsRef<Path>) -> Result<Reading, Error> {
        Ok(Listing::of(path.as_ref())?.read())
    }

    /// Writes the files into a folder that is new or empty.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let folder = folder.as_ref();
        if folder.exists() && !fs::read_dir(folder).is_ok_and(|mut items| items.next().is_none()) {
            return Err(Error::NotEmpty { path: folder.into() });
        }
        fs::create_dir_all(folder).map_err(Error::writing(folder))?;
        for (path, file) in &self.files {
            let path = folder.join(path);
            create(&path, file).map_err(Error::writing(&path))?;
        }
        Ok(())
    }
}

struct Listed {
    name: String,
    location: PathBuf,
    size: u64,
}

#[derive(Default)]
struct Listing {
    files: Vec<Listed>,
    skipped: Vec<Skipped>,
}

impl Listing {
    fn of(root: &Path) -> Result<Self, Error> {
        let mut listing = Self::default();
        let metadata = fs::metadata(root).map_err(Error::reading(root))?;
        if metadata.is_file() {
            let name = root.file_name().unwrap_or_default().to_string_lossy().into_owned();
            // The caller named this path, so it may be a link.
            let location = root.canonicalize().map_err(Error::reading(root))?;
            listing.files.push(Listed { name, location, size: metadata.len() });
            return Ok(listing);
        }
        let mut folders = Vec::new();
        listing.list(root, "", &mut folders).map_err(Error::reading(root))?;
        while let Some(name) = folders.pop() {
            if listing.list(&root.join(&name), &format!("{name}/"), &mut folders).is_err() {
                listing.skipped.push(Skipped { path: name, reason: SkipReason::Unreadable });
            }
        }
        Ok(listing)
    }

    fn list(&mut self, folder: &Path, prefix: &str, folders: &mut Vec<String>) -> io::Result<()> {
        for item in fs::read_dir(folder)? {
            let item = item?;
            let name = format!("{prefix}{}", item.file_name().to_string_lossy());
            let reason = match (item.file_name().to_str(), item.metadata()) {
                (None, _) => SkipReason::BadName,
                (Some(HISTORY_FOLDER), _) => continue,
                (Some(".git" | ".hg" | ".jj" | ".svn"), _) => SkipReason::Repository,
                (_, Err(_)) => SkipReason::Unreadable,
                (_, Ok(metadata)) if metadata.is_symlink() => SkipReason::Link,
                (_, Ok(metadata)) if metadata.is_dir() => {
                    folders.push(name);
                    continue;
                }
                (_, Ok(metadata)) if metadata.is_file() => {
                    self.files.push(Listed { name, location: item.path(), size: metadata.len() });
                    continue;
                }
                _ => SkipReason::Special,
            };
            self.skipped.push(Skipped { path: name, reason });
        }
        Ok(())
    }

    /// Reads shallow and small files first, so that a flood of others cannot crowd out the notes.
    fn read(self) -> Reading {
        let Self { mut files, mut skipped } = self;
        let large = |file: &Listed| file.size > MAX_BYTES / 64;
        files.sort_by_cached_key(|file| {
            (large(file), file.name.matches('/').count(), file.size, file.name.clone())
        });
        let mut snapshot = Snapshot::default();
        let mut room = MAX_BYTES;
        for listed in files {
            let fits = listed.size <= room && snapshot.files.len() < MAX_FILES;
            let file = if fits { load(&listed) } else { Err(SkipReason::TooLarge) };
            match file {
                Ok(file) => {
                    room -= file.bytes.len() as u64;
                    snapshot.files.insert(listed.name, file);
                }
                Err(reason) => skipped.push(Skipped { path: listed.name, reason }),
            }
        }
        skipped.sort_by(|a, b| a.path.cmp(&b.path));
        Reading { snapshot, skipped }
    }
}

fn load(listed: &Listed) -> Result<File, SkipReason> {
    let unreadable = |_| SkipReason::Unreadable;
    let mut options = OpenOptions::new();
    // The file may have become a link or a pipe since it was listed.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        libc::O_NOFOLLOW | libc::O_NONBLOCK,
    );
    let file = options.read(true).open(&listed.location).map_err(unreadable)?;
    let metadata = file.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(SkipReason::Special);
    }
    let mut bytes = Vec::with_capacity(listed.size as usize);
    file.take(listed.size).read_to_end(&mut bytes).map_err(unreadable)?;
    #[cfg(unix)]
    let executable = std::os::unix::fs::MetadataExt::mode(&metadata) & 0o100 != 0;
    #[cfg(not(unix))]
    let executable = false;
    Ok(File { bytes: bytes.into(), executable })
}

/// Creates a file that does not exist yet, and its folders.
pub(crate) fn create(path: &Path, file: &File) -> io::Result<()> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent)?;
    }
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        if file.executable { 0o777 } else { 0o666 },
    );
    options.write(true).create_new(true).open(path)?.write_all(&file.bytes)
}
