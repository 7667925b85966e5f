//! Why this machine cannot run an agent.

use crate::{Halt, SpecError};

/// This machine cannot run an agent.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotReady {
    /// The spec itself is wrong.
    #[error(transparent)]
    Spec(#[from] SpecError),
    /// Bubblewrap is missing or cannot run here.
    #[error("{0}")]
    Sandbox(String),
    /// The agent's program, or a file of its own, is missing or does not start.
    #[error("{0}")]
    Program(String),
    /// The model server's key is missing.
    #[error("{0}")]
    Key(String),
}

impl NotReady {
    pub(crate) fn program(halt: Halt) -> Self {
        Self::Program(halt.detail)
    }
}
