//! Why the scheduler cannot start.

/// Why the scheduler cannot start, or cannot change a schedule.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum Error {
    #[error("{0}")]
    Setting(String),
    #[error("cannot use the Temporal server at {address}: {cause}")]
    Server { address: String, cause: String },
    #[error(
        "the Temporal server at {address} has no namespace {namespace:?}; create it, or name another"
    )]
    Namespace { address: String, namespace: String },
    #[error("cannot use the store {location}: {cause}")]
    Store { location: String, cause: String },
    #[error("there is no schedule {0:?}; `playlab-worker schedule list` shows those that exist")]
    NoSchedule(String),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] std::io::Error),
}

impl Error {
    /// Whether the caller can fix this by giving other settings.
    pub fn is_bad_input(&self) -> bool {
        matches!(self, Self::Setting(_) | Self::Namespace { .. } | Self::NoSchedule(_))
    }
}

/// The last cause in a chain, which for a network error is the one that tells what happened.
pub(crate) fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
