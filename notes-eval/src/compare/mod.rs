//! Tests whether new notes are better than old ones, worse, or no worse within a margin.

mod design;
pub(crate) mod page;
mod paired_test;
mod report;
mod summary;
mod verdict;

use std::collections::{BTreeMap, HashSet};

use playlab_memory_store::{NoteSet, Snapshot};
use playlab_runner::StoreError;
use playlab_runner::seed::digest;

pub(crate) use design::{Assignment, ComparisonDesign};
pub use report::{CostChange, Remaining, Report, ScoreChange, TaskRow};
pub use verdict::Verdict;

use crate::run::{self, Experiment, Part, Run};
use crate::{Error, Evaluator, Folder, Progress, RunOptions};

/// The bound on trials where no bound is given.
pub const DEFAULT_TRIALS: usize = 600;
/// The margin where none is given, in hundredths of the score.
pub const DEFAULT_MARGIN: f64 = 10.0;
const REPORT: &str = "comparison.json";

/// What a comparison asks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Decides the task and the seed of each pair of trials.
    pub seed: u64,
    /// The loss that still counts as no worse, in hundredths of the score.
    pub margin: f64,
    /// Whether the best score is the lowest.
    pub lower_is_better: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seed: 0, margin: DEFAULT_MARGIN, lower_is_better: false }
    }
}

impl Settings {
    pub(crate) fn sign(&self) -> f64 {
        if self.lower_is_better { -1.0 } else { 1.0 }
    }
}

/// A comparison of two versions of the notes on the same tasks.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub(crate) old: NoteSet,
    pub(crate) new: NoteSet,
    pub(crate) tasks: Vec<String>,
    pub(crate) settings: Settings,
}

impl Comparison {
    /// A comparison on the tasks with these names.
    ///
    /// # Errors
    ///
    /// If there is no task or there are too many, or the margin is negative.
    pub fn new(
        old: NoteSet,
        new: NoteSet,
        tasks: impl IntoIterator<Item = impl Into<String>>,
        settings: &Settings,
    ) -> Result<Self, Error> {
        check_margin(settings.margin)?;
        Ok(Self { old, new, tasks: run::checked_tasks(tasks)?, settings: settings.clone() })
    }

    /// The version with more entries, which stands for both where only one can be given.
    pub fn fuller_notes(&self) -> &NoteSet {
        if self.old.entries().len() > self.new.entries().len() { &self.old } else { &self.new }
    }

    /// The result, if both versions give the model the same words. It then needs no evaluator.
    pub fn without_trials(&self) -> Option<Report> {
        let is_empty = |notes: &NoteSet| notes.snapshot().paths().next().is_none();
        let is_same = self.old.digest() == self.new.digest();
        (is_same || (is_empty(&self.old) && is_empty(&self.new))).then(|| Report::identical(self))
    }

    /// Runs pairs of trials until the verdict is sure, or a bound is met.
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
        let write = |run: &Run<ComparisonDesign>, folder: &Folder| self.write(run, folder);
        let part = Part { usual_trials: DEFAULT_TRIALS, earlier_usd: 0.0, write: &write };
        let Some(report) = self.without_trials() else {
            let run = self.run_part(evaluator, options, &part, &mut on_progress)?;
            return Ok(self.report(&run));
        };
        options.folder.iter().try_for_each(|folder| self.write_identical(folder))?;
        Ok(report)
    }

    /// Writes the result [without trials](Self::without_trials) into `folder`, if there is one.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written, or holds trials, which were then of other notes.
    pub fn write_identical(&self, folder: &Folder) -> Result<(), Error> {
        let Some(report) = self.without_trials() else { return Ok(()) };
        if folder.manifest()?.is_some() {
            return Err(Error::Changed {
                folder: folder.path().into(),
                parts: vec!["the notes".into()],
            });
        }
        folder.write_json(REPORT, &report)?;
        Ok(folder.write(Folder::PAGE, page::page(self, &report, None).as_bytes())?)
    }

    pub(crate) fn run_part(
        &self,
        evaluator: &dyn Evaluator,
        options: &RunOptions,
        part: &Part<'_, ComparisonDesign>,
        on_progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Run<ComparisonDesign>, Error> {
        // Half of a pair shows nothing.
        let options = RunOptions { trials: options.trials.map(|it| it / 2 * 2), ..options.clone() };
        run::run(self, evaluator, &options, part, on_progress)
    }

    pub(crate) fn report(&self, run: &Run<ComparisonDesign>) -> Report {
        Report::new(self, &run.sequence.design, &run.summary)
    }

    fn write(&self, run: &Run<ComparisonDesign>, folder: &Folder) -> Result<(), StoreError> {
        let report = self.report(run);
        folder.write_json(REPORT, &report)?;
        folder.write(Folder::PAGE, page::page(self, &report, Some((run, folder))).as_bytes())
    }
}

pub(crate) fn check_margin(margin: f64) -> Result<(), Error> {
    let problem = || format!("the margin is {margin}; it must be a number of points from 0 up");
    (margin >= 0.0 && margin.is_finite()).then_some(()).ok_or_else(|| Error::BadSetting(problem()))
}

impl Experiment for Comparison {
    type Design = ComparisonDesign;
    const NAME: &'static str = "comparison";

    fn design(&self) -> ComparisonDesign {
        ComparisonDesign::new(self.tasks.len(), &self.settings)
    }

    fn seed(&self) -> u64 {
        self.settings.seed
    }

    fn settings(&self) -> BTreeMap<String, String> {
        let mut parts = run::file_hashes("the old ", self.old.snapshot());
        parts.extend(run::file_hashes("the new ", self.new.snapshot()));
        parts.insert("the list of tasks".into(), digest(&self.tasks));
        parts
    }

    fn notes(&self, assignment: &Assignment) -> Snapshot {
        if assignment.is_new { &self.new } else { &self.old }.without(&HashSet::new())
    }

    fn task_and_seed(&self, assignment: &Assignment) -> (&str, u32) {
        (&self.tasks[assignment.task], assignment.seed)
    }

    fn is_valid(&self, assignment: &Assignment) -> bool {
        assignment.task < self.tasks.len()
    }
}
