//! The trials of an audit or a comparison, on workers.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use playlab_agent_harness::{Ledger, Status};
use playlab_notes_eval::{Abort, Evaluator, Outcome, ShellEvaluator, Trial};
use playlab_runner::Scratch;

use super::bundle::Bundle;
use super::dispatch::Dispatch;
use super::executor::Executor;
use super::order::{TrialKind, TrialOrder, TrialReply, Work};
use crate::model::StudyError;

/// An [`Evaluator`] whose trials run on workers.
#[derive(Debug)]
pub struct RemoteEvaluator {
    dispatch: Dispatch,
    kind: TrialKind,
    local: Option<ShellEvaluator>,
    stop: Arc<AtomicBool>,
}

impl RemoteEvaluator {
    /// Runs the command of `shell` in a copy of its folder.
    ///
    /// # Errors
    ///
    /// If the folder is too large to send, or the executor cannot take it.
    pub fn command(
        executor: &dyn Executor,
        shell: &ShellEvaluator,
        stop: &Arc<AtomicBool>,
    ) -> Result<Self, StudyError> {
        let kind = TrialKind::Command { line: shell.command().into(), timeout: shell.timeout() };
        let dispatch = open(executor, Bundle::of_path(shell.folder(), Path::new("."))?, None)?;
        Ok(Self { dispatch, kind, local: Some(shell.clone()), stop: Arc::clone(stop) })
    }

    /// Gives a copy of `folder` to each worker's [`SuiteRunner`](crate::remote::SuiteRunner), which
    /// charges `ledger`.
    ///
    /// # Errors
    ///
    /// If the folder is too large to send, or the executor cannot take it.
    pub fn suite(
        executor: &dyn Executor,
        folder: &Path,
        ledger: &Ledger,
        stop: &Arc<AtomicBool>,
    ) -> Result<Self, StudyError> {
        let name = Path::new(folder.file_name().unwrap_or_default());
        let bundle = Bundle::of_path(folder.parent().unwrap_or(folder), name)?;
        let dispatch = open(executor, bundle, Some(ledger))?;
        Ok(Self {
            dispatch,
            kind: TrialKind::Suite(name.into()),
            local: None,
            stop: Arc::clone(stop),
        })
    }
}

fn open(
    executor: &dyn Executor,
    bundle: Bundle,
    ledger: Option<&Ledger>,
) -> Result<Dispatch, StudyError> {
    Dispatch::open(executor, &format!("{:016x}", Scratch::new_number()), bundle, ledger)
}

impl Evaluator for RemoteEvaluator {
    fn evaluate(&self, trial: &Trial<'_>) -> Result<Outcome, Abort> {
        let Trial { number, notes, task, seed, .. } = *trial;
        let order = TrialOrder {
            kind: self.kind.clone(),
            number,
            notes: notes.clone(),
            task: task.into(),
            seed,
        };
        match self.dispatch.ask(&Work::Trial(order), &self.stop) {
            Ok(TrialReply::Ended(outcome)) => Ok(outcome),
            Ok(TrialReply::OverBudget) => Err(Abort::Budget),
            Ok(TrialReply::Error(cause)) => Err(Abort::Error(cause.into())),
            Err(halt) if halt.status == Status::Interrupted => Err(Abort::Interrupted),
            Err(halt) => Err(Abort::Error(halt.into())),
        }
    }

    fn fingerprint(&self) -> BTreeMap<String, String> {
        self.local.as_ref().map(Evaluator::fingerprint).unwrap_or_default()
    }
}
