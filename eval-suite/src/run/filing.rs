//! One job, from its memory to its stored result.

use std::path::Path;

use playlab_agent_harness::Outcome;
use playlab_memory_store::Snapshot;

use super::performer::{Performed, halted};
use super::{Performer, Run};
use crate::folder::Writer;
use crate::remote::{Dispatch, Work};
use crate::{Job, JobResult, StudyError};

impl Run<'_> {
    /// Makes one attempt at `job` and files it, as finished or as set aside.
    pub(super) fn perform(&self, job: &Job) -> Result<JobResult, StudyError> {
        let memory = self.folder.memory(&job.memory)?;
        let (artifacts, scratch) = self.folder.begin(job)?;
        let Performed { mut result, left } = match &self.dispatch {
            Some(dispatch) => self.send(dispatch, job, memory, &artifacts),
            None => self.performer(job).perform(job, &memory, &artifacts, scratch)?,
        };
        if result.outcome.status.is_resumable() {
            self.folder.abandon(&result, left)?;
        } else {
            let sync = Writer::is_worth_a_sync(&result);
            result.memory = left.map(|left| self.folder.keep_memory(&left, sync)).transpose()?;
            self.folder.finish(&result)?;
        }
        self.dispatch.iter().for_each(|dispatch| dispatch.forget(&job.id));
        Ok(result)
    }

    fn performer(&self, job: &Job) -> Performer<'_> {
        Performer {
            study: self.study,
            launcher: self.launchers.of(&job.agent.arm),
            ledger: self.ledger.as_ref(),
            stop: &self.options.stop,
            folder: self.folder.path(),
        }
    }

    fn send(
        &self,
        dispatch: &Dispatch,
        job: &Job,
        memory: Snapshot,
        artifacts: &Path,
    ) -> Performed {
        let work = Work::Job(job.clone(), memory);
        dispatch.send(&job.id, &work, artifacts, &self.options.stop).unwrap_or_else(|halt| {
            Performed { result: JobResult::new(job, halted(Outcome::default(), halt)), left: None }
        })
    }
}
