//! The one process that may change a study's folder.

use std::fs::{self, File, TryLockError};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{io, thread};

use playlab_agent_harness::{Outcome, Status};
use playlab_memory_store::Snapshot;

use super::stored::{self, DRAFT};
use super::{
    ATTEMPT, Attempt, LOCK, MANIFEST, Manifest, RESULT, Scratch, StudyFolder, change, subfolders,
};
use crate::{Job, JobResult, Study, StudyError};

/// A quicker job that called no model is cheaper to run again after a power cut than to sync.
const WORTH_A_SYNC: f64 = 2.0;

/// A study's folder, locked until this is dropped or its process ends.
pub(crate) struct Writer {
    folder: StudyFolder,
    set_aside: AtomicUsize,
    _lock: File,
}

impl Deref for Writer {
    type Target = StudyFolder;

    fn deref(&self) -> &StudyFolder {
        &self.folder
    }
}

impl Writer {
    /// Refuses a folder that `study` may not use, and changes nothing.
    pub fn check(path: &Path, study: &Study) -> Result<(), StudyError> {
        match StudyFolder::open(path) {
            Ok(stored) => change::check(&stored, &study.design),
            Err(StudyError::NotAStudy(_)) if is_vacant(path) => Ok(()),
            Err(StudyError::NotAStudy(path)) => Err(StudyError::Occupied(path)),
            Err(error) => Err(error),
        }
    }

    /// Takes the folder for `study`, and clears up after a run that was killed.
    pub fn open(path: &Path, study: &Study) -> Result<Self, StudyError> {
        Self::check(path, study)?;
        fs::create_dir_all(path).map_err(StudyError::io("create", path))?;
        let lock = lock(path)?;
        // Another run may have come and gone while this one waited for the lock.
        Self::check(path, study)?;

        let file = std::path::absolute(&study.file).map_err(StudyError::io("find", &study.file))?;
        let file = file.to_string_lossy().into_owned().into();
        let manifest = Manifest { file, text: study.text.clone(), design: study.design.clone() };
        if !StudyFolder::open(path).is_ok_and(|stored| stored.manifest == manifest) {
            stored::write(&path.join(MANIFEST), &manifest, true)?;
        }
        let numbers = subfolders(&path.join("aside"))?.into_iter().filter_map(|folder| {
            folder.file_name()?.to_str()?.split('-').next()?.parse::<usize>().ok()
        });
        let set_aside = AtomicUsize::new(numbers.max().unwrap_or(0));
        let folder = StudyFolder { path: path.into(), manifest };
        let writer = Self { folder, set_aside, _lock: lock };
        remove_drafts(path);
        remove_drafts(&path.join("memories"));
        for cast in study.casts.values() {
            writer.keep_memory(&cast.template, true)?;
        }
        for folder in subfolders(&path.join("running"))? {
            writer.recover(&folder)?;
        }
        Ok(writer)
    }

    /// Stores a memory under its hash, and gives the hash.
    pub fn keep_memory(&self, memory: &Snapshot, sync: bool) -> Result<String, StudyError> {
        let (hash, bytes) = (memory.hash(), memory.to_bytes());
        let path = self.memory_path(&hash);
        if !fs::metadata(&path).is_ok_and(|stored| stored.len() == bytes.len() as u64) {
            create_parent(&path)?;
            stored::write_whole(&path, &bytes, sync)?;
        }
        Ok(hash)
    }

    /// Makes the folder for the artifacts of an attempt at `job`, and numbers its [`Scratch`].
    pub fn begin(&self, job: &Job) -> Result<(PathBuf, u64), StudyError> {
        let folder = self.running(job);
        fs::create_dir_all(&folder).map_err(StudyError::io("create", &folder))?;
        let (started, scratch) = (jiff::Timestamp::now(), Scratch::new_number());
        stored::write(
            &folder.join(ATTEMPT),
            &Attempt { job: job.clone(), started, scratch },
            false,
        )?;
        Ok((folder, scratch))
    }

    /// Files the result of an attempt that need not be made again.
    pub fn finish(&self, result: &JobResult) -> Result<(), StudyError> {
        let folder = self.running(&result.job);
        let sync = Self::is_worth_a_sync(result);
        if sync {
            sync_files(&folder).map_err(StudyError::io("write", &folder))?;
        }
        stored::write(&folder.join(RESULT), result, sync)?;
        self.file_away(&folder, &result.job)
    }

    /// Keeps the files of an attempt that must be made again.
    pub fn abandon(&self, result: &JobResult, left: Option<Snapshot>) -> Result<(), StudyError> {
        let folder = self.running(&result.job);
        keep_remains(&folder, result, left);
        self.move_aside(&folder)
    }

    /// Sets aside a finished job, so that it runs again.
    pub fn retract(&self, job: &Job) -> Result<(), StudyError> {
        self.move_aside(&self.path.join(job.folder()))
    }

    pub fn is_worth_a_sync(result: &JobResult) -> bool {
        result.seconds >= WORTH_A_SYNC || result.outcome.spent.calls > 0
    }

    fn recover(&self, folder: &Path) -> Result<(), StudyError> {
        let attempt = stored::read::<Attempt>(&folder.join(ATTEMPT)).ok();
        let attempt = attempt.filter(|attempt| self.running(&attempt.job) == folder);
        let stored = stored::read::<JobResult>(&folder.join(RESULT));
        // The scratch folder goes before the file that has its number, as this run may be killed too.
        if let Some(attempt) = attempt {
            let scratch = Scratch::left_behind(attempt.scratch);
            if stored.is_err() {
                let mut outcome = Outcome::default();
                (outcome.status, outcome.detail) =
                    (Status::Interrupted, "the run ended abruptly".into());
                let left = Snapshot::read_what_fits(scratch.workspace()).ok().map(|it| it.snapshot);
                keep_remains(folder, &JobResult::new(&attempt.job, outcome), left);
            }
        }
        match stored {
            Ok(result) if !result.outcome.status.is_resumable() => {
                self.file_away(folder, &result.job)
            }
            _ => self.move_aside(folder),
        }
    }

    fn file_away(&self, folder: &Path, job: &Job) -> Result<(), StudyError> {
        let place = self.path.join(job.folder());
        if place.exists() {
            self.move_aside(&place)?;
        }
        let _ = fs::remove_file(folder.join(ATTEMPT));
        create_parent(&place)?;
        fs::rename(folder, &place).map_err(StudyError::io("write", &place))
    }

    fn move_aside(&self, folder: &Path) -> Result<(), StudyError> {
        let number = self.set_aside.fetch_add(1, Ordering::Relaxed) + 1;
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let place = self.path.join("aside").join(format!("{number:06}-{name}"));
        let _ = fs::remove_file(folder.join(ATTEMPT));
        create_parent(&place)?;
        fs::rename(folder, &place).map_err(StudyError::io("write", &place))
    }

    fn running(&self, job: &Job) -> PathBuf {
        self.path.join(job.running_folder())
    }
}

/// Whether there is nothing at `path` but what a run leaves that is killed as it starts.
pub(crate) fn is_vacant(path: &Path) -> bool {
    let is_ours = |name: &str| name == LOCK || name == "lost+found" || name.starts_with(DRAFT);
    match fs::read_dir(path) {
        Ok(items) => items.flatten().all(|item| is_ours(&item.file_name().to_string_lossy())),
        Err(cause) => cause.kind() == io::ErrorKind::NotFound,
    }
}

/// On a full disk this fails, and the folder can still be moved aside.
fn keep_remains(folder: &Path, result: &JobResult, left: Option<Snapshot>) {
    let _ = left.map(|left| left.write(folder.join("workspace")));
    let _ = stored::write(&folder.join(RESULT), result, false);
}

fn remove_drafts(folder: &Path) {
    let items = fs::read_dir(folder).into_iter().flatten().flatten();
    for draft in items.filter(|item| item.file_name().to_string_lossy().starts_with(DRAFT)) {
        let _ = fs::remove_file(draft.path());
    }
}

pub(crate) fn lock(folder: &Path) -> Result<File, StudyError> {
    let path = folder.join(LOCK);
    let file = File::options().append(true).create(true).open(&path);
    let file = file.map_err(StudyError::io("write", &path))?;
    // `study status` holds the lock for a moment, to see whether it is free.
    for _ in 0..25 {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(20)),
            Err(TryLockError::Error(cause)) => return Err(StudyError::io("lock", &path)(cause)),
        }
    }
    Err(StudyError::InUse(folder.into()))
}

fn create_parent(path: &Path) -> Result<(), StudyError> {
    let parent = path.parent().unwrap_or(path);
    fs::create_dir_all(parent).map_err(StudyError::io("create", parent))
}

fn sync_files(folder: &Path) -> io::Result<()> {
    for item in fs::read_dir(folder)? {
        let item = item?;
        if item.file_type()?.is_file() {
            File::open(item.path())?.sync_all()?;
        }
    }
    Ok(())
}
