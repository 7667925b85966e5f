//! How a panel is run, and how far it has come.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::run::remote::Executor;

/// How a panel works through its transcripts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JudgeOptions {
    /// How many questions are open at once.
    pub jobs: NonZeroUsize,
    /// Ask again where a rating is stored as missing.
    pub retry_missing: bool,
    /// Set it to stop. What is answered is kept.
    pub stop: Arc<AtomicBool>,
    /// Takes the questions to other machines. This one then needs no key.
    pub executor: Option<Arc<dyn Executor>>,
}

impl Default for JudgeOptions {
    fn default() -> Self {
        Self { jobs: NonZeroUsize::MIN, retry_missing: false, stop: Arc::default(), executor: None }
    }
}

/// How far a panel has come, counted in transcripts times judges.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct JudgeProgress {
    /// Those that are rated.
    pub done: usize,
    /// All, the controls included.
    pub total: usize,
}
