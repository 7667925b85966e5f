//! A shell command as the task of an audit.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use playlab_agent_harness::Status;
use playlab_memory_store::Snapshot;

use super::{AuditError, Outcome};
use crate::folder::Scratch;
use crate::remote::{Bundle, Dispatch, Executor, Work};
use crate::shell::Shell;
use crate::{StudyError, duration};

/// A command that `sh` runs once a trial, with `MEMORY_DIR` (a throw-away copy of the notes) and
/// `TRIAL_SEED` set. Its last line of output is the score.
#[derive(Clone, Debug)]
pub struct CommandTask {
    line: String,
    timeout: Duration,
    stop: Arc<AtomicBool>,
    folder: PathBuf,
    dispatch: Option<Arc<Dispatch>>,
}

impl CommandTask {
    /// A trial that lasts longer than `timeout`, such as `90s` or `1h30m`, is ended and has failed.
    /// Setting `stop` ends the trials under way with [`AuditError::Interrupted`].
    pub fn new(line: &str, timeout: &str, stop: Arc<AtomicBool>) -> Result<Self, AuditError> {
        let limit = duration::parse(timeout).filter(|limit| !limit.is_zero());
        let timeout = limit.ok_or_else(|| AuditError::Timeout(timeout.into()))?;
        Ok(Self::within(Path::new("."), line.into(), timeout, &stop))
    }

    pub(crate) fn within(
        folder: &Path,
        line: String,
        timeout: Duration,
        stop: &Arc<AtomicBool>,
    ) -> Self {
        Self { line, timeout, stop: Arc::clone(stop), folder: folder.into(), dispatch: None }
    }

    /// Has workers run the trials, each in a copy of the current folder.
    pub fn on(self, executor: &dyn Executor) -> Result<Self, AuditError> {
        let name = format!("{:016x}", Scratch::new_number());
        let dispatch = Dispatch::open(executor, &name, Bundle::of_folder(&self.folder)?, None)?;
        Ok(Self { dispatch: Some(Arc::new(dispatch)), ..self })
    }

    /// Runs one trial.
    pub fn trial(&self, memory: &Snapshot, seed: u32) -> Result<Outcome, AuditError> {
        let Some(dispatch) = &self.dispatch else { return self.run_here(memory, seed) };
        let (line, timeout, memory) = (self.line.clone(), self.timeout, memory.clone());
        let outcome = dispatch.ask(&Work::Command { line, timeout, memory, seed }, &self.stop);
        outcome.map_err(|halt| match halt.status {
            Status::Interrupted => AuditError::Interrupted,
            _ => StudyError::Executor(halt.into()).into(),
        })
    }

    fn run_here(&self, memory: &Snapshot, seed: u32) -> Result<Outcome, AuditError> {
        let scratch = Scratch::create(Scratch::new_number())?;
        memory.write(scratch.workspace()).map_err(StudyError::from)?;
        let shell =
            Shell::new(&self.line).folder(&self.folder).timeout(self.timeout).stop(&self.stop);
        let ran = shell.env("MEMORY_DIR", scratch.workspace()).env("TRIAL_SEED", seed.to_string());
        let ran = ran.run().map_err(|cause| match cause.kind() {
            std::io::ErrorKind::Interrupted => AuditError::Interrupted,
            _ => StudyError::io("run", Path::new("sh"))(cause).into(),
        })?;
        let printed_a_number =
            ran.stdout.lines().last().is_some_and(|it| it.parse::<f64>().is_ok());
        let hint = match ran.code {
            None => format!(" (--timeout {})", duration::show(self.timeout)),
            // `grep -c` does this when it counts nothing.
            Some(1) if printed_a_number => "; if what it printed is a score, add `|| true`".into(),
            Some(_) => String::new(),
        };
        let failed = |reason: String| Outcome::failed(reason + &hint, ran.complaint());
        Ok(ran.score().map_or_else(failed, Outcome::Score))
    }
}
