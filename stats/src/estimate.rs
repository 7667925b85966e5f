//! A mean with its interval.

use serde::{Deserialize, Serialize};

use super::{Interval, mean, mean_interval};

/// A mean with its interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// `None` where there are too few values.
    pub interval: Option<Interval>,
    /// The number of values.
    pub n: usize,
}

impl Estimate {
    /// An estimate from `n` values that was worked out elsewhere.
    pub fn new(mean: f64, interval: Option<Interval>, n: usize) -> Self {
        Self { mean, interval, n }
    }

    /// `None` for an empty sample.
    pub fn of(sample: &[f64]) -> Option<Self> {
        Some(Self { mean: mean(sample)?, interval: mean_interval(sample), n: sample.len() })
    }

    /// With its interval cut to the values that are possible.
    pub fn within(self, least: f64, most: f64) -> Self {
        let cut = |interval: Interval| {
            [interval.low, interval.high].map(|end| end.clamp(least, most) + 0.0).into()
        };
        Self { interval: self.interval.map(cut), ..self }
    }
}
