//! Runs an audit's trials side by side.

use std::num::NonZeroUsize;

use playlab_memory_store::Snapshot;
use playlab_runner::parallel::work_through;

use super::{Audit, AuditError, AuditFolder, Outcome, Report, Trial};

/// Runs audits on threads. Neither the number of threads nor the folder changes a result.
#[derive(Debug)]
#[non_exhaustive]
pub struct Pool {
    /// How many trials run at once; by default one for each core.
    pub jobs: NonZeroUsize,
    /// Keeps the trials, so that none runs twice, and receives the report.
    pub folder: Option<AuditFolder>,
    /// Whether trials in that folder that gave no score are run again.
    pub retry_failed: bool,
}

/// A trial that has ended.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// How many have ended, in this run or before.
    pub done: usize,
    /// The trial.
    pub trial: &'a Trial,
    /// What came of it.
    pub outcome: &'a Outcome,
}

impl Default for Pool {
    fn default() -> Self {
        Self { jobs: playlab_runner::Pool::default().threads(), folder: None, retry_failed: false }
    }
}

impl Pool {
    /// Runs `audit` to its end. `task` gets a memory and a seed; an error from it ends the audit
    /// once the trials under way are kept.
    ///
    /// # Errors
    ///
    /// Those of `task`, and if too many trials in a row fail or the folder cannot be written.
    pub fn run(
        &self,
        audit: &Audit,
        task: impl Fn(&Snapshot, u32) -> Result<Outcome, AuditError> + Sync,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<Report, AuditError> {
        let run_job = |trial: &Trial| {
            let outcome = task(&audit.memory(trial), trial.seed)?.checked();
            self.folder.iter().try_for_each(|folder| folder.keep(trial, &outcome))?;
            Ok(outcome)
        };
        let report = audit.run(|wave| self.run_wave(wave, &run_job, &mut progress));
        match (&self.folder, &report) {
            (Some(folder), Ok(report)) => folder.finish(audit, report)?,
            (Some(folder), Err(AuditError::AllFailed { from, count, .. })) => {
                folder.set_aside(*from..from + count)?;
            }
            _ => {}
        }
        report
    }

    fn run_wave(
        &self,
        wave: &[Trial],
        run_job: &(impl Fn(&Trial) -> Result<Outcome, AuditError> + Sync),
        progress: &mut impl FnMut(Progress<'_>),
    ) -> Result<Vec<Outcome>, AuditError> {
        let is_final = |outcome: &Outcome| outcome.failure().is_none() || !self.retry_failed;
        let stored = |trial: &Trial| self.folder.as_ref()?.outcome(trial).filter(is_final);
        let mut outcomes: Vec<Option<Outcome>> = wave.iter().map(stored).collect();
        let missing: Vec<usize> = (0..wave.len()).filter(|&at| outcomes[at].is_none()).collect();
        let mut done = wave.last().map_or(0, |last| last.number) - missing.len();
        let work = |&at: &usize| run_job(&wave[at]);
        work_through(&missing, self.jobs, work, |index, outcome| {
            let at = missing[index];
            done += 1;
            progress(Progress { done, trial: &wave[at], outcome: outcomes[at].insert(outcome) });
        })?;
        Ok(outcomes.into_iter().flatten().collect())
    }
}
