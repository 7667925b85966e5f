//! Why a suite cannot be read or run.

use std::fmt::Display;
use std::path::PathBuf;

use playlab_agent_harness::{Halt, LedgerError, NotReady, Status};
use playlab_notes_eval::Abort;
use playlab_runner::settings::FileError;

/// Why a suite cannot be read or run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SuiteError {
    /// The suite file is wrong, or names what the repository lacks.
    #[error(transparent)]
    File(#[from] FileError),
    /// The notes cannot be read.
    #[error(transparent)]
    Notes(#[from] playlab_memory_store::Error),
    /// The folder is in no repository, or that cannot be used as it is.
    #[error("{}: {problem}", .folder.display())]
    Repository {
        /// The suite's folder.
        folder: PathBuf,
        /// What is wrong, and the fix.
        problem: String,
    },
    /// The sandbox, the agent's program or its key is missing.
    #[error(transparent)]
    NotReady(#[from] NotReady),
    /// The suite's `setup` command failed.
    #[error("setup {ending} at commit {commit}, for the task {task:?}{output}")]
    Setup {
        /// The first task that needs it.
        task: String,
        /// The short hash of that task's commit.
        commit: String,
        /// How it ended, such as `ended with exit code 1`.
        ending: String,
        /// Its last lines of output, each after a line break.
        output: String,
    },
    /// The record of costs cannot be used.
    #[error(transparent)]
    Ledger(#[from] LedgerError),
    /// This machine failed, as with a full disk.
    #[error("{0}")]
    Machine(String),
    /// Its user stopped it.
    #[error("interrupted")]
    Interrupted,
}

impl SuiteError {
    /// Whether the fix lies in the suite file, the notes or the repository.
    pub fn is_bad_input(&self) -> bool {
        matches!(
            self,
            Self::File(_) | Self::Notes(_) | Self::Repository { .. } | Self::Setup { .. }
        )
    }
}

/// Words a fault of this machine, for `map_err`.
pub(crate) fn cannot<E: Display>(trying_to: impl Display) -> impl FnOnce(E) -> SuiteError {
    move |cause| SuiteError::Machine(format!("cannot {trying_to}: {cause}"))
}

impl From<Halt> for SuiteError {
    fn from(halt: Halt) -> Self {
        match halt.status {
            Status::Interrupted => Self::Interrupted,
            _ => Self::Machine(halt.detail),
        }
    }
}

impl From<SuiteError> for Abort {
    fn from(error: SuiteError) -> Self {
        match error {
            SuiteError::Interrupted => Self::Interrupted,
            error => Self::Error(error.into()),
        }
    }
}
