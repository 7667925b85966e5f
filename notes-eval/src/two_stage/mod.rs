//! The audit of one task with a numeric score, in a number of trials that is fixed beforehand.
//!
//! A search runs random halves of the memory and fits a sparse regression. Its suspects are then
//! tested on fresh trials, and only those trials decide a finding, its effect and its interval.
//!
//! ```
//! use playlab_notes_eval::two_stage::{Audit, Error, Outcome, Settings, Trial, Verdict};
//! use playlab_memory_store::Snapshot;
//!
//! let notes: String = (1..=100).map(|cube| format!("- Cube {cube} is red.\n")).collect();
//! let mut memory = Snapshot::default();
//! memory.insert("NOTES.md", notes + "- Never use Place.\n")?;
//!
//! let mut settings = Settings::default();
//! settings.trials = Some(48);
//! let audit = Audit::new(memory, &settings)?;
//! let score = |trial: &Trial| {
//!     let misled = audit.memory(trial).text("NOTES.md").is_some_and(|it| it.contains("Place"));
//!     Outcome::Score(if misled { 1.0 } else { 5.0 })
//! };
//! let report = audit.run(|batch| Ok::<_, Error>(batch.iter().map(score).collect()))?;
//! assert_eq!(report.findings[0].entries[0].text, "Never use Place.");
//! assert_eq!((report.findings[0].verdict, report.findings[0].effect), (Verdict::Hurts, -4.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod confirm;
mod design;
mod failures;
mod plan;
mod plot;
mod regression;
mod report;
mod search;
mod split;
mod summary;
#[cfg(test)]
mod tests;
mod trial;

use std::collections::HashSet;

use playlab_memory_store::{Entry, EntryId, Snapshot};
use serde::{Deserialize, Serialize};

pub use plan::Step;
pub use report::{FailedTrial, Finding, Report};
pub use trial::{Outcome, Phase, Trial};

pub use crate::Failure;
use crate::audit::group;
pub use crate::audit::{Measure, Verdict};
use trial::Unit;

/// With fewer trials no outcome could be a finding.
pub const MIN_TRIALS: usize = 16;
/// The most trials that an audit plans.
pub const MAX_TRIALS: usize = 10_000;

/// Why an audit cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum Error {
    #[error("the memory has no entries to audit")]
    NoEntries,
    #[error("an audit takes from {MIN_TRIALS} to {MAX_TRIALS} trials, not {0}")]
    Trials(usize),
    #[error("{count} trials in a row failed, from trial {from} on. The first: {first}")]
    AllFailed { from: usize, count: usize, first: Failure },
    #[error("{given} outcomes were given for {asked} trials")]
    Outcomes { asked: usize, given: usize },
}

/// Everything beside the memory and the task that decides an audit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// How many trials to run. The default grows from 48 to 120 at 200 notes and 200 at 2,000.
    pub trials: Option<usize>,
    /// Decides the halves and the trials' own seeds.
    pub seed: u64,
    /// Whether the best score is the lowest.
    pub lower_is_better: bool,
    /// Sets of entries to test as one, beside the near-duplicates that are found unaided.
    pub together: Vec<Vec<EntryId>>,
    /// Entries that every trial keeps, and that are not tested.
    pub keep: Vec<EntryId>,
}

/// The audit of one memory. It does no I/O, and the same outcomes give the same report.
#[derive(Clone, Debug)]
pub struct Audit {
    memory: Snapshot,
    entries: Vec<Entry>,
    groups: Vec<Unit>,
    trials: usize,
    settings: Settings,
}

impl Audit {
    /// Splits the memory and groups its near-duplicates.
    ///
    /// # Errors
    ///
    /// If no entry is left to test, or the number of trials is not from [`MIN_TRIALS`] to
    /// [`MAX_TRIALS`].
    pub fn new(memory: Snapshot, settings: &Settings) -> Result<Self, Error> {
        let kept: HashSet<&EntryId> = settings.keep.iter().collect();
        let mut entries = memory.entries();
        entries.retain(|entry| !kept.contains(&entry.id));
        if entries.is_empty() {
            return Err(Error::NoEntries);
        }
        let groups = group(&entries, &settings.together);
        let fitting = 80.0 * (entries.len() as f64).log10() - 64.0;
        let trials = settings.trials.unwrap_or(fitting.max(48.0) as usize);
        if !(MIN_TRIALS..=MAX_TRIALS).contains(&trials) {
            return Err(Error::Trials(trials));
        }
        let settings = Settings { trials: Some(trials), ..settings.clone() };
        Ok(Self { memory, entries, groups, trials, settings })
    }

    /// The entries under audit.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The whole memory.
    pub fn snapshot(&self) -> &Snapshot {
        &self.memory
    }

    /// The entries that are tested as one, by their places among the [entries](Self::entries).
    pub fn groups(&self) -> &[Vec<usize>] {
        &self.groups
    }

    /// Its settings, with the number of trials filled in.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How many trials it runs.
    pub fn trials(&self) -> usize {
        self.trials
    }

    /// For each of the [entries](Self::entries), whether a trial of this audit has it.
    pub fn kept(&self, trial: &Trial) -> impl Iterator<Item = bool> {
        (0..self.entries.len()).map(|entry| trial.kept.get(entry) == Some(&true))
    }

    /// The memory that a trial runs with.
    pub fn memory(&self, trial: &Trial) -> Snapshot {
        let entries = self.entries.iter().zip(self.kept(trial));
        self.without(entries.filter(|(_, kept)| !kept).map(|(entry, _)| entry))
    }

    /// A patch that removes the notes that hurt, for `patch -p1`. Empty if none does.
    pub fn patch(&self, report: &Report) -> Vec<u8> {
        let harmful = report.findings.iter().filter(|finding| finding.verdict == Verdict::Hurts);
        self.memory.patch_to(&self.without(harmful.flat_map(|finding| &finding.entries)))
    }

    /// Whether only their similar wording groups these entries, and not a setting.
    fn is_splittable(&self, group: &[usize]) -> bool {
        let entries = || group.iter().map(|&at| &self.entries[at]);
        let is_bound =
            |entry: &Entry| self.settings.together.iter().any(|it| it.contains(&entry.id));
        entries().any(|entry| entry.text != self.entries[group[0]].text) && !entries().any(is_bound)
    }

    fn without<'a>(&self, entries: impl Iterator<Item = &'a Entry>) -> Snapshot {
        let ids: HashSet<EntryId> = entries.map(|entry| entry.id).collect();
        self.memory.erase(|entry| ids.contains(&entry.id)).snapshot
    }
}
