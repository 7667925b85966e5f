//! What the trials run: a suite's tasks, a command, or an agent of a study.

use std::path::Path;
use std::time::Duration;

use anyhow::anyhow;
use playlab_eval_suite::audit::{AgentTask, AuditError};
use playlab_eval_suite::{Study, StudyFolder};
use playlab_memory_store::{NoteSet, Snapshot, excerpt};
use playlab_notes_eval::display::some_of;
use playlab_notes_eval::forecast::Assumptions;
use playlab_notes_eval::{Evaluator, Folder, RunOptions, ShellEvaluator};
use playlab_repo_suite::{Options, Suite};
use playlab_runner::duration;

use super::Flags;
use crate::exit::bad_input;
use crate::memory::source::Source;
use crate::stages::STAGES;
use crate::{output, suite};

pub enum Tasks {
    Suite(Box<Suite>),
    Command { command: String, timeout: Duration, lower_is_better: bool },
    Agent { study: Box<StudyFolder>, task: Box<AgentTask> },
}

impl Tasks {
    /// `agent` is a study's folder and one of its agents.
    pub fn new(flags: &Flags, agent: Option<(&Path, &str)>) -> anyhow::Result<Self> {
        match (&flags.run, agent) {
            (Some(command), _) => {
                let timeout = duration::parse(&flags.timeout).filter(|it| !it.is_zero());
                let timeout = timeout.ok_or(AuditError::Timeout(flags.timeout.clone()))?;
                Ok(Self::Command {
                    command: command.clone(),
                    timeout,
                    lower_is_better: flags.lower_is_better,
                })
            }
            (None, Some(_)) if flags.usd.is_some() => Err(bad_input(anyhow!(
                "an agent of a study keeps to the study's budget; leave --usd out"
            ))),
            (None, Some((study, agent))) => {
                let study = StudyFolder::open(study)?;
                let task = AgentTask::new(&study, agent, flags.goal.as_deref())?;
                Ok(Self::Agent { study: study.into(), task: task.into() })
            }
            (None, None) => Self::of_suite(flags.suite.as_deref().unwrap_or(Suite::FILE.as_ref())),
        }
    }

    pub fn of_suite(file: &Path) -> anyhow::Result<Self> {
        let suite = suite::read(file)?;
        let skipped =
            suite.skipped().into_iter().map(|(name, why)| format!("{} ({why})", excerpt(name, 36)));
        let skipped: Vec<String> = skipped.collect();
        if !skipped.is_empty() {
            output::remark(format!("the suite skips {}", some_of(&skipped, 5)));
        }
        suite.require_tasks().map_err(suite::failure)?;
        Ok(Self::Suite(suite.into()))
    }

    pub fn suite(&self) -> Option<&Suite> {
        if let Self::Suite(suite) = self { Some(suite) } else { None }
    }

    pub fn names(&self) -> Vec<String> {
        match self {
            Self::Suite(suite) => suite.task_names(),
            Self::Command { .. } => vec!["task".into()],
            Self::Agent { task, .. } => vec![task.goal().name.clone()],
        }
    }

    pub fn lower_is_better(&self) -> bool {
        match self {
            Self::Suite(_) => false,
            Self::Command { lower_is_better, .. } => *lower_is_better,
            Self::Agent { task, .. } => task.goal().lower_is_better,
        }
    }

    pub fn budget_usd(&self) -> Option<f64> {
        self.suite()?.budget_usd()
    }

    /// The notes of `source` as these tasks get them. What is left out is named.
    pub fn notes(&self, source: &Source, version: Option<u32>) -> anyhow::Result<NoteSet> {
        let notes = match (self, version) {
            (Self::Suite(suite), None) => suite.notes(&source.path).map_err(suite::failure)?,
            (Self::Suite(_), Some(_)) => {
                return Err(bad_input(anyhow!(
                    "a suite tests the notes as they are now; leave --at out"
                )));
            }
            (Self::Command { .. }, _) => NoteSet::with_headings(source.snapshot(version)?),
            (Self::Agent { .. }, _) => NoteSet::new(source.snapshot(version)?),
        };
        notes.left_out().iter().for_each(|text| output::remark(excerpt(text, usize::MAX)));
        Ok(notes)
    }

    /// What a forecast within `options` can start from.
    pub fn assumptions(&self, options: &RunOptions) -> Assumptions {
        let mut assumed = Assumptions::default();
        (assumed.trials, assumed.usd, assumed.jobs) = (options.trials, options.usd, options.jobs);
        if let Some(suite) = self.suite() {
            assumed.trial_time = assumed.trial_time.min(suite.timeout());
            assumed.trial_usd = suite.typical_usd(0);
            let costs = suite.typical_usd(1000).zip(assumed.trial_usd);
            assumed.token_usd = costs.map_or(0.0, |(with, without)| (with - without) / 1000.0);
        }
        assumed
    }

    /// Makes ready for trials with `notes` and other versions of them, and gives `work` the evaluator.
    pub fn run<T>(
        &self,
        notes: &NoteSet,
        options: &RunOptions,
        folder: &Folder,
        work: impl FnOnce(&dyn Evaluator) -> Result<T, playlab_notes_eval::Error>,
    ) -> anyhow::Result<T> {
        match self {
            Self::Suite(suite) => {
                let mut own = Options::default();
                (own.usd, own.stop) = (options.usd, options.stop.clone());
                let evaluator = suite.evaluator(notes, folder.path(), &own, output::remark);
                Ok(work(&evaluator.map_err(suite::failure)?)?)
            }
            Self::Command { command, timeout, .. } => {
                Ok(work(&ShellEvaluator::new(command, ".".as_ref(), *timeout, &options.stop))?)
            }
            Self::Agent { study: folder, task } => {
                let (study, mut own) =
                    (Study::reopen(folder, STAGES)?, playlab_eval_suite::RunOptions::default());
                own.stop = options.stop.clone();
                let run = study.start(folder.path(), own)?;
                warn_of_study(&study, &run.warnings(), task, notes.snapshot());
                Ok(work(&task.evaluator(&run))?)
            }
        }
    }
}

/// Prints a study's `warnings`, and those about `notes` that the agent would not load.
pub fn warn_of_study(study: &Study, warnings: &[String], task: &AgentTask, notes: &Snapshot) {
    let unloaded = study.unloaded_notes(&task.agent().arm, notes);
    let all = warnings.iter().chain(unloaded.iter().filter(|it| !warnings.contains(it)));
    all.for_each(|warning| output::remark(format!("warning: {warning}")));
}
