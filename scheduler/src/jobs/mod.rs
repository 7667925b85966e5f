//! Orders on their way to workers, and replies on their way back.
//!
//! Each attempt is a workflow of its own with one activity, so no history grows with a study.
//! The workflows run on a queue that only the sender polls. Workers poll for activities alone.

mod batch;
mod worker;
mod workflows;

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use playlab_eval_suite::remote::{Batch, Cashier, Executor, Workshop};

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
    /// Fails within seconds if `store` cannot be written. It is a folder that every machine has, or
    /// `s3://bucket/prefix` with its settings in the usual `AWS_` variables.
    pub fn open(temporal: &Temporal, store: &str) -> Result<Self, Error> {
        let (store, temporal) = (Store::open(store, temporal)?, temporal.clone());
        Ok(Self { queue: "playlab".into(), lost_after: polling::LOST_AFTER, temporal, store })
    }

    /// Carries out up to `slots` orders at once. Once `drain` is set it takes no more, and returns
    /// when those under way are done.
    pub fn serve(
        &self,
        workshop: Workshop,
        slots: NonZeroUsize,
        drain: &AtomicBool,
    ) -> Result<(), Error> {
        let workshop = Arc::new(workshop);
        polling::serve(&self.temporal, drain, || {
            let mut options = polling::options(&self.queue, slots.get());
            let workshop = Arc::clone(&workshop);
            options.register_activities(worker::Hands { jobs: self.clone(), workshop });
            Ok(options)
        })
    }
}

impl Executor for Jobs {
    fn open(
        &self,
        name: &str,
        bundle: Vec<u8>,
        cashier: Cashier,
    ) -> Result<Box<dyn Batch>, Box<dyn std::error::Error + Send + Sync>> {
        Ok(Box::new(batch::OpenBatch::new(self, name, bundle, cashier)?))
    }
}

impl fmt::Debug for Jobs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Jobs").field("queue", &self.queue).finish_non_exhaustive()
    }
}
