//! The flags that send a command's jobs to workers.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::NonEmptyStringValueParser as NotEmpty;
use playlab_eval_suite::remote::Executor;

use crate::server::{ServerFlags, silence};

/// Where jobs run, if not on this machine.
#[derive(clap::Args)]
#[command(next_help_heading = "On other machines")]
pub struct RemoteFlags {
    /// Have workers run the jobs, through the Temporal server at this address
    #[arg(long, value_name = "HOST:PORT", requires = "store")]
    temporal: Option<String>,
    /// What their files pass through: s3://bucket/prefix, or a folder that every machine has
    #[arg(long, value_name = "PLACE", requires = "temporal", value_parser = NotEmpty::new())]
    store: Option<String>,
    /// The task queue that the workers poll [default: playlab]
    #[arg(long, value_name = "NAME", requires = "temporal", value_parser = NotEmpty::new())]
    queue: Option<String>,
    /// How long a worker may be silent before its job goes to another [default: 1m]
    #[arg(long, value_name = "TIME", requires = "temporal", value_parser = silence)]
    lost_after: Option<Duration>,
    #[command(flatten)]
    server: ServerFlags,
}

impl RemoteFlags {
    /// How many jobs are out at once unless the user says, if they run on workers.
    pub fn jobs(&self) -> Option<NonZeroUsize> {
        self.temporal.as_ref().and(NonZeroUsize::new(32))
    }

    /// Connects, if the user asked for workers.
    pub fn executor(&self) -> anyhow::Result<Option<Arc<dyn Executor>>> {
        let place = self.temporal.as_ref().zip(self.store.as_ref());
        place.map(|(address, store)| self.connect(address, store)).transpose()
    }

    #[cfg(feature = "temporal")]
    fn connect(&self, address: &str, store: &str) -> anyhow::Result<Arc<dyn Executor>> {
        let temporal = crate::connect::temporal(address, &self.server)?;
        let mut jobs = crate::connect::jobs(&temporal, store, self.queue.as_deref())?;
        jobs.lost_after = self.lost_after.unwrap_or(jobs.lost_after);
        Ok(Arc::new(jobs))
    }

    #[cfg(not(feature = "temporal"))]
    fn connect(&self, _: &str, _: &str) -> anyhow::Result<Arc<dyn Executor>> {
        let message =
            "this playlab was built without Temporal; install it with --features temporal";
        Err(crate::exit::bad_input(anyhow::anyhow!(message)))
    }
}
