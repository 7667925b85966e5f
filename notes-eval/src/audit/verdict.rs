//! What a note changes, and which way.

use serde::{Deserialize, Serialize};

use crate::display::Unit;
use crate::run::Measured;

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

impl Measure {
    pub(crate) const ALL: [Self; 3] = [Self::Completion, Self::Score, Self::Cost];

    pub(crate) fn higher_is_better(self, lower_score_is_better: bool) -> bool {
        match self {
            Self::Completion => true,
            Self::Score => !lower_score_is_better,
            Self::Cost => false,
        }
    }

    /// The unit of an effect on it.
    pub(crate) fn unit(self, of_score: Unit) -> Unit {
        match self {
            Self::Completion => Unit::Points,
            Self::Score => of_score,
            Self::Cost => Unit::Percent,
        }
    }

    /// Its value in a trial. Costs are compared as logarithms.
    pub(crate) fn value(self, Measured { score, usd }: Measured) -> Option<f64> {
        match self {
            Self::Completion => Some(f64::from(score.is_some())),
            Self::Score => score,
            Self::Cost => score.and(usd).filter(|&usd| usd > 0.0).map(f64::ln),
        }
    }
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
