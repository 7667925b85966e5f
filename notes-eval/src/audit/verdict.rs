//! What a note changes, and which way.

use serde::{Deserialize, Serialize};

/// Whether the task goes better with a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// It goes worse.
    Hurts,
    /// It goes better.
    Helps,
}

/// What a finding changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Measure {
    /// The share of trials that give a score at all.
    Completion,
    /// The score of those that give one.
    Score,
    /// The dollars that a trial costs. A note that raises them hurts.
    Cost,
}

impl Verdict {
    /// The verdict on `measure`, in a few words.
    pub fn describe(self, measure: Measure) -> &'static str {
        match (self, measure) {
            (Self::Hurts, Measure::Score) => "hurts",
            (Self::Helps, Measure::Score) => "helps",
            (Self::Hurts, Measure::Cost) => "hurts: costs more",
            (Self::Helps, Measure::Cost) => "helps: costs less",
            (Self::Hurts, Measure::Completion) => "hurts: trials fail with it",
            (Self::Helps, Measure::Completion) => "helps: trials fail without it",
        }
    }
}
