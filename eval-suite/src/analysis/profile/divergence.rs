//! How far the lives of one arm differ in what they did.

use std::collections::{BTreeMap, BTreeSet};

use playlab_stats::{Estimate, mean_interval};

/// Seconds by activity.
pub(super) type Mix<'a> = BTreeMap<&'a str, f64>;

/// The mean distance between two lives, with a jackknife interval. A life without any activity has
/// no mix, and is left out.
pub(super) fn divergence(mixes: &[Mix<'_>]) -> Option<Estimate> {
    let mixes: Vec<&Mix> = mixes.iter().filter(|mix| mix.values().sum::<f64>() > 0.0).collect();
    let to_others = |a: &&Mix| mixes.iter().map(|b| distance(a, b)).sum::<f64>();
    let (sums, n) = (mixes.iter().map(to_others).collect::<Vec<f64>>(), mixes.len() as f64);
    let total: f64 = sums.iter().sum();
    let mean = (mixes.len() > 1).then(|| total / (n * (n - 1.0)))?;
    let without = |sum: &f64| (total - 2.0 * sum) / ((n - 1.0) * (n - 2.0));
    let pseudo: Vec<f64> = sums.iter().map(|sum| n * mean - (n - 1.0) * without(sum)).collect();
    let interval = (mixes.len() > 2).then(|| mean_interval(&pseudo)).flatten();
    Some(Estimate::new(mean, interval, mixes.len()).within(0.0, 1.0))
}

/// The share of one mix that would have to change to make it the other: total variation.
fn distance(a: &Mix<'_>, b: &Mix<'_>) -> f64 {
    let share = |mix: &Mix, kind| mix.get(kind).unwrap_or(&0.0) / mix.values().sum::<f64>();
    let kinds: BTreeSet<&str> = a.keys().chain(b.keys()).copied().collect();
    kinds.into_iter().map(|kind| (share(a, kind) - share(b, kind)).abs()).sum::<f64>() / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_runs_from_equal_mixes_to_lives_with_nothing_in_common() {
        let mix = |walk, throw| Mix::from([("walk", walk), ("throw", throw)]);
        let mean = |mixes: &[Mix]| divergence(mixes).map(|it| it.mean);
        assert_eq!(mean(&[mix(1.0, 3.0), mix(10.0, 30.0)]), Some(0.0));
        assert_eq!(mean(&[mix(1.0, 0.0), mix(0.0, 2.0)]), Some(1.0));
        assert_eq!(mean(&[mix(1.0, 0.0), mix(0.0, 1.0), mix(1.0, 1.0)]), Some(2.0 / 3.0));
        assert_eq!(mean(&[mix(1.0, 0.0), mix(0.0, 0.0)]), None);
    }
}
