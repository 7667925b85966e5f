//! One run of the task with part of the memory, and what came of it.

use serde::{Deserialize, Serialize};

use crate::Failure;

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
    pub fn checked(self) -> Self {
        match self {
            Self::Score(score) => Failure::check(score).map_or_else(Self::Failed, Self::Score),
            failed => failed,
        }
    }
}

impl Trial {
    /// For each of the audit's entries, whether this trial has it.
    pub fn kept(&self) -> &[bool] {
        &self.kept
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
