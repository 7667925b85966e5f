//! The sequential probability ratio test on pairs of games.

use serde::{Deserialize, Serialize};

use crate::{Error, Pairs, expected_score};

/// The weight of a result that has not occurred, which keeps every mean score possible.
const PSEUDO_COUNT: f64 = 1e-3;

/// A test between two leads, which may be asked after every pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    scores: [f64; 2],
    bounds: [f64; 2],
}

/// What the pairs so far show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decision {
    /// The lead is the higher of the two rather than the lower.
    Stronger,
    /// The lead is the lower of the two rather than the higher.
    NotStronger,
    /// Play on.
    Undecided,
}

impl Sprt {
    /// Tests a lead of `elo1` against one of `elo0`, in logistic Elo. `alpha` is the chance of a
    /// wrong [`Decision::Stronger`], and `beta` that of a wrong [`Decision::NotStronger`].
    ///
    /// # Errors
    ///
    /// Unless `elo0` is less than `elo1`, both are within 1,000 of zero, and `alpha` and `beta` are
    /// more than 0 and less than 0.5.
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> Result<Self, Error> {
        if !(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0) {
            return Err(Error("elo0 must be less than elo1, and both within 1000 of zero"));
        } else if ![alpha, beta].iter().all(|&risk| 0.0 < risk && risk < 0.5) {
            return Err(Error("alpha and beta must be more than 0 and less than 0.5"));
        }
        let bounds = [(beta / (1.0 - alpha)).ln(), ((1.0 - beta) / alpha).ln()];
        Ok(Self { scores: [elo0, elo1].map(expected_score), bounds })
    }

    /// The lower and the upper [ratio](Self::log_likelihood_ratio) at which the test ends.
    pub fn bounds(&self) -> [f64; 2] {
        self.bounds
    }

    /// The generalised log-likelihood ratio of `elo1` to `elo0`.
    pub fn log_likelihood_ratio(&self, pairs: Pairs) -> f64 {
        let counts = pairs.0.map(|count| f64::from(count).max(PSEUDO_COUNT));
        let [lower, higher] = self.scores.map(|score| best_log_likelihood(&counts, score));
        higher - lower
    }

    /// Whether the match may stop, and with what answer.
    pub fn decide(&self, pairs: Pairs) -> Decision {
        match self.log_likelihood_ratio(pairs) {
            ratio if ratio >= self.bounds[1] => Decision::Stronger,
            ratio if ratio <= self.bounds[0] => Decision::NotStronger,
            _ => Decision::Undecided,
        }
    }
}

/// Up to a constant, that of the likeliest distribution whose mean is `score`. It gives each result
/// its frequency over `1 + lambda × (result − score)`, for the multiplier that gives that mean.
fn best_log_likelihood(counts: &[f64; 5], score: f64) -> f64 {
    let terms = || counts.iter().enumerate().map(|(at, count)| (count, at as f64 / 4.0 - score));
    let (mut low, mut high) = (-1.0 / (1.0 - score), 1.0 / score);
    for _ in 0..50 {
        let lambda = f64::midpoint(low, high);
        let excess: f64 = terms().map(|(count, gap)| count * gap / (1.0 + lambda * gap)).sum();
        *(if excess > 0.0 { &mut low } else { &mut high }) = lambda;
    }
    let lambda = f64::midpoint(low, high);
    -terms()
        .map(|(count, gap)| count * (1.0 + lambda * gap).max(f64::MIN_POSITIVE).ln())
        .sum::<f64>()
}
