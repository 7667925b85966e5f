//! Results as JSON files that carry a format version.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Durability, write_atomically_with};

const FORMAT: u32 = 1;

/// A folder with one file for each job's result, which is a struct or a map.
#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

/// Why a stored file cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum StoreError {
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("{} is damaged: {cause}", path.display())]
    Damaged { path: PathBuf, cause: serde_json::Error },
    #[error("{} is in format {found}, which a newer playlab wrote; upgrade to read it", path.display())]
    Newer { path: PathBuf, found: u32 },
}

impl StoreError {
    /// For `map_err`, with the verb for what was tried on `path`.
    pub fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { action, path: path.into(), cause }
    }
}

impl Store {
    /// The store in `folder`, which is created with the first result.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The result of the job `id`. A damaged file counts as a job that has not run.
    ///
    /// # Errors
    ///
    /// When the file cannot be read, or is in a newer format.
    pub fn get<T: DeserializeOwned>(&self, id: &str) -> Result<Option<T>, StoreError> {
        match read_versioned(&self.path(id)) {
            Ok(result) => Ok(Some(result)),
            Err(StoreError::Io { cause, .. }) if cause.kind() == io::ErrorKind::NotFound => {
                Ok(None)
            }
            Err(StoreError::Damaged { .. }) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Stores the result of the job `id`.
    ///
    /// # Errors
    ///
    /// When the folder cannot be written.
    pub fn put(&self, id: &str, result: &impl Serialize) -> Result<(), StoreError> {
        fs::create_dir_all(&self.folder).map_err(StoreError::io("create", &self.folder))?;
        write_versioned(&self.path(id), result)
    }

    /// The stored result of the job `id`, or else that of `run`, which is then stored.
    ///
    /// # Errors
    ///
    /// Those of [`get`](Self::get), [`put`](Self::put) and `run`.
    pub fn get_or_run<T: Serialize + DeserializeOwned, E: From<StoreError>>(
        &self,
        id: &str,
        run: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        if let Some(result) = self.get(id)? {
            return Ok(result);
        }
        let result = run()?;
        self.put(id, &result)?;
        Ok(result)
    }

    /// Lets the job `id` run again. Its result stays beside the others, as `ID.failed.json`.
    ///
    /// # Errors
    ///
    /// When it has no result, or the folder cannot be written.
    pub fn set_aside(&self, id: &str) -> Result<(), StoreError> {
        let path = self.path(id);
        fs::rename(&path, path.with_extension("failed.json")).map_err(StoreError::io("move", &path))
    }

    /// The file of the job `id`.
    pub fn path(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }
}

/// Writes the fields of `content` as JSON, after the format's version and playlab's.
///
/// # Errors
///
/// When `content` is no struct or map, or the file cannot be written.
pub fn write_versioned(path: &Path, content: &impl Serialize) -> Result<(), StoreError> {
    write_versioned_with(path, content, Durability::Synced)
}

/// As [`write_versioned`], with a choice of durability.
///
/// # Errors
///
/// Those of [`write_versioned`].
pub fn write_versioned_with(
    path: &Path,
    content: &impl Serialize,
    durability: Durability,
) -> Result<(), StoreError> {
    #[derive(Serialize)]
    struct Versioned<'a, T> {
        format: u32,
        playlab: &'a str,
        #[serde(flatten)]
        content: &'a T,
    }
    let versioned = Versioned { format: FORMAT, playlab: env!("CARGO_PKG_VERSION"), content };
    let json = serde_json::to_vec_pretty(&versioned).map_err(io::Error::from);
    let written = json.and_then(|json| write_atomically_with(path, &json, durability));
    written.map_err(StoreError::io("write", path))
}

/// Reads what [`write_versioned`] wrote.
///
/// # Errors
///
/// When the file cannot be read, is damaged or is in a newer format.
pub fn read_versioned<T: DeserializeOwned>(path: &Path) -> Result<T, StoreError> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let bytes = fs::read(path).map_err(StoreError::io("read", path))?;
    let damaged = |cause| StoreError::Damaged { path: path.into(), cause };
    match serde_json::from_slice::<Header>(&bytes).map_err(damaged)?.format {
        found if found > FORMAT => Err(StoreError::Newer { path: path.into(), found }),
        _ => serde_json::from_slice(&bytes).map_err(damaged),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Count {
        value: u32,
    }

    #[test]
    fn a_job_runs_once_unless_its_result_is_damaged_or_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path().join("results"));
        let run = |value: u32| {
            store.get_or_run("a", || Ok::<_, StoreError>(Count { value })).unwrap().value
        };
        assert_eq!([run(1), run(2)], [1, 1]);
        fs::write(store.path("a"), "{\"format\": 1, \"res").unwrap();
        assert_eq!(run(3), 3);
        store.set_aside("a").unwrap();
        assert_eq!((run(4), store.get("a.failed").unwrap()), (4, Some(Count { value: 3 })));
    }

    #[test]
    fn a_newer_format_is_refused_and_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path());
        fs::write(store.path("a"), r#"{"format": 2}"#).unwrap();
        let error = store.get_or_run("a", || Ok::<_, StoreError>(Count { value: 1 })).unwrap_err();
        assert!(matches!(error, StoreError::Newer { found: 2, .. }), "{error}");
    }
}
