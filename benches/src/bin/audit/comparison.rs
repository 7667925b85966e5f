//! The comparison of two versions, beside a paired test of a fixed size with the same power.

use playlab_memory_store::NoteSet;
use playlab_notes_eval::compare::{Comparison, Report, Settings, Verdict};
use playlab_stats::{ALPHA, mean, variance};
use statrs::distribution::{ContinuousCDF, Normal};

use crate::figures::{Failure, Figures};
use crate::pass_fail::bounded;
use crate::suite::{Kind, Suite, TASKS};

/// Each case's name, the points by which the new notes are better, and the margin.
pub const CASES: [(&str, f64, f64); 6] = [
    ("30_worse", -30.0, 10.0),
    ("30_better", 30.0, 10.0),
    ("20_worse", -20.0, 10.0),
    ("equal", 0.0, 0.0),
    ("equal_with_margin", 0.0, 10.0),
    ("10_worse_with_margin", -10.0, 10.0),
];
const MAX_PAIRS: usize = 400;

pub fn compare(
    suite: &Suite,
    gain: f64,
    margin: f64,
    seed: u64,
    trials: usize,
) -> Result<Report, Failure> {
    let mut settings = Settings::default();
    (settings.seed, settings.margin) = (seed, margin);
    let [old, new] =
        [gain > 0.0, gain <= 0.0].map(|lacks| NoteSet::new(suite.snapshot(lacks.into())));
    Ok(Comparison::new(old, new, suite.tasks(), &settings)?.run(suite, &bounded(trials), |_| {})?)
}

pub fn measure(gain: f64, margin: f64, seeds: u64) -> Result<Figures, Failure> {
    let suite = |seed| Suite::new(Kind::Null, 2, TASKS, seed).with_effect(gain.abs());
    let wanted = match gain {
        0.0 => Verdict::NoWorse,
        ..0.0 => Verdict::Worse,
        _ => Verdict::Better,
    };
    let mut figures = Figures::over_seeds(seeds, |seed, figures| {
        let report = compare(&suite(seed), gain, margin, seed, 2 * MAX_PAIRS)?;
        for verdict in [Verdict::Better, Verdict::Worse, Verdict::NoWorse] {
            figures.add(&verdict.name().replace('-', "_"), report.verdict == verdict);
        }
        figures.add("different", matches!(report.verdict, Verdict::Better | Verdict::Worse));
        let pairs = if report.verdict == wanted { report.run.trials / 2 } else { MAX_PAIRS };
        figures.add("median_pairs", pairs as f64);
        figures.add("mean_pairs", report.run.trials as f64 / 2.0);
        figures.add("coverage", report.score.interval.is_some_and(|it| it.contains(gain)));
        Ok(())
    })?;
    if margin > 0.0 {
        let power = figures.mean(&wanted.name().replace('-', "_")).min(0.995);
        let null = if gain == 0.0 { -margin / 100.0 } else { 0.0 };
        let gains = Vec::from_iter((0..seeds).map(|seed| paired_gains(&suite(seed))));
        let has_power = |&pairs: &usize| {
            let rejecting = gains.iter().filter(|gains| rejects(&gains[..pairs], null));
            rejecting.count() as f64 >= power * seeds as f64
        };
        let pairs = (5..=2 * MAX_PAIRS).find(has_power).unwrap_or(2 * MAX_PAIRS);
        figures.add("fixed_size_pairs", pairs as f64);
    }
    Ok(figures)
}

fn paired_gains(suite: &Suite) -> Vec<f64> {
    let passes = |pair: usize, has: bool| f64::from(suite.run(pair % TASKS, &|_| has).0);
    (0..2 * MAX_PAIRS).map(|pair| passes(pair, true) - passes(pair, false)).collect()
}

/// A paired z test: two-sided for a difference, and one-sided against a margin.
fn rejects(gains: &[f64], null: f64) -> bool {
    let z = Normal::standard().inverse_cdf(1.0 - if null == 0.0 { ALPHA / 2.0 } else { ALPHA });
    let error = (variance(gains).unwrap_or_default() / gains.len() as f64).sqrt();
    mean(gains).is_some_and(|gain| gain - null > z * error)
}
