//! What an effect is counted in.

use playlab_stats::Interval;
use serde::Serialize;

use super::{dollars, number, signed};

/// What an effect is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Unit {
    /// Hundredths, where every score is from 0 to 1. Of a pass rate, these are percentage points.
    Points,
    /// The score's own unit, where scores have another range.
    Score,
    /// Percent of the cost.
    Percent,
}

impl Unit {
    /// The unit of differences between these scores.
    pub(crate) fn of(mut scores: impl Iterator<Item = f64>) -> Self {
        if scores.all(|score| (0.0..=1.0).contains(&score)) { Self::Points } else { Self::Score }
    }

    /// A difference of scores, or of logarithms of costs, in this unit.
    pub(crate) fn convert(self, difference: f64) -> f64 {
        match self {
            Self::Points => 100.0 * difference.clamp(-1.0, 1.0) + 0.0,
            Self::Score => difference,
            Self::Percent => 100.0 * difference.min(100.0).exp_m1(),
        }
    }

    /// An effect in this unit, such as `+12 points`.
    pub fn show(self, effect: f64) -> String {
        let name = if self == Self::Points { " points" } else { "" };
        format!("{}{name}", self.show_bare(effect))
    }

    /// An interval in this unit, such as `+3 to +20`.
    pub fn show_interval(self, interval: Interval) -> String {
        format!("{} to {}", self.show_bare(interval.low), self.show_bare(interval.high))
    }

    /// A mean score, or a cost in dollars.
    pub fn show_mean(self, mean: f64) -> String {
        match self {
            Self::Points => format!("{:.0}%", 100.0 * mean),
            Self::Score => number(mean),
            Self::Percent => dollars(mean),
        }
    }

    fn show_bare(self, value: f64) -> String {
        let tenths = |value: f64| signed((value * 10.0).round() / 10.0);
        match self {
            Self::Points => tenths(value),
            Self::Score => signed(value),
            Self::Percent => format!("{}%", tenths(value)),
        }
    }
}
