//! Runs a study's plan.

mod filing;
mod launchers;
mod performer;
mod pool;
mod stop;

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use playlab_agent_harness::Ledger;
use playlab_memory_store::Snapshot;

pub(crate) use launchers::Launchers;
pub(crate) use performer::Performer;
pub use stop::Stop;

use crate::folder::Writer;
use crate::plan::Planner;
use crate::remote::{Bundle, Dispatch, Executor, batch_name};
use crate::{AgentId, Findings, Job, JobResult, Stages, Study, StudyError, StudyFolder, Task};

/// How a study is run. None of it changes a score.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// How many jobs run at once; by default one for each core.
    pub jobs: NonZeroUsize,
    /// Set it to end the run. Jobs under way are set aside, and run again next time.
    pub stop: Arc<AtomicBool>,
    /// Whether jobs that failed in an earlier run get another attempt.
    pub retry_failed: bool,
    /// Takes the jobs to other machines. This one then needs no assistant and no key.
    pub executor: Option<Arc<dyn Executor>>,
}

impl Default for RunOptions {
    fn default() -> Self {
        let jobs = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self { jobs, stop: Arc::default(), retry_failed: false, executor: None }
    }
}

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The jobs that are finished, in this run or before.
    pub done: u64,
    /// All jobs. It shrinks where planned trials turn out to be one and the same.
    pub total: u64,
    /// The attempt that just ended; `None` as the run starts.
    pub ended: Option<&'a JobResult>,
}

/// A study that holds its folder, with everything that its agents need found.
pub struct Run<'a> {
    study: &'a Study,
    /// Dropped before the folder's lock, since it serves the ledger.
    dispatch: Option<Dispatch>,
    folder: Writer,
    options: RunOptions,
    launchers: Launchers,
    ledger: Option<Ledger>,
}

impl Study {
    /// Reads the study file as it was when the study in `folder` last ran.
    pub fn reopen(folder: &StudyFolder, stages: Stages) -> Result<Self, StudyError> {
        let (text, file) = folder.source();
        Ok(Self::parse(text, file, stages)?)
    }

    /// Checks the folder and the machine, and only then creates or resumes the study in `out`.
    pub fn start(&self, out: &Path, options: RunOptions) -> Result<Run<'_>, StudyError> {
        Writer::check(out, self)?;
        let (mut launchers, mut bundle) = (Launchers::default(), None);
        match options.executor {
            Some(_) => bundle = Some(Bundle::of_study(self)?),
            None => self.design.arms.iter().try_for_each(|arm| launchers.prepare(self, arm))?,
        }
        let folder = Writer::open(out, self)?;
        let ledger = self.has_models().then(|| Ledger::open(&folder.ledger_path(), self.caps()));
        let ledger = ledger.transpose()?;
        let dispatch = options.executor.as_deref().zip(bundle).map(|(executor, bundle)| {
            Dispatch::open(executor, &batch_name(out)?, bundle, ledger.as_ref())
        });
        Ok(Run { study: self, dispatch: dispatch.transpose()?, ledger, folder, options, launchers })
    }
}

impl Run<'_> {
    /// The study's folder.
    pub fn folder(&self) -> &StudyFolder {
        &self.folder
    }

    /// What its user should know before the first job, such as an untested assistant.
    pub fn warnings(&self) -> Vec<String> {
        self.launchers.warnings().chain(self.study.warnings()).collect()
    }

    /// Runs every job that has no result.
    ///
    /// [`StudyError::Stopped`] leaves the study unfinished but sound: the next run goes on with it.
    pub fn complete(&self, mut progress: impl FnMut(Progress<'_>)) -> Result<(), StudyError> {
        pool::drain(self, &mut progress)
    }

    /// Writes `scores.csv` and `report.html` from the jobs that are finished.
    pub fn report(&self) -> Result<Findings, StudyError> {
        let threads = self.options.jobs.min(RunOptions::default().jobs);
        crate::report::write(&self.folder, self.study.stage, false, threads)
    }

    /// One trial of `agent` on `goal` with any memory, as an audit needs. Threads may share a run.
    ///
    /// Trials with the same `seed` meet the same world. One that was run before is not run again,
    /// and a cap, an outage or an interruption is [`StudyError::Stopped`].
    pub fn trial(
        &self,
        agent: &AgentId,
        goal: &str,
        memory: &Snapshot,
        seed: u64,
    ) -> Result<JobResult, StudyError> {
        let design = &self.study.design;
        let agent = design.agent(&agent.to_string())?;
        if design.goal(goal).is_none() {
            let known: Vec<&str> = design.goals.iter().map(|goal| goal.name.as_str()).collect();
            return Err(StudyError::unknown("goal", goal, &known));
        }
        let task = Task::Rerun { goal: goal.into(), repeat: seed };
        let job: Job = Planner::new(&self.folder).job(&agent, task, &memory.hash());
        if let Some(result) = self.folder.result(&job) {
            return Ok(result);
        }
        self.folder.keep_memory(memory, false)?;
        let result = self.perform(&job)?;
        Stop::after(&result).map_or(Ok(result), |stop| Err(StudyError::Stopped(stop)))
    }
}
