//! The Mann-Whitney test, and Gehan's form of it for censored times.

use serde::{Deserialize, Serialize};

use super::Observation;
use super::quantile::normal_tail;

/// The most additions that an exact test may take: enough for 60 values against 60.
const EXACT_WORK: f64 = 1.1e8;

/// The outcome of a rank test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RankTest {
    /// Two-sided: twice the smaller tail.
    pub p: f64,
    /// Whether `p` counts every permutation of the values, or comes from the normal curve.
    pub exact: bool,
    /// The chance that a value of the first sample exceeds one of the second, with half of the
    /// undecided pairs. Twice this, less one, is Cliff's delta.
    pub superiority: f64,
}

/// Tests whether one sample tends to be larger, exactly even with ties. `None` if one is empty.
pub fn mann_whitney(a: &[f64], b: &[f64]) -> Option<RankTest> {
    let observed = |sample: &[f64]| sample.iter().map(|&value| value.into()).collect::<Vec<_>>();
    gehan(&observed(a), &observed(b))
}

/// As [`mann_whitney`], but a pair counts only where censoring leaves its order certain.
pub fn gehan(a: &[Observation], b: &[Observation]) -> Option<RankTest> {
    if a.is_empty() || b.is_empty() {
        return None;
    }
    let scores = net_wins(&[a, b].concat());
    let (of_a, of_b) = scores.split_at(a.len());
    let smaller = if a.len() <= b.len() { of_a } else { of_b };
    let sum = smaller.iter().sum();
    let exact = sums(&scores, smaller.len(), sum).map(|(ways, at)| smaller_tail(&ways, at));
    let tail = exact.unwrap_or_else(|| approximate_tail(&scores, smaller.len(), sum));
    let delta = of_a.iter().sum::<i64>() as f64 / (a.len() as f64 * b.len() as f64);
    Some(RankTest {
        p: (2.0 * tail).min(1.0),
        exact: exact.is_some(),
        superiority: 0.5 + delta / 2.0,
    })
}

/// For each value, how many are certainly below it less how many are certainly above.
pub(super) fn net_wins(pooled: &[Observation]) -> Vec<i64> {
    let mut all = pooled.to_vec();
    all.sort_by(Observation::order);
    let events: Vec<&Observation> = all.iter().filter(|other| !other.censored).collect();
    let score = |own: &Observation| {
        let below = events.partition_point(|other| other.order(own).is_lt());
        let above = all.len() - all.partition_point(|other| other.order(own).is_le());
        below as i64 - if own.censored { 0 } else { above as i64 }
    };
    pooled.iter().map(score).collect()
}

/// In how many ways `size` of the scores add up to each total, and the place of `sum` among the
/// totals. `None` if counting is too slow.
pub(super) fn sums(scores: &[i64], size: usize, sum: i64) -> Option<(Vec<f64>, usize)> {
    let least = *scores.iter().min()?;
    let mut steps: Vec<usize> = scores.iter().map(|score| (score - least) as usize).collect();
    steps.sort_unstable();
    let highest: usize = steps[steps.len() - size..].iter().sum();
    let work = steps.len() as f64 * size as f64 * (highest + 1) as f64;
    // Choosing more than this could overflow the counts.
    if work > EXACT_WORK || size > 100 {
        return None;
    }
    // ways[k][s]: how many choices of k steps add up to s.
    let mut ways = vec![vec![0.0_f64; highest + 1]; size + 1];
    ways[0][0] = 1.0;
    for (seen, &step) in steps.iter().enumerate() {
        for chosen in (0..size.min(seen + 1)).rev() {
            let (without, with) = ways.split_at_mut(chosen + 1);
            let reachable = &without[chosen][..=(chosen * step).min(highest)];
            with[0][step..].iter_mut().zip(reachable).for_each(|(to, from)| *to += from);
        }
    }
    let (ways, at) = (ways.swap_remove(size), (sum - least * size as i64) as usize);
    ways.iter().sum::<f64>().is_finite().then_some((ways, at))
}

pub(super) fn smaller_tail(ways: &[f64], at: usize) -> f64 {
    let total = |ways: &[f64]| ways.iter().sum::<f64>();
    total(&ways[..=at]).min(total(&ways[at..])) / total(ways)
}

/// With the variance that ties leave, and a correction for continuity.
fn approximate_tail(scores: &[i64], size: usize, sum: i64) -> f64 {
    let (all, size) = (scores.len() as f64, size as f64);
    let squares: f64 = scores.iter().map(|&score| (score as f64).powi(2)).sum();
    let deviation = (size * (all - size) / (all * (all - 1.0)) * squares).sqrt();
    if deviation > 0.0 { normal_tail((sum.abs() as f64 - 1.0) / deviation) } else { 1.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assert_close;

    fn test(a: &[i32], b: &[i32]) -> RankTest {
        let floats = |sample: &[i32]| sample.iter().map(|&x| f64::from(x)).collect::<Vec<_>>();
        mann_whitney(&floats(a), &floats(b)).unwrap()
    }

    #[test]
    fn agrees_with_scipy_exact_method() {
        let found = test(&[19, 22, 16, 29, 24], &[20, 11, 17, 12]);
        assert_close(found.p, 0.1111111111);
        assert_close(found.superiority, 17.0 / 20.0);
        let (a, b): (Vec<_>, Vec<_>) = (0..60).map(|at| (at * 2 + 21, at * 2)).unzip();
        assert_close(test(&a, &b).p, 0.002370278093);
    }

    #[test]
    fn agrees_with_scipy_full_permutation_under_ties() {
        let (a, b) = ([0, 0, 1, 2, 2, 3, 5, 5, 5], [0, 0, 0, 0, 1, 1, 2]);
        assert_close(test(&a, &b).p, 0.05629370629);
        assert_close(test(&b, &a).p, 0.05629370629);
        assert_eq!(test(&[3, 3], &[3, 3, 3]).p, 1.0);
    }

    #[test]
    fn agrees_with_scipy_asymptotic_method_on_large_samples() {
        let (a, b): (Vec<_>, Vec<_>) = (0..300).map(|at| (at % 11, at % 10)).unzip();
        let found = test(&a, &b);
        assert!(!found.exact);
        assert_close(found.p, 0.0772640912);
    }

    #[test]
    fn a_time_censored_early_is_not_called_short() {
        let cut = |value| Observation { value, censored: true };
        let found = gehan(&[cut(1.0); 5], &[5.0, 6.0, 7.0, 8.0, 9.0].map(Into::into)).unwrap();
        assert_eq!((found.p, found.superiority), (1.0, 0.5));
    }

    #[test]
    fn under_one_time_limit_gehan_is_mann_whitney() {
        let (a, b) = ([3, 9, 12, 20, 60], [15, 60, 60, 60]);
        let cut = |time: i32| Observation { value: time.into(), censored: time == 60 };
        assert_eq!(gehan(&a.map(cut), &b.map(cut)), Some(test(&a, &b)));
    }
}
