//! Why an audit cannot start or go on.

use super::{Failure, MAX_TRIALS, MIN_TRIALS};

/// Why an audit cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum AuditError {
    #[error(
        "the memory has no entries to audit; `playlab memory entries` shows what counts as one"
    )]
    NoEntries,
    #[error("an audit takes from {MIN_TRIALS} to {MAX_TRIALS} trials, not {0}")]
    Trials(usize),
    #[error("{count} trials in a row failed, so the audit stopped. The first: {first}")]
    AllFailed {
        /// The number of the first of them. Once the cause is mended, go on from here.
        from: usize,
        count: usize,
        first: Failure,
    },
    #[error("{given} outcomes were given for {asked} trials")]
    Outcomes { asked: usize, given: usize },
}
