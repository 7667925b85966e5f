//! How a study is run, and how far it has come.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use playlab_runner::Pool;

use crate::model::JobResult;
use crate::run::remote::Executor;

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
        let jobs = Pool::default().threads();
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
