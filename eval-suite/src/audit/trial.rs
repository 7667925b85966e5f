//! One run of the task with part of the memory, and what came of it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Larger scores would overflow when squared.
const LARGEST_SCORE: f64 = 1e100;

/// One run of the task. [`Audit::memory`](super::Audit::memory) gives its notes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    /// Its place in the audit, from 1.
    pub number: usize,
    /// A seed that no other trial of the audit has, below 2³¹ so that any program takes it.
    pub seed: u32,
    /// What it is for.
    pub phase: Phase,
    /// For each entry.
    pub(super) kept: Vec<bool>,
}

/// What a trial is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Phase {
    /// Shows that the task runs at all, first with every note and with none.
    Opening,
    /// Looks for suspects, with a random half of the notes.
    Search,
    /// Tests the suspects, with all the other notes.
    Confirmation,
}

/// What came of a trial.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// Its score.
    Score(f64),
    /// It gave none, which never counts as zero.
    Failed(Failure),
}

/// Why a trial gave no score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    /// What happened.
    pub reason: String,
    /// The end of its standard error.
    pub stderr: String,
}

impl Outcome {
    /// A trial without a score.
    pub fn failed(reason: impl Into<String>, stderr: impl Into<String>) -> Self {
        Self::Failed(Failure { reason: reason.into(), stderr: stderr.into() })
    }

    /// The score, if there is one.
    pub fn score(&self) -> Option<f64> {
        if let Self::Score(score) = self { Some(*score) } else { None }
    }

    /// Why there is no score.
    pub fn failure(&self) -> Option<&Failure> {
        if let Self::Failed(failure) = self { Some(failure) } else { None }
    }

    /// A failure in place of a score that arithmetic cannot use.
    pub(super) fn checked(self) -> Self {
        match self.score() {
            Some(score) if score.is_nan() || score.abs() > LARGEST_SCORE => {
                Self::failed(format!("its score, {score:e}, is out of range"), "")
            }
            _ => self,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)?;
        self.stderr.trim_end().lines().try_for_each(|line| write!(f, "\n  | {line}"))
    }
}

/// A finished trial.
#[derive(Clone)]
pub(super) struct Run {
    pub trial: Trial,
    pub outcome: Outcome,
}

/// Entries that are kept and dropped as one, by their places.
pub(super) type Unit = Vec<usize>;

impl Run {
    /// Whether it had any part of `unit`.
    pub fn has(&self, unit: &[usize]) -> bool {
        unit.iter().any(|&entry| self.trial.kept[entry])
    }
}

/// The runs that have a score, and their scores.
pub(super) fn scored(runs: &[Run]) -> (Vec<&Run>, Vec<f64>) {
    runs.iter().filter_map(|run| Some((run, run.outcome.score()?))).unzip()
}

/// A unit's presence in each run, as 0 or 1.
pub(super) fn column(runs: &[&Run], unit: &[usize]) -> Vec<f64> {
    runs.iter().map(|run| f64::from(u8::from(run.has(unit)))).collect()
}
