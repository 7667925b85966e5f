//! What the trials run: a suite's tasks, a command, or an agent of a study.

use std::path::Path;
use std::time::Duration;

use anyhow::anyhow;
use playlab_eval_suite::audit::{AgentTask, AuditError};
use playlab_eval_suite::remote::RemoteEvaluator;
use playlab_eval_suite::{Study, StudyFolder};
use playlab_memory_store::{NoteSet, excerpt};
use playlab_notes_eval::display::some_of;
use playlab_notes_eval::forecast::Assumptions;
use playlab_notes_eval::{Evaluator, Folder, RunOptions, ShellEvaluator};
use playlab_repo_suite::{Export, Options, Suite};
use playlab_runner::duration;

use super::Flags;
use crate::exit::bad_input;
use crate::memory::source::Source;
use crate::remote::RemoteFlags;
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
        suite.require_tasks()?;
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
            (Self::Suite(suite), None) => suite.notes(&source.path)?,
            (Self::Suite(_), Some(_)) => {
                return Err(bad_input(anyhow!(
                    "a suite tests the notes as they are now; leave --at out"
                )));
            }
            (Self::Command { .. }, _) => NoteSet::with_headings(source.memory().snapshot(version)?),
            (Self::Agent { .. }, _) => NoteSet::new(source.memory().snapshot(version)?),
        };
        notes.left_out().iter().for_each(|text| output::remark(excerpt(text, usize::MAX)));
        Ok(notes)
    }

    /// What a forecast within `options` can start from.
    pub fn assumptions(&self, options: &RunOptions) -> Assumptions {
        self.suite().map_or_else(Assumptions::default, |suite| suite.assumptions(options))
    }

    /// Makes ready for trials with `notes` and other versions of them, and gives `work` the evaluator.
    pub fn run<T>(
        &self,
        notes: &NoteSet,
        options: &RunOptions,
        folder: &Folder,
        remote: &RemoteFlags,
        work: impl FnOnce(&dyn Evaluator) -> Result<T, playlab_notes_eval::Error>,
    ) -> anyhow::Result<T> {
        let (executor, stop) = (remote.executor()?, &options.stop);
        match (self, executor.as_deref()) {
            (Self::Suite(suite), executor) => {
                let (folder, mut own) = (folder.path(), Options::default());
                (own.usd, own.stop) = (options.usd, stop.clone());
                let Some(executor) = executor else {
                    return Ok(work(&suite.evaluator(notes, folder, &own, output::remark)?)?);
                };
                let send = |export: Export<'_>| {
                    anyhow::Ok(match export {
                        Export::Command(shell) => RemoteEvaluator::command(executor, shell, stop)?,
                        Export::Repository { folder, ledger } => {
                            RemoteEvaluator::suite(executor, folder, ledger, stop)?
                        }
                    })
                };
                Ok(work(&suite.remote_evaluator(notes, folder, &own, send)?)?)
            }
            (Self::Command { command, timeout, .. }, executor) => {
                let shell = ShellEvaluator::new(command, ".".as_ref(), *timeout, stop);
                match executor {
                    Some(executor) => Ok(work(&RemoteEvaluator::command(executor, &shell, stop)?)?),
                    None => Ok(work(&shell)?),
                }
            }
            (Self::Agent { study: folder, task }, _) => {
                let (study, mut own) =
                    (Study::reopen(folder, STAGES)?, playlab_eval_suite::RunOptions::default());
                // The audit's own folder decides which failed trials are asked for again.
                (own.stop, own.executor, own.retry_failed) = (stop.clone(), executor, true);
                let run = study.start(folder.path(), own)?;
                output::warn(task.warnings(&run, notes.snapshot()));
                Ok(work(&task.evaluator(&run))?)
            }
        }
    }
}
