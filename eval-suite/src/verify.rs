//! What a reviewer checks before believing a study's folder.

use std::fs;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use playlab_agent_harness::Status;
use serde::Serialize;

use crate::findings::Record;
use crate::parallel::in_parallel;
use crate::{JobResult, Progress, Stage, Stages, StudyError, StudyFolder};

/// The result of [`StudyFolder::verify`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The finished jobs that were checked.
    pub jobs: usize,
    /// Whatever does not hold; empty if all does.
    pub problems: Vec<String>,
}

impl StudyFolder {
    /// Checks every job's artifacts, memories and score, and the tables against those. Writes nothing.
    /// `on_progress` hears of each job once it is checked, which can take as long as it took to run.
    pub fn verify(
        &self,
        stages: Stages,
        jobs: NonZeroUsize,
        on_progress: impl FnMut(Progress<'_>) + Send,
    ) -> Result<Verification, StudyError> {
        let (stage, record) = (self.stage(stages)?, Record::read(self)?);
        let finished: Vec<&JobResult> = record.finished().collect();
        let (total, listener) = (finished.len() as u64, Mutex::new((0, on_progress)));
        let checked = in_parallel(&finished, jobs, |result| {
            let problem = self.check(result, stage).err();
            let (done, tell) = &mut *listener.lock().unwrap_or_else(PoisonError::into_inner);
            *done += 1;
            tell(Progress { done: *done, total, ended: Some(result) });
            problem.map(|problem| format!("{}: {problem}", result.job))
        });
        let tables = record.tables().into_iter();
        let unfounded =
            tables.filter(|(name, bytes)| fs::read(self.path().join(name)).ok() != *bytes);
        let unfounded =
            unfounded.map(|(name, _)| format!("{name} does not follow from the stored jobs"));
        Ok(Verification {
            jobs: finished.len(),
            problems: checked.into_iter().flatten().chain(unfounded).collect(),
        })
    }

    fn check(&self, stored: &JobResult, stage: &dyn Stage) -> Result<(), String> {
        for hash in [&stored.job.memory].into_iter().chain(&stored.memory) {
            if self.memory(hash).map_err(|error| error.to_string())?.hash() != *hash {
                return Err(format!("the memory {hash} holds other notes than its name says"));
            }
        }
        if stored.outcome.status != Status::Ok {
            return Ok(());
        }
        let (design, artifacts) = (self.design(), self.path().join(stored.job.folder()));
        stage.verify(&artifacts, &design.fingerprint).map_err(|fault| fault.to_string())?;
        let mut again = stored.clone();
        if let Some(goal) = stored.job.task.goal().and_then(|goal| design.goal(goal)) {
            again.assess(stage, goal, design.evaluate, &artifacts);
        }
        if again.score != stored.score {
            return Err("it does not score what the run stored".into());
        }
        Ok(())
    }
}
