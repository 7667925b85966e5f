//! Runs the trials of an experiment: side by side, within bounds, stored and resumable.

mod driver;
mod folder;
mod sequence;
mod summary;
mod worker;

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use playlab_memory_store::Snapshot;
use playlab_runner::{StoreError, seed};
use serde::{Deserialize, Serialize};

pub(crate) use driver::run;
pub use folder::Folder;
pub(crate) use folder::stored_trials;
pub use sequence::MAX_PARALLEL;
pub(crate) use sequence::{Design, Measured, Sequence, draw, generator, task_in_turn, trial_seed};
pub use summary::{FailedTrial, RunSummary, Stop};

use crate::{Error, Outcome};

/// The most trials of one audit or comparison.
pub const MAX_TRIALS: usize = 10_000;
/// The most tasks of one audit or comparison.
pub const MAX_TASKS: usize = 1000;

/// The bounds of a run, and where it works. A later run may have others.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// The most trials, stored ones included. Without it, each experiment has a usual number, which
    /// a bound on dollars lifts.
    pub trials: Option<usize>,
    /// The most dollars, stored trials included. No trial starts that would pass it if it cost as
    /// much as the most expensive so far.
    pub usd: Option<f64>,
    /// How many trials run at once, up to [`MAX_PARALLEL`]. It never changes a result.
    pub jobs: NonZeroUsize,
    /// Keeps the trials, so that a later run goes on from them, and gets the result and its page.
    pub folder: Option<Folder>,
    /// Whether stored trials that gave no score are run again.
    pub retry_failed: bool,
    /// Set it to stop with the result so far.
    pub stop: Arc<AtomicBool>,
}

impl Default for RunOptions {
    /// No bounds, one trial at a time, and nothing stored.
    fn default() -> Self {
        Self {
            trials: None,
            usd: None,
            jobs: NonZeroUsize::MIN,
            folder: None,
            retry_failed: false,
            stop: Arc::default(),
        }
    }
}

impl RunOptions {
    /// Refuses bounds that no run can keep to.
    ///
    /// # Errors
    ///
    /// If a bound is not above zero, or that on trials is above [`MAX_TRIALS`].
    pub fn check(&self) -> Result<(), Error> {
        let problem = match (self.trials, self.usd) {
            (Some(trials), _) if !(1..=MAX_TRIALS).contains(&trials) => {
                format!("the bound on trials is {trials}; it must be from 1 to {MAX_TRIALS}")
            }
            (_, Some(usd)) if !(usd > 0.0 && usd.is_finite()) => {
                format!("the bound on dollars is {usd}; it must be a number above 0")
            }
            _ => return Ok(()),
        };
        Err(Error::BadSetting(problem))
    }
}

/// A trial that has just ended.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// `audit` or `comparison`. A pruning has one after the other.
    pub experiment: &'static str,
    /// How many of its trials have ended, stored ones included.
    pub done: usize,
    /// The bound on them, unless only dollars are bounded.
    pub bound: Option<usize>,
    /// The dollars spent so far, if they are known.
    pub usd: Option<f64>,
    /// The trial's number.
    pub trial: usize,
    /// Its task.
    pub task: &'a str,
    /// What came of it.
    pub outcome: &'a Outcome,
}

/// A trial as it is stored. Its transcript is in a file of its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Finished<A> {
    pub task: String,
    pub outcome: Outcome,
    pub seconds: f64,
    pub note_bytes: u64,
    pub assignment: A,
}

/// A design together with the notes and the tasks that its assignments stand for.
pub(crate) trait Experiment: Sync {
    type Design: Design;
    const NAME: &'static str;

    fn design(&self) -> Self::Design;

    fn seed(&self) -> u64;

    /// All else of its own that decides what a trial means, by names that a user knows.
    fn settings(&self) -> BTreeMap<String, String>;

    fn notes(&self, assignment: &AssignmentOf<Self>) -> Snapshot;

    fn task_and_seed(&self, assignment: &AssignmentOf<Self>) -> (&str, u32);

    /// Whether a stored assignment can be one of this experiment.
    fn is_valid(&self, assignment: &AssignmentOf<Self>) -> bool;
}

pub(crate) type AssignmentOf<X> = <<X as Experiment>::Design as Design>::Assignment;

/// An experiment's trials so far, and what its design has made of them.
pub(crate) struct Run<D: Design> {
    pub sequence: Sequence<D>,
    /// In the order of the plan.
    pub trials: Vec<Finished<D::Assignment>>,
    pub summary: RunSummary,
}

/// What the caller of [`run`] adds to its user's options.
pub(crate) struct Part<'a, D: Design> {
    /// The bound on new trials where the user gave none.
    pub usual_trials: usize,
    /// What the evaluator spent on an earlier step.
    pub earlier_usd: f64,
    /// Writes the result into the folder, now and then and at the end.
    pub write: &'a WriteResult<'a, D>,
}

type WriteResult<'a, D> = dyn Fn(&Run<D>, &Folder) -> Result<(), StoreError> + 'a;

/// Refuses a list of tasks that no experiment can use.
pub(crate) fn checked_tasks(
    tasks: impl IntoIterator<Item = impl Into<String>>,
) -> Result<Vec<String>, Error> {
    let tasks: Vec<String> = tasks.into_iter().map(Into::into).collect();
    let mut seen = HashSet::new();
    if let Some(name) = tasks.iter().find(|name| !seen.insert(*name)) {
        return Err(Error::BadSetting(format!("two tasks are named {name:?}")));
    }
    match tasks.len() {
        0 => Err(Error::NoTasks),
        1..=MAX_TASKS => Ok(tasks),
        found => {
            Err(Error::TooMany { what: "tasks", found, limit: MAX_TASKS, fix: "skip some of them" })
        }
    }
}

/// A hash of each file and link of `notes`, by its path after `prefix`.
pub(crate) fn file_hashes(prefix: &str, notes: &Snapshot) -> BTreeMap<String, String> {
    let files = notes.paths().map(|path| (path, seed::digest(&notes.bytes(path))));
    let links = notes.links().map(|(path, target)| (path, seed::digest(&target)));
    files.chain(links).map(|(path, hash)| (format!("{prefix}{path}"), hash)).collect()
}
