//! Orders on their way to workers, and replies on their way back.
//!
//! Each attempt is a workflow of its own with one activity, so no history grows with a study.
//! The workflows run on a queue that only the sender polls. Workers poll for activities alone.

mod attempt;
mod batch;
mod worker;
mod workflows;

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use playlab_eval_suite::remote::{Batch, Executor, LedgerHandler, Worker};

use crate::store::Store;
use crate::{Error, Temporal, polling};

/// A queue of jobs: an [`Executor`] for whoever sends them, and what a worker [serves](Self::serve).
#[derive(Clone)]
#[non_exhaustive]
pub struct Jobs {
    /// The task queue that the workers poll; `playlab` unless changed.
    pub queue: String,
    /// How long a worker may be silent before the sender gives its job to another.
    pub lost_after: Duration,
    temporal: Temporal,
    store: Arc<Store>,
}

impl Jobs {
    /// A queue whose files pass through `store`. That is a folder that every machine has, or
    /// `s3://bucket/prefix` with its settings in the usual `AWS_` variables.
    ///
    /// # Errors
    ///
    /// If the store is of no known kind, has no credentials, or cannot be listed and written.
    pub fn open(temporal: &Temporal, store: &str) -> Result<Self, Error> {
        let (store, temporal) = (Store::open(store, temporal)?, temporal.clone());
        Ok(Self { queue: "playlab".into(), lost_after: polling::LOST_AFTER, temporal, store })
    }

    /// Carries out up to `slots` orders at once. Once `drain` is set it takes no more, and returns
    /// when those under way are done.
    ///
    /// # Errors
    ///
    /// If Temporal's worker cannot be set up. An outage is waited out, and is no error.
    pub fn serve(
        &self,
        job_worker: Worker,
        slots: NonZeroUsize,
        drain: &AtomicBool,
    ) -> Result<(), Error> {
        let job_worker = Arc::new(job_worker);
        polling::serve(&self.temporal, drain, || {
            let mut options = polling::options(&self.queue, slots.get());
            let job_worker = Arc::clone(&job_worker);
            options.register_activities(worker::JobActivities { jobs: self.clone(), job_worker });
            Ok(options)
        })
    }
}

impl Executor for Jobs {
    fn open(
        &self,
        name: &str,
        bundle: Vec<u8>,
        ledger_handler: LedgerHandler,
    ) -> Result<Box<dyn Batch>, Box<dyn std::error::Error + Send + Sync>> {
        Ok(Box::new(batch::OpenBatch::new(self, name, bundle, ledger_handler)?))
    }
}

impl fmt::Debug for Jobs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Jobs").field("queue", &self.queue).finish_non_exhaustive()
    }
}
