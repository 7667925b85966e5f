//! What a suite reports while it works.

use std::fmt;

use crate::CheckedTask;

/// What a suite reports while it is prepared or checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// Something that its user should know.
    Warning(String),
    /// `setup` starts, since no cached result fits.
    #[non_exhaustive]
    SettingUp {
        /// The short hash of the commit.
        commit: String,
    },
    /// A task has been checked.
    #[non_exhaustive]
    Checked {
        /// What was found.
        task: CheckedTask,
        /// How many tasks are done, with this one.
        done: usize,
        /// How many there are.
        total: usize,
    },
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Warning(text) => write!(f, "warning: {text}"),
            Self::SettingUp { commit } => write!(f, "running setup at commit {commit}"),
            Self::Checked { task, done, total } => {
                write!(f, "[{done}/{total}] {}: {}", task.name, task.status)
            }
        }
    }
}
