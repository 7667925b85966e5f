//! Bootstrap intervals that keep their coverage in small samples.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::quantile::{normal_above, student_above};
use super::{ALPHA, mean, variance};

const RESAMPLES: usize = 10_000;
/// Large samples get fewer resamples, so that the draws stay under this.
const DRAWS: usize = 10_000_000;

/// A 95% confidence interval. In JSON it is `[low, high]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// Whether `value` lies in it, ends included.
    pub fn contains(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

impl From<[f64; 2]> for Interval {
    fn from([low, high]: [f64; 2]) -> Self {
        Self { low, high }
    }
}

impl From<Interval> for [f64; 2] {
    fn from(interval: Interval) -> Self {
        [interval.low, interval.high]
    }
}

/// An interval for a mean, which takes two values.
pub fn mean_interval(sample: &[f64]) -> Option<Interval> {
    interval(&[(1.0, sample)], RESAMPLES)
}

/// An interval for the mean of `a` less that of `b`, which takes two values of each.
///
/// The percentile interval is too narrow in small samples, so it is stretched by the two factors
/// that set a t interval apart from a z interval. It does not depend on the order of the values.
pub fn difference_interval(a: &[f64], b: &[f64]) -> Option<Interval> {
    interval(&[(1.0, a), (-1.0, b)], RESAMPLES)
}

/// An interval for a weighted sum of the samples' means.
pub(super) fn interval(terms: &[(f64, &[f64])], resamples: usize) -> Option<Interval> {
    let values: usize = terms.iter().map(|(_, sample)| sample.len()).sum();
    let mut errors = vec![0.0; resamples.min((DRAWS / values.max(1)).max(1000))];
    let (mut estimate, mut spread, mut welch) = (0.0, 0.0, 0.0);
    for &(weight, sample) in terms {
        let size = sample.len() as f64;
        let share = variance(sample)? / size;
        estimate += weight * mean(sample)?;
        spread += share;
        welch += share * share / (size - 1.0);
        add_resampled_errors(&mut errors, weight, sample);
    }
    errors.sort_by(f64::total_cmp);
    let tail = ALPHA / 2.0;
    let stretch = student_above(tail, spread * spread / welch) / normal_above(tail);
    let outside = (tail * errors.len() as f64) as usize;
    let ends = [errors[outside], errors[errors.len() - 1 - outside]];
    Some(ends.map(|error| estimate + stretch * error).into())
}

fn add_resampled_errors(errors: &mut [f64], weight: f64, sample: &[f64]) {
    let centre = mean(sample).unwrap_or_default();
    let mut residuals: Vec<f64> = sample.iter().map(|value| value - centre).collect();
    residuals.sort_by(f64::total_cmp);
    let size = residuals.len() as f64;
    let scale = weight / size * (size / (size - 1.0)).sqrt();
    // The two sides of a difference need streams of their own.
    let mut random = ChaCha8Rng::seed_from_u64(weight.to_bits());
    for error in errors {
        let draws = residuals.iter().map(|_| residuals[random.random_range(0..residuals.len())]);
        *error += scale * draws.sum::<f64>();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_scipy_welch_interval_on_even_data() {
        let a = [12.1, 14.3, 9.8, 11.0, 13.5, 15.2, 10.4, 12.9, 11.7, 13.0];
        let b = [8.2, 10.1, 7.5, 9.9, 11.3, 6.8, 9.0, 8.7];
        let found = difference_interval(&a, &b).unwrap();
        assert!((found.low - 1.858).abs() < 0.06 && (found.high - 5.047).abs() < 0.06, "{found:?}");
    }

    #[test]
    fn it_leans_with_skewed_data_and_needs_two_values() {
        let found = mean_interval(&[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 18.0]).unwrap();
        assert!(found.high - 2.0 > 1.5 * (2.0 - found.low), "{found:?}");
        assert_eq!(difference_interval(&[1.0], &[1.0, 2.0]), None);
        assert_eq!(difference_interval(&[3.0; 4], &[1.0; 4]), Some([2.0, 2.0].into()));
    }
}
