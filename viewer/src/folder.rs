//! The one folder that a site may read.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Component, Path, PathBuf};

use crate::reply::PageError;

/// A folder whose own path has no links in it.
#[derive(Clone)]
pub struct Folder(PathBuf);

impl Folder {
    pub fn new(canonical: PathBuf) -> Self {
        Self(canonical)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// A file or folder below this one that is reached through no link. A pipe is refused too,
    /// since reading it would never end.
    pub fn find(&self, relative: impl AsRef<Path>) -> Result<PathBuf, PageError> {
        let (relative, mut path) = (relative.as_ref(), self.0.clone());
        for step in relative.components() {
            let Component::Normal(name) = step else { return Err(PageError::NotFound) };
            path.push(name);
            let found = fs::symlink_metadata(&path).map_err(|_| PageError::NotFound)?;
            if !found.is_file() && !found.is_dir() {
                let name = relative.display();
                return Err(PageError::Unreadable(format!("{name} is a link or a special file")));
            }
        }
        Ok(path)
    }

    /// As [`find`](Self::find), for what need not be there.
    pub fn optional(&self, relative: impl AsRef<Path>) -> Result<Option<PathBuf>, PageError> {
        match self.find(relative) {
            Err(PageError::NotFound) => Ok(None),
            found => found.map(Some),
        }
    }

    pub fn text(&self, relative: &str) -> Result<String, PageError> {
        let bytes = fs::read(self.find(relative)?).map_err(PageError::unreadable)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    /// A number that changes when `extra` or any of these files does.
    pub fn fingerprint(
        &self,
        files: impl IntoIterator<Item: AsRef<Path>>,
        extra: impl Hash,
    ) -> u64 {
        let mut hasher = DefaultHasher::new();
        extra.hash(&mut hasher);
        for file in files {
            let found = fs::symlink_metadata(self.0.join(file)).ok();
            found.map(|found| (found.len(), found.modified().ok())).hash(&mut hasher);
        }
        hasher.finish()
    }
}
