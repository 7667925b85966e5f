//! Finds the notes that help and those that hurt.
//!
//! Each trial runs one task with a random half of the notes. The evidence on every note is valid
//! at every look, so an audit may stop at any time and go on later.

mod assignment;
mod check;
mod design;
mod effect;
mod grid;
mod grouping;
mod model;
pub(crate) mod page;
mod report;
mod search;
mod summary;
mod usage;
mod verdict;

use std::collections::{BTreeMap, HashSet};

use playlab_memory_store::{Entry, EntryId, NoteSet, Snapshot};
use playlab_runner::StoreError;
use playlab_runner::seed::digest;

pub(crate) use assignment::Assignment;
pub use check::{CheckStatus, Confirmation};
pub(crate) use design::AuditDesign;
pub(crate) use effect::Sides;
pub(crate) use grouping::group;
pub use report::{Finding, Report, Sample};
pub(crate) use search::Search;
pub use usage::{Usage, UsageStatus, Uses};
pub use verdict::{Measure, Verdict};

use crate::run::{self, Experiment, Part, Run};
use crate::{Error, Evaluator, Folder, Progress, RunOptions};

/// The most groups of notes in one audit.
pub const MAX_GROUPS: usize = 5000;
/// The most that its groups times its tasks may be. Each such pair takes under a kilobyte.
pub const MAX_GROUPS_BY_TASKS: usize = 250_000;
/// The bound on trials where no bound is given.
pub const DEFAULT_TRIALS: usize = 400;

/// What an audit tests. Stored trials are reused only with the same settings.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Decides the notes, the task and the seed of each trial.
    pub seed: u64,
    /// Whether the best score is the lowest.
    pub lower_is_better: bool,
    /// Sets of entries that are each tested as one.
    pub together: Vec<Vec<EntryId>>,
    /// Entries that every trial gets, and that are not tested.
    pub keep: Vec<EntryId>,
}

/// An audit of some notes on some tasks.
#[derive(Clone, Debug)]
pub struct Audit {
    pub(crate) notes: NoteSet,
    /// Those under test.
    pub(crate) entries: Vec<Entry>,
    pub(crate) groups: Vec<Vec<usize>>,
    pub(crate) tasks: Vec<String>,
    pub(crate) settings: Settings,
}

impl Audit {
    /// The name of the patch in its folder, which is there only if it removes something.
    pub const PATCH: &str = "remove-harmful.patch";

    /// An audit of `notes` on the tasks with these names.
    ///
    /// # Errors
    ///
    /// If there is no note or no task, or there are too many.
    pub fn new(
        notes: NoteSet,
        tasks: impl IntoIterator<Item = impl Into<String>>,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let tasks = run::checked_tasks(tasks)?;
        let kept: HashSet<&EntryId> = settings.keep.iter().collect();
        let entries = notes.entries().iter().filter(|entry| !kept.contains(&entry.id));
        let entries: Vec<Entry> = entries.cloned().collect();
        let groups = group(&entries, &settings.together);
        let limit = MAX_GROUPS.min(MAX_GROUPS_BY_TASKS / tasks.len());
        match groups.len() {
            0 => Err(Error::NoNotes),
            found if found > limit => {
                let fix = "test some files at a time, or use fewer tasks";
                Err(Error::TooMany { what: "distinct notes", found, limit, fix })
            }
            _ => Ok(Self { notes, entries, groups, tasks, settings: settings.clone() }),
        }
    }

    /// The notes, tested or not.
    pub fn notes(&self) -> &NoteSet {
        &self.notes
    }

    /// The entries under test.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entries that are tested as one, by their places among [`entries`](Self::entries).
    pub fn groups(&self) -> &[Vec<usize>] {
        &self.groups
    }

    /// Runs trials until more would hardly change the result, or a bound is met.
    ///
    /// # Errors
    ///
    /// If the folder holds trials of other notes or settings, or trials keep failing.
    pub fn run(
        &self,
        evaluator: &dyn Evaluator,
        options: &RunOptions,
        mut on_progress: impl FnMut(Progress<'_>),
    ) -> Result<Report, Error> {
        options.check()?;
        let write = |run: &Run<AuditDesign>, folder: &Folder| self.write(run, folder);
        let part = Part { usual_trials: DEFAULT_TRIALS, earlier_usd: 0.0, write: &write };
        Ok(Report::new(self, &run::run(self, evaluator, options, &part, &mut on_progress)?))
    }

    /// A patch for `patch -p1` that removes the notes which were confirmed to hurt.
    pub fn patch(&self, report: &Report) -> Vec<u8> {
        let harmful = report.findings.iter().filter(|finding| finding.remove);
        self.notes.patch_without(&harmful.flat_map(|it| &it.entries).map(|it| it.id).collect())
    }

    pub(crate) fn write(&self, run: &Run<AuditDesign>, folder: &Folder) -> Result<(), StoreError> {
        let report = Report::new(self, run);
        folder.write_json("findings.json", &report)?;
        folder.write_patch(Self::PATCH, &self.patch(&report))?;
        folder.write(Folder::PAGE, page::page(self, &report, run, folder).as_bytes())
    }
}

impl Experiment for Audit {
    type Design = AuditDesign;
    const NAME: &'static str = "audit";

    fn design(&self) -> AuditDesign {
        let joined: HashSet<&EntryId> = self.settings.together.iter().flatten().collect();
        let is_divisible = |group: &Vec<usize>| {
            group.len() > 1 && !group.iter().any(|&at| joined.contains(&self.entries[at].id))
        };
        let search = Search::new(self.groups.clone(), self.tasks.len());
        let is_divisible = self.groups.iter().map(is_divisible).collect();
        AuditDesign::new(search, is_divisible, self.settings.lower_is_better, self.settings.seed)
    }

    fn seed(&self) -> u64 {
        self.settings.seed
    }

    fn settings(&self) -> BTreeMap<String, String> {
        let ids: Vec<EntryId> = self.entries.iter().map(|entry| entry.id).collect();
        let mut parts = run::file_hashes("", self.notes.snapshot());
        parts.insert("the notes under test".into(), digest(&(ids, &self.groups)));
        parts.insert("the list of tasks".into(), digest(&self.tasks));
        parts.insert("which way is better".into(), digest(&self.settings.lower_is_better));
        parts
    }

    fn notes(&self, assignment: &Assignment) -> Snapshot {
        let absent = self.entries.iter().zip(&assignment.kept).filter(|(_, kept)| !**kept);
        self.notes.without(&absent.map(|(entry, _)| entry.id).collect())
    }

    fn task_and_seed(&self, assignment: &Assignment) -> (&str, u32) {
        (&self.tasks[assignment.task], assignment.seed)
    }

    fn is_valid(&self, assignment: &Assignment) -> bool {
        assignment.task < self.tasks.len() && assignment.kept.len() == self.entries.len()
    }
}
