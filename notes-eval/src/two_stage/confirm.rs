//! Tests the suspects on trials that had no part in choosing them.

use statrs::function::factorial::ln_binomial;

use super::Measure;
use super::failures::ContingencyTable;
use super::regression::{Fit, Slope};
use super::search::Search;
use super::trial::{self, Run, Unit};
use playlab_stats::quantile::{normal_above, student_above, student_tail};
use playlab_stats::{ALPHA, Interval, POWER, holm};

/// The chance of any false finding in an audit. It leaves room under the promised 5% for scores
/// that are far from normal.
const FAMILY_ERROR_RATE: f64 = 0.02;

/// What a suspect does to one measure.
pub(super) struct Test<'a> {
    pub unit: &'a Unit,
    pub measure: Measure,
    pub effect: f64,
    pub interval: Interval,
    pub p: f64,
}

pub(super) struct Confirmation<'a> {
    /// The tests that stand after Holm's adjustment, with their adjusted values.
    pub confirmed: Vec<Test<'a>>,
    pub noise: Option<f64>,
    /// The effect on the score that these trials confirm with the chance `power`.
    pub detectable: Option<f64>,
}

pub(super) fn confirm<'a>(all: &[Run], suspects: &'a [Unit], power: f64) -> Confirmation<'a> {
    let (runs, scores) = trial::scored(all);
    let columns: Vec<Vec<f64>> = suspects.iter().map(|unit| trial::column(&runs, unit)).collect();
    let mut tests = Vec::new();
    let mut slopes = Vec::new();
    for (at, unit) in suspects.iter().enumerate() {
        let others = columns[..at].iter().chain(&columns[at + 1..]);
        if let Some(slope) = Fit::new(&scores, others).slope(&columns[at]) {
            tests.push(score_test(unit, &slope, &columns[at]));
            slopes.push(slope);
        }
        if runs.len() < all.len() {
            let table = ContingencyTable::of(all, unit);
            let (effect, interval, p) = (table.effect(), table.interval(), table.p());
            tests.push(Test { unit, measure: Measure::Completion, effect, interval, p });
        }
    }
    let level = FAMILY_ERROR_RATE / tests.len().max(1) as f64;
    let effect_of = |slope: &Slope| {
        let degrees = slope.degrees as f64;
        slope.error * (student_above(level / 2.0, degrees) + student_above(1.0 - power, degrees))
    };
    let possible = smallest_p(runs.len(), runs.len() / 2) <= level;
    let detectable = slopes.iter().map(effect_of).reduce(f64::max).filter(|_| possible);

    let adjusted = holm(&tests.iter().map(|test| test.p).collect::<Vec<_>>());
    let tests = tests.into_iter().zip(adjusted).map(|(test, p)| Test { p, ..test });
    let confirmed = tests.filter(|test| test.p <= FAMILY_ERROR_RATE).collect();
    Confirmation { confirmed, noise: Fit::new(&scores, &columns).noise(), detectable }
}

fn score_test<'a>(unit: &'a Unit, slope: &Slope, column: &[f64]) -> Test<'a> {
    let degrees = slope.degrees as f64;
    let t = (slope.value / slope.error).abs();
    let p = if slope.value == 0.0 { 1.0 } else { 2.0 * student_tail(t, degrees) };
    let kept = column.iter().filter(|&&kept| kept > 0.0).count();
    let half_width = slope.error * student_above(ALPHA / 2.0, degrees);
    // Without noise, the last digits would show nothing but rounding error.
    let effect = format!("{:.9e}", slope.value).parse().unwrap_or(slope.value);
    Test {
        unit,
        measure: Measure::Score,
        effect,
        interval: [effect - half_width, effect + half_width].into(),
        p: p.max(smallest_p(column.len(), kept)),
    }
}

/// However well the scores fit, a random assignment matches them or their opposite this often.
fn smallest_p(trials: usize, kept: usize) -> f64 {
    2.0 * (-ln_binomial(trials as u64, kept as u64)).exp()
}

/// The chance that a note must have in each of two phases, to pass both with [`POWER`].
pub(super) fn power_of_each_phase() -> f64 {
    POWER.sqrt()
}

/// The effect with which a note outranks enough groups of no effect to become a suspect.
pub(super) fn detectable_in_search(search: &Search, groups: usize) -> Option<f64> {
    let error = 2.0 * search.noise? / (search.scored as f64).sqrt();
    let rank = normal_above((search.suspects.len() as f64 / groups as f64 / 4.0).min(0.5));
    let distance = rank + normal_above(1.0 - power_of_each_phase());
    // The note's own effect is part of the noise that the other groups profit from.
    let own_share = rank * rank / search.scored as f64;
    (own_share < 1.0).then(|| error * distance / (1.0 - own_share).sqrt())
}
