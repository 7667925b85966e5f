//! Notes in, result out: the one interface between an experiment and what it measures.

use std::collections::BTreeMap;
use std::fmt;

use playlab_memory_store::Snapshot;
use serde::{Deserialize, Serialize};

/// Larger scores would overflow when squared.
const LARGEST_SCORE: f64 = 1e100;

/// Runs a task with some notes, and says how it went. A closure that takes a [`Trial`] and returns
/// a `bool`, an `f64` or an [`Outcome`] is one.
pub trait Evaluator: Sync {
    /// Runs one trial. Several may run at once.
    ///
    /// # Errors
    ///
    /// When no further trial should start. This trial is then not stored, and runs again on resuming.
    fn evaluate(&self, trial: &Trial<'_>) -> Result<Outcome, Abort>;

    /// Everything beside the notes that decides an outcome, by names that a user knows, such as
    /// `score.sh` with a hash of its text. Stored trials are reused only while all of it is the same.
    fn fingerprint(&self) -> BTreeMap<String, String> {
        BTreeMap::new()
    }

    /// The dollars spent so far, aborted trials and earlier runs included. An evaluator that gives
    /// them also keeps to the budget by itself, with [`Abort::Budget`].
    fn spent(&self) -> Option<f64> {
        None
    }
}

impl<F: Fn(&Trial<'_>) -> R + Sync, R: Into<Outcome>> Evaluator for F {
    fn evaluate(&self, trial: &Trial<'_>) -> Result<Outcome, Abort> {
        Ok(self(trial).into())
    }
}

/// One run of one task with some of the notes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Trial<'a> {
    /// Its place in the plan, from 1.
    pub number: usize,
    /// The notes that it gets.
    pub notes: &'a Snapshot,
    /// The task's name.
    pub task: &'a str,
    /// A seed below 2³¹, so that any program takes it. Only the two trials of a pair share one.
    pub seed: u32,
}

impl<'a> Trial<'a> {
    /// A trial to hand to an [`Evaluator`].
    pub fn new(number: usize, notes: &'a Snapshot, task: &'a str, seed: u32) -> Self {
        Self { number, notes, task, seed }
    }

    /// The name under which its costs are recorded, such as `trial-7`.
    pub fn name(&self) -> String {
        format!("trial-{}", self.number)
    }

    /// The text of all its notes, file after file.
    pub fn text(&self) -> String {
        self.notes.paths().filter_map(|path| self.notes.text(path)).collect()
    }
}

/// What came of a trial.
///
/// A trial that the agent spoiled, as by running out of time, has a bad score. Only a fault of the
/// machine, the model server or the scoring is a [`Failure`], which never counts as zero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The score, or why there is none. A pass is 1 and a fail is 0.
    pub score: Result<f64, Failure>,
    /// What the trial cost, in dollars.
    pub usd: Option<f64>,
    /// What the agent did, one tool call each: the command that it ran, or the tool's name with
    /// the path or skill that it opened. `None` where that is not known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actions: Option<Vec<String>>,
    /// What was said and done, as plain text for a person to read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transcript: Option<String>,
}

impl Outcome {
    /// A trial without a score.
    pub fn failed(reason: impl Into<String>, stderr: impl Into<String>) -> Self {
        Self::new(Err(Failure { reason: reason.into(), stderr: stderr.into() }))
    }

    fn new(score: Result<f64, Failure>) -> Self {
        Self { score, usd: None, actions: None, transcript: None }
    }

    /// The same with what the agent did.
    pub fn with_actions(self, actions: Vec<String>) -> Self {
        Self { actions: Some(actions), ..self }
    }

    /// The same with its transcript.
    pub fn with_transcript(self, transcript: impl Into<String>) -> Self {
        Self { transcript: Some(transcript.into()), ..self }
    }

    /// The same with its cost. A cost that is negative or no number is left out.
    pub fn with_usd(self, usd: impl Into<Option<f64>>) -> Self {
        Self { usd: usd.into().filter(|usd| (0.0..LARGEST_SCORE).contains(usd)), ..self }
    }
}

impl From<f64> for Outcome {
    fn from(score: f64) -> Self {
        Self::new(Failure::check(score))
    }
}

impl From<bool> for Outcome {
    fn from(passed: bool) -> Self {
        f64::from(u8::from(passed)).into()
    }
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

impl Failure {
    /// Refuses a score that arithmetic cannot use.
    pub(crate) fn check(score: f64) -> Result<f64, Self> {
        if score.abs() <= LARGEST_SCORE {
            return Ok(score);
        }
        Err(Self {
            reason: format!("its score, {score:e}, is out of range"),
            stderr: String::new(),
        })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)?;
        self.stderr.trim_end().lines().try_for_each(|line| write!(f, "\n  | {line}"))
    }
}

/// Why an [`Evaluator`] cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Abort {
    /// Its user stopped it.
    #[error("interrupted")]
    Interrupted,
    /// The next call could pass the budget.
    #[error("the budget is spent")]
    Budget,
    /// Every further trial would go wrong too, as with a refused key or notes that do not arrive.
    #[error(transparent)]
    Error(Box<dyn std::error::Error + Send + Sync>),
}
