//! Where an experiment keeps its trials and its result.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use playlab_runner::{
    FolderLock, Store, StoreError, is_vacant, read_versioned, write_atomically, write_versioned,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Finished;
use crate::Error;

const MANIFEST: &str = "experiment.json";
const TRIALS: &str = "trials";
const TRANSCRIPTS: &str = "transcripts";

/// The folder of an audit, a comparison or a pruning. No other process can use it while this lives.
#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
    lock: Arc<FolderLock>,
}

/// All that decides what the stored trials mean.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub seed: u64,
    /// Hashes or values, by names that a user knows.
    pub settings: BTreeMap<String, String>,
    pub fingerprint: BTreeMap<String, String>,
    /// Parts of the fingerprint that the trials write themselves, such as a log.
    pub outputs: BTreeSet<String>,
}

impl Manifest {
    /// The names of what differs in `now`.
    pub fn changes(&self, now: &Self) -> Vec<String> {
        let pairs = [(&self.settings, &now.settings), (&self.fingerprint, &now.fingerprint)];
        let mut changed = BTreeSet::from_iter((self.seed != now.seed).then_some("the seed"));
        for (old, new) in pairs {
            let names = old.keys().chain(new.keys()).filter(|name| !self.outputs.contains(*name));
            changed.extend(names.filter(|it| old.get(*it) != new.get(*it)).map(String::as_str));
        }
        changed.into_iter().map(Into::into).collect()
    }
}

impl Folder {
    /// The name of the page with the result.
    pub const PAGE: &str = "report.html";

    /// Opens the folder of an earlier run, or makes a new or empty one ready. Git ignores it.
    ///
    /// # Errors
    ///
    /// If it holds other files, is in use or cannot be written.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let is_new = !Self::is_at(path);
        if is_new && !is_vacant(path) {
            return Err(Error::NotEmpty(path.into()));
        }
        let lock = FolderLock::try_acquire(path).map_err(StoreError::io("create", path))?;
        let folder =
            Self { path: path.into(), lock: lock.ok_or(Error::InUse(path.into()))?.into() };
        if is_new {
            folder.write_manifest(&Manifest::default())?;
            folder.write(".gitignore", b"*\n")?;
            folder.write(playlab_memory_store::RESULTS_MARKER, b"")?;
        }
        Ok(folder)
    }

    /// Makes a new folder in `parent`, named `KIND-N` with the lowest free number.
    ///
    /// # Errors
    ///
    /// If `parent` cannot be created or written.
    pub fn create_in(parent: &Path, kind: &str) -> Result<Self, Error> {
        fs::create_dir_all(parent).map_err(StoreError::io("create", parent))?;
        let mut number = 1;
        loop {
            let path = parent.join(format!("{kind}-{number}"));
            match fs::create_dir(&path) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => number += 1,
                Err(cause) => return Err(StoreError::io("create", &path)(cause).into()),
                Ok(()) => return Self::open(path),
            }
        }
    }

    /// Whether `path` is such a folder.
    pub fn is_at(path: &Path) -> bool {
        path.join(MANIFEST).is_file()
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A folder inside this one, for one step of a longer experiment.
    pub(crate) fn inner(&self, name: &str) -> Result<Self, StoreError> {
        let path = self.path.join(name);
        fs::create_dir_all(&path).map_err(StoreError::io("create", &path))?;
        Ok(Self { path, lock: Arc::clone(&self.lock) })
    }

    /// What the stored trials were run with, if there are any.
    pub(crate) fn manifest(&self) -> Result<Option<Manifest>, StoreError> {
        let has_trials = !trial_numbers(&self.path).is_empty();
        has_trials.then(|| read_versioned(&self.path.join(MANIFEST))).transpose()
    }

    pub(crate) fn write_manifest(&self, manifest: &Manifest) -> Result<(), StoreError> {
        self.write_json(MANIFEST, manifest)
    }

    pub(crate) fn trial<A: DeserializeOwned>(
        &self,
        number: usize,
    ) -> Result<Option<Finished<A>>, StoreError> {
        self.trials().get(&id(number))
    }

    pub(crate) fn store<A: Serialize>(
        &self,
        number: usize,
        trial: &Finished<A>,
        transcript: Option<String>,
    ) -> Result<(), StoreError> {
        if let Some(text) = transcript {
            self.inner(TRANSCRIPTS)?.write(&format!("{}.txt", id(number)), text.as_bytes())?;
        }
        self.trials().put(&id(number), trial)
    }

    /// Lets a trial run again.
    pub(crate) fn set_aside(&self, number: usize) -> Result<(), StoreError> {
        self.trials().set_aside(&id(number))
    }

    pub(crate) fn transcript(&self, number: usize) -> Option<String> {
        fs::read_to_string(self.path.join(TRANSCRIPTS).join(format!("{}.txt", id(number)))).ok()
    }

    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> Result<(), StoreError> {
        let path = self.path.join(name);
        write_atomically(&path, bytes).map_err(StoreError::io("write", &path))
    }

    pub(crate) fn write_json(&self, name: &str, value: &impl Serialize) -> Result<(), StoreError> {
        write_versioned(&self.path.join(name), value)
    }

    /// An empty patch removes the file, so that no advice of an earlier look is left behind.
    pub(crate) fn write_patch(&self, name: &str, patch: &[u8]) -> Result<(), StoreError> {
        let path = self.path.join(name);
        match (patch.is_empty(), path.exists()) {
            (false, _) => self.write(name, patch),
            (true, true) => fs::remove_file(&path).map_err(StoreError::io("remove", &path)),
            (true, false) => Ok(()),
        }
    }

    fn trials(&self) -> Store {
        Store::new(self.path.join(TRIALS))
    }
}

/// Every trial in the folder at `path`, which need not be locked.
pub(crate) fn stored_trials<A: DeserializeOwned>(
    path: &Path,
) -> Result<Vec<Finished<A>>, StoreError> {
    let store = Store::new(path.join(TRIALS));
    trial_numbers(path)
        .into_iter()
        .filter_map(|number| store.get(&id(number)).transpose())
        .collect()
}

fn trial_numbers(path: &Path) -> BTreeSet<usize> {
    let items = fs::read_dir(path.join(TRIALS)).into_iter().flatten().flatten();
    items.filter_map(|item| item.path().file_stem()?.to_str()?.parse().ok()).collect()
}

fn id(number: usize) -> String {
    format!("{number:05}")
}
