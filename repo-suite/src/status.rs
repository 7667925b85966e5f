//! What the check of a task found.

use std::fmt;

use serde::Serialize;

/// Whether a task is fit for use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TaskStatus {
    /// Its check fails at its commit, and passes with its solution if it has one.
    Ok,
    /// Its check passes with no work done.
    PassesAlready,
    /// Its check fails with its solution.
    SolutionFails,
    /// Its check both passed and failed on the same files.
    Flaky,
    /// `setup` fails at its commit, though it works at another.
    SetupFails,
}

impl TaskStatus {
    pub(crate) const REJECTIONS: [Self; 4] =
        [Self::PassesAlready, Self::SolutionFails, Self::Flaky, Self::SetupFails];

    /// The name in files and tables.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::PassesAlready => "passes-already",
            Self::SolutionFails => "solution-fails",
            Self::Flaky => "flaky",
            Self::SetupFails => "setup-fails",
        }
    }
}

impl fmt::Display for TaskStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// What [`Suite::check`](crate::Suite::check) found of one task.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CheckedTask {
    /// The task's name.
    pub name: String,
    /// Whether it is fit for use.
    pub status: TaskStatus,
    /// What was seen, for a person, with the end of the output of a run that should not have failed.
    pub detail: String,
}
