//! The folder in which an audit keeps its trials and leaves its results.

use std::fs::{self, File, TryLockError};
use std::ops::Range;
use std::path::{Path, PathBuf};

use playlab_memory_store::EntryId;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{AgentTask, Audit, AuditError, Outcome, Phase, Report, Trial};
use crate::folder::{stored, write_whole};
use crate::{StudyError, StudyFolder, seed};

pub(super) const FINDINGS: &str = "findings.json";
pub(super) const MANIFEST: &str = "audit.json";
const LOCK: &str = ".lock";

/// An audit's folder, held against other processes until it is dropped.
#[derive(Debug)]
pub struct AuditFolder {
    path: PathBuf,
    _lock: File,
}

/// Everything that decides the trials and their outcomes.
#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    pub settings: Map<String, Value>,
    /// In the order of each trial's `kept`.
    pub entries: Vec<EntryId>,
}

#[derive(Serialize, Deserialize)]
struct StoredTrial {
    number: usize,
    seed: u32,
    phase: Phase,
    /// A 1 or a 0 for each entry.
    kept: String,
    outcome: Outcome,
}

impl AuditFolder {
    /// Starts a folder, or takes up one that holds the same audit of the same `task`.
    pub fn open(path: &Path, audit: &Audit, task: &str) -> Result<Self, AuditError> {
        let is_ours = |name: &str| name == LOCK || name.starts_with(stored::DRAFT);
        let is_unused = |mut items: fs::ReadDir| {
            items.all(|item| item.is_ok_and(|it| is_ours(&it.file_name().to_string_lossy())))
        };
        let manifest_path = path.join(MANIFEST);
        if path.exists() && !manifest_path.exists() && !fs::read_dir(path).is_ok_and(is_unused) {
            return Err(AuditError::Occupied(path.into()));
        }
        fs::create_dir_all(path).map_err(StudyError::io("create", path))?;
        let lock = File::create(path.join(LOCK)).map_err(StudyError::io("write in", path))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(AuditError::InUse(path.into())),
            // A file system without locks should not prevent an audit.
            Ok(()) | Err(TryLockError::Error(_)) => {}
        }
        let manifest = Manifest::of(audit, task);
        if manifest_path.exists() {
            let differences = manifest.differences_from(&stored::read(&manifest_path)?);
            if !differences.is_empty() {
                return Err(AuditError::Changed { folder: path.into(), differences });
            }
        } else {
            stored::write(&manifest_path, &manifest, true)?;
        }
        let trials = path.join("trials");
        fs::create_dir_all(&trials).map_err(StudyError::io("create", &trials))?;
        Ok(Self { path: path.into(), _lock: lock })
    }

    /// Starts or takes up the folder of this audit under the study's `audits`, which the viewer shows.
    pub fn open_in_study(
        study: &StudyFolder,
        audit: &Audit,
        task: &AgentTask,
    ) -> Result<Self, AuditError> {
        let (audits, task, mut number) = (study.path().join("audits"), task.to_string(), 1);
        loop {
            let path = audits.join(format!("{}-{number}", task.replace(' ', "-")));
            match Self::open(&path, audit, &task) {
                Err(AuditError::Changed { .. } | AuditError::Occupied(_)) => number += 1,
                opened => return opened,
            }
        }
    }

    /// The plot of the findings, once the audit is done.
    pub fn plot_path(&self) -> PathBuf {
        self.path.join("findings.svg")
    }

    /// The patch that removes the harmful notes, if the audit found any.
    pub fn patch_path(&self) -> PathBuf {
        self.path.join("remove-harmful.patch")
    }

    /// A damaged file counts as a trial that has not run.
    pub(super) fn outcome(&self, trial: &Trial) -> Option<Outcome> {
        let stored: StoredTrial = stored::read(&self.trial_path(trial.number)).ok()?;
        (stored.seed == trial.seed && stored.kept == digits(trial)).then_some(stored.outcome)
    }

    pub(super) fn keep(&self, trial: &Trial, outcome: &Outcome) -> Result<(), StudyError> {
        let Trial { number, seed, phase, .. } = *trial;
        let record =
            StoredTrial { number, seed, phase, kept: digits(trial), outcome: outcome.clone() };
        stored::write(&self.trial_path(number), &record, true)
    }

    /// Lets these trials run again. Until one has given a score, the task may be changed too.
    pub(super) fn set_aside(&self, numbers: Range<usize>) -> Result<(), StudyError> {
        let trials = self.path.join("trials");
        if numbers.start == 1 {
            fs::remove_dir_all(&trials).map_err(StudyError::io("remove", &trials))?;
            let manifest = self.path.join(MANIFEST);
            return fs::remove_file(&manifest).map_err(StudyError::io("remove", &manifest));
        }
        numbers.map(|number| self.trial_path(number)).try_for_each(|path| {
            let aside = path.with_extension("failed.json");
            fs::rename(&path, aside).map_err(StudyError::io("move", &path))
        })
    }

    pub(super) fn finish(&self, audit: &Audit, report: &Report) -> Result<(), StudyError> {
        stored::write(&self.path.join(FINDINGS), report, false)?;
        write_whole(&self.plot_path(), report.plot().as_bytes(), false)?;
        let patch = audit.patch(report);
        if patch.is_empty() { Ok(()) } else { write_whole(&self.patch_path(), &patch, false) }
    }

    fn trial_path(&self, number: usize) -> PathBuf {
        self.path.join("trials").join(format!("{number:04}.json"))
    }
}

fn digits(trial: &Trial) -> String {
    trial.kept().iter().map(|&kept| if kept { '1' } else { '0' }).collect()
}

impl Manifest {
    fn of(audit: &Audit, task: &str) -> Self {
        let audit = &audit.0;
        let entries: Vec<EntryId> = audit.entries().iter().map(|entry| entry.id).collect();
        let settings = [
            ("task", json!(task)),
            ("memory", json!(audit.snapshot().hash()[..32])),
            (
                "grouping",
                json!(seed::digest(&(&entries, audit.groups(), &audit.settings().together))),
            ),
            ("trials", json!(audit.trials())),
            ("seed", json!(audit.settings().seed)),
        ];
        Self { settings: settings.into_iter().map(|(key, it)| (key.into(), it)).collect(), entries }
    }

    fn differences_from(&self, old: &Self) -> Vec<String> {
        let difference = |(name, now): (&String, &Value)| {
            let was = old.settings.get(name).unwrap_or(&Value::Null);
            (was != now).then(|| format!("{name}: was {was}, is now {now}"))
        };
        self.settings.iter().filter_map(difference).collect()
    }
}
