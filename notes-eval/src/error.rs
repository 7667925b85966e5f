//! Why an audit, a comparison or a pruning cannot run.

use std::path::PathBuf;

use playlab_runner::StoreError;

use crate::Failure;

/// Why an audit, a comparison or a pruning cannot run. Trials that were stored stay stored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum Error {
    #[error("there is no note to test")]
    NoNotes,
    #[error("there is no task to run")]
    NoTasks,
    #[error("{found} {what} are more than the limit of {limit}; {fix}")]
    TooMany { what: &'static str, found: usize, limit: usize, fix: &'static str },
    #[error("{0}")]
    BadSetting(String),
    #[error("{} holds other files; name a new or empty folder", .0.display())]
    NotEmpty(PathBuf),
    #[error("another playlab is at work in {}", .0.display())]
    InUse(PathBuf),
    #[error("{} holds no audit", .0.display())]
    NoAudit(PathBuf),
    #[error(
        "the trials in {} were run before a change to {}; undo that to go on, or name a new folder",
        folder.display(),
        parts.join(", ")
    )]
    Changed { folder: PathBuf, parts: Vec<String> },
    #[error(
        "{} changed while trials ran, and no trial since then is counted; undo that to go on, \
         or start again",
        .0.join(", ")
    )]
    ChangedMeanwhile(Vec<String>),
    #[error(
        "{trials} trials in a row gave no score; fix the cause and run it again. The last: {last}"
    )]
    NoScores { trials: usize, last: Failure },
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Evaluator(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Whether the fix lies in what the caller gave.
    pub fn is_bad_input(&self) -> bool {
        !matches!(
            self,
            Self::InUse(_) | Self::NoScores { .. } | Self::Store(_) | Self::Evaluator(_)
        )
    }
}
