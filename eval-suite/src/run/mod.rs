//! Runs a study's plan on this machine.

mod pool;
mod stop;
mod worker;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use playlab_agent_harness::{Launcher, Ledger};
use playlab_memory_store::Snapshot;

pub use stop::Stop;

use crate::folder::Writer;
use crate::plan::Planner;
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
}

impl Default for RunOptions {
    fn default() -> Self {
        let jobs = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self { jobs, stop: Arc::default(), retry_failed: false }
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
    folder: Writer,
    options: RunOptions,
    /// By arm, for the agents of the harness.
    launchers: BTreeMap<&'a str, Launcher>,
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
        let mut launchers = BTreeMap::new();
        for arm in &self.design.arms {
            let spec = self.casts.get(&arm.name).and_then(|cast| cast.agent.as_ref());
            if let Some(spec) = spec.filter(|spec| spec.is_built_in()) {
                let launcher = Launcher::new(spec).map_err(|cause| StudyError::NotReady {
                    arm: arm.name.clone(),
                    cause: cause.to_string(),
                })?;
                launchers.insert(arm.name.as_str(), launcher);
            }
        }
        let folder = Writer::open(out, self)?;
        let ledger =
            (!launchers.is_empty()).then(|| Ledger::open(&folder.ledger_path(), self.caps()));
        Ok(Run { study: self, ledger: ledger.transpose()?, folder, options, launchers })
    }
}

impl Run<'_> {
    /// The study's folder.
    pub fn folder(&self) -> &StudyFolder {
        &self.folder
    }

    /// What its user should know before the first job, such as an untested assistant.
    pub fn warnings(&self) -> Vec<String> {
        let of_arm = |(arm, launcher): (&&str, &Launcher)| {
            launcher
                .warnings()
                .iter()
                .map(|warning| format!("arm {arm:?}: {warning}"))
                .collect::<Vec<_>>()
        };
        self.launchers.iter().flat_map(of_arm).collect()
    }

    /// Runs every job that has no result.
    ///
    /// [`StudyError::Stopped`] leaves the study unfinished but sound: the next run goes on with it.
    pub fn complete(&self, mut progress: impl FnMut(Progress<'_>)) -> Result<(), StudyError> {
        pool::drain(self, &mut progress)
    }

    /// Writes `scores.csv` and `report.html` from the jobs that are finished.
    pub fn report(&self) -> Result<Findings, StudyError> {
        crate::report::write(&self.folder, self.study.stage, false, self.options.jobs)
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
