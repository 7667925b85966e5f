//! Finds the notes that help and those that hurt, in far fewer trials than there are notes.
//!
//! A search runs random halves of the memory and fits a sparse regression. Its suspects are then
//! tested on fresh trials, and only those trials decide a finding, its effect and its interval.
//!
//! ```
//! use playlab_eval_suite::audit::{Audit, AuditError, Outcome, Settings, Trial, Verdict};
//! use playlab_memory_store::Snapshot;
//!
//! let notes: String = (1..=100).map(|cube| format!("- Cube {cube} is red.\n")).collect();
//! let mut memory = Snapshot::default();
//! memory.insert("NOTES.md", notes + "- Never use Place.\n")?;
//!
//! let audit = Audit::new(memory, &Settings { trials: Some(48), ..Settings::default() })?;
//! let score = |trial: &Trial| {
//!     let misled = audit.memory(trial).text("NOTES.md").is_some_and(|it| it.contains("Place"));
//!     Outcome::Score(if misled { 1.0 } else { 5.0 })
//! };
//! let report = audit.run(|wave| Ok::<_, AuditError>(wave.iter().map(score).collect()))?;
//! assert_eq!(report.findings[0].entries[0].text, "Never use Place.");
//! assert_eq!((report.findings[0].verdict, report.findings[0].effect), (Verdict::Hurts, -4.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod command;
mod confirm;
mod error;
mod failures;
mod folder;
mod halves;
mod plan;
mod plot;
mod pool;
mod regression;
mod report;
mod search;
#[cfg(test)]
mod tests;
mod trial;
mod words;

use std::collections::HashSet;

use playlab_memory_store::{Entry, EntryId, Snapshot, near_duplicates};
use serde::{Deserialize, Serialize};

pub use agent::AgentTask;
pub use command::CommandTask;
pub use error::AuditError;
pub use folder::AuditFolder;
pub use plan::Step;
pub use pool::{Pool, Progress};
pub use report::{FailedTrial, Finding, Measure, Report, Verdict};
pub use trial::{Failure, Outcome, Phase, Trial};

/// With fewer trials no outcome could be a finding.
pub const MIN_TRIALS: usize = 16;
/// The most trials that an audit plans.
pub const MAX_TRIALS: usize = 10_000;

/// Everything beside the memory and the task that decides an audit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// For each entry, the group with which it is kept or dropped.
    group_of: Vec<usize>,
    groups: usize,
    trials: usize,
    settings: Settings,
}

impl Audit {
    /// Splits the memory and groups its near-duplicates.
    pub fn new(memory: Snapshot, settings: &Settings) -> Result<Self, AuditError> {
        let kept: HashSet<&EntryId> = settings.keep.iter().collect();
        let mut entries = memory.entries();
        entries.retain(|entry| !kept.contains(&entry.id));
        let group_of = group(&entries, &settings.together);
        let groups = group_of.iter().max().ok_or(AuditError::NoEntries)? + 1;
        let fitting = 80.0 * (groups as f64).log10() - 64.0;
        let trials = settings.trials.unwrap_or(fitting.max(48.0) as usize);
        if !(MIN_TRIALS..=MAX_TRIALS).contains(&trials) {
            return Err(AuditError::Trials(trials));
        }
        let settings = Settings { trials: Some(trials), ..settings.clone() };
        Ok(Self { memory, entries, group_of, groups, trials, settings })
    }

    /// The entries under audit.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// How many trials it runs.
    pub fn trials(&self) -> usize {
        self.trials
    }

    /// For each of the [entries](Self::entries), whether a trial of this audit has it.
    pub fn kept(&self, trial: &Trial) -> impl Iterator<Item = bool> {
        self.group_of.iter().map(|&group| trial.kept.get(group) == Some(&true))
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

    fn without<'a>(&self, entries: impl Iterator<Item = &'a Entry>) -> Snapshot {
        let ids: HashSet<EntryId> = entries.map(|entry| entry.id).collect();
        self.memory.erase(|entry| ids.contains(&entry.id)).snapshot
    }
}

/// Numbers the groups from 0, in the order of their first entries.
fn group(entries: &[Entry], together: &[Vec<EntryId>]) -> Vec<usize> {
    let mut leaders = vec![0; entries.len()];
    for group in near_duplicates(entries) {
        group.iter().for_each(|&at| leaders[at] = group[0]);
    }
    for set in together {
        let set: HashSet<&EntryId> = set.iter().collect();
        let members = (0..entries.len()).filter(|&at| set.contains(&entries[at].id));
        let joined: HashSet<usize> = members.map(|at| leaders[at]).collect();
        let first = joined.iter().min().copied().unwrap_or_default();
        leaders.iter_mut().filter(|it| joined.contains(it)).for_each(|leader| *leader = first);
    }
    let firsts: Vec<usize> = (0..entries.len()).filter(|&at| leaders[at] == at).collect();
    leaders.iter().map(|leader| firsts.partition_point(|first| first < leader)).collect()
}
