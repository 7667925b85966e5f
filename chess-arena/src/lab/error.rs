//! Why a lab cannot go on.

use std::fmt::Display;
use std::path::Path;

use playlab_agent_harness::{Halt, Status};

/// Why a lab cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// A file or a setting is wrong, and its user can fix it.
    #[error("{0}")]
    Input(String),
    /// Another process is playing in this lab.
    #[error("another process is playing in this lab")]
    Busy,
    /// A cap, an outage, an engine or the user stopped the play. No game was decided by it.
    #[error("{0}; nothing is lost, and the same command goes on from here")]
    Paused(Halt),
    /// A file cannot be read or written.
    #[error("{0}")]
    Storage(String),
}

impl LabError {
    /// Whether the call or an input file is at fault.
    pub fn is_bad_input(&self) -> bool {
        matches!(self, Self::Input(_))
    }

    pub(super) fn at<E: Display>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self::Storage(format!("{}: {cause}", path.display()))
    }

    pub(super) fn damaged(what: impl Display) -> Self {
        Self::Storage(format!("lab.db is damaged: {what}"))
    }
}

impl From<Halt> for LabError {
    fn from(mut halt: Halt) -> Self {
        if halt.status == Status::StudyCap {
            halt.detail = halt.detail.replace("the study", "the lab");
        }
        Self::Paused(halt)
    }
}

impl From<rusqlite::Error> for LabError {
    fn from(cause: rusqlite::Error) -> Self {
        Self::Storage(format!("cannot use lab.db: {cause}"))
    }
}

impl From<serde_json::Error> for LabError {
    fn from(cause: serde_json::Error) -> Self {
        Self::damaged(cause)
    }
}
