//! What a comparison showed.

use playlab_stats::{Interval, mean, sequential_interval};
use serde::Serialize;

use super::design::{ComparisonDesign, Pair};
use super::paired_test::PairedTest;
use super::{Comparison, Settings, Verdict};
use crate::audit::Measure;
use crate::display::{Unit, some_of};
use crate::run::{RunSummary, Stop};

/// The result of a comparison.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The trials, their cost, and warnings.
    #[serde(flatten)]
    pub run: RunSummary,
    /// The verdict on the new notes' score.
    pub verdict: Verdict,
    /// The loss that would still count as no worse, in hundredths of the score.
    pub margin: f64,
    /// Whether both give the model the same words, so that no trial was run.
    pub identical: bool,
    /// The new score less the old.
    pub score: ScoreChange,
    /// The new cost over the old.
    pub cost: CostChange,
    /// An estimate of the tokens that the old notes put into every prompt.
    pub tokens_before: usize,
    /// The same for the new notes.
    pub tokens_after: usize,
    /// Each task that has a pair of scores.
    pub tasks: Vec<TaskRow>,
    /// For [`Verdict::Undecided`], what would probably settle it.
    pub remaining: Option<Remaining>,
}

/// The new score less the old.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ScoreChange {
    /// The mean over the pairs. `None` without any.
    pub difference: Option<f64>,
    /// Its 95% interval.
    pub interval: Option<Interval>,
    /// The unit of both.
    pub unit: Unit,
}

/// The new cost over the old.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CostChange {
    /// The geometric mean over the pairs. `None` where no pair has costs.
    pub ratio: Option<f64>,
    /// Its 95% interval.
    pub interval: Option<Interval>,
}

/// The means of one task's pairs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TaskRow {
    /// The task.
    pub name: String,
    /// How many pairs have both scores.
    pub pairs: usize,
    /// The score with the old notes.
    pub old: f64,
    /// The score with the new ones.
    pub new: f64,
    /// The cost with the old notes.
    pub old_usd: Option<f64>,
    /// The cost with the new ones.
    pub new_usd: Option<f64>,
}

/// What more it would take, if further trials went as those so far.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Remaining {
    /// The further trials.
    pub trials: usize,
    /// Their cost.
    pub usd: Option<f64>,
}

impl Report {
    pub(crate) fn new(
        comparison: &Comparison,
        design: &ComparisonDesign,
        run: &RunSummary,
    ) -> Self {
        let (test, mut run) = (&design.test, run.clone());
        let row = |(task, name): (usize, &String)| TaskRow::new(name, task, &design.pairs);
        let tasks: Vec<TaskRow> = comparison.tasks.iter().enumerate().filter_map(row).collect();
        let unscored =
            comparison.tasks.iter().filter(|name| tasks.iter().all(|row| row.name != **name));
        let unscored: Vec<&String> = unscored.collect();
        if !unscored.is_empty() && run.trials > 0 {
            run.warnings
                .push(format!("These tasks have no pair of scores: {}.", some_of(&unscored, 5)));
        }
        if test.fails_more() {
            run.warnings.push("Trials give no score more often with the new notes.".into());
        }
        let never_passes = |row: &TaskRow| row.old == 0.0 && row.new == 0.0;
        if design.pairs.len() >= 10 && tasks.iter().all(never_passes) {
            run.warnings.push("Every trial scored 0, so these tasks could show no loss.".into());
        }
        let remaining = |pairs: usize| {
            let usd = run.usd.map(|usd| usd / run.trials as f64 * 2.0 * pairs as f64);
            Remaining { trials: 2 * pairs, usd }
        };
        let is_open = test.verdict() == Verdict::Undecided;
        Self {
            remaining: is_open.then(|| test.pairs_to_verdict().map(remaining)).flatten(),
            run,
            verdict: test.verdict(),
            margin: comparison.settings.margin,
            identical: false,
            score: ScoreChange::new(test, &comparison.settings),
            cost: CostChange::new(&design.pairs),
            tokens_before: comparison.old.always_tokens(),
            tokens_after: comparison.new.always_tokens(),
            tasks,
        }
    }

    pub(super) fn identical(comparison: &Comparison) -> Self {
        let design = ComparisonDesign::new(comparison.tasks.len(), &comparison.settings);
        let run = RunSummary { stop: Stop::Decided, ..RunSummary::default() };
        let interval = Some([0.0; 2].into());
        Self {
            verdict: Verdict::NoWorse,
            identical: true,
            score: ScoreChange { difference: Some(0.0), interval, unit: Unit::Points },
            cost: CostChange { ratio: Some(1.0), interval: Some([1.0; 2].into()) },
            ..Self::new(comparison, &design, &run)
        }
    }
}

impl ScoreChange {
    fn new(test: &PairedTest, settings: &Settings) -> Self {
        let unit = test.unit();
        let change = |gain: f64| unit.convert(settings.sign() * gain) + 0.0;
        let interval = test.interval().zip(test.gain()).map(|(interval, gain)| {
            let [a, b] = [interval.low.min(gain), interval.high.max(gain)].map(change);
            [a.min(b), a.max(b)].into()
        });
        Self { difference: test.gain().map(change), interval, unit }
    }

    /// How it stood after some of the `pairs`, each with their number.
    pub(crate) fn over_time(pairs: &[Pair], settings: &Settings) -> Vec<(usize, Self)> {
        let (mut test, step) =
            (PairedTest::new(settings.margin / 100.0), pairs.len().div_ceil(100));
        let mut looks = Vec::new();
        for (count, pair) in (1..).zip(pairs) {
            test.observe(pair.sides.map(|side| side.score), settings.sign());
            if count % step == 0 || count == pairs.len() {
                looks.push((count, Self::new(&test, settings)));
            }
        }
        looks.retain(|(_, change)| change.unit == test.unit());
        looks
    }
}

impl CostChange {
    fn new(pairs: &[Pair]) -> Self {
        let ln_ratio = |pair: &Pair| {
            let [old, new] = pair.sides.map(|side| Measure::Cost.value(side));
            Some(new? - old?)
        };
        let ratios: Vec<f64> = pairs.iter().filter_map(ln_ratio).collect();
        let ratio = |ln: f64| ln.min(100.0).exp();
        let interval = sequential_interval(&ratios)
            .map(|interval| [interval.low, interval.high].map(ratio).into());
        Self { ratio: mean(&ratios).map(ratio), interval }
    }
}

impl TaskRow {
    fn new(name: &str, task: usize, pairs: &[Pair]) -> Option<Self> {
        let is_scored = |pair: &&Pair| pair.sides.iter().all(|side| side.score.is_some());
        let pairs: Vec<&Pair> =
            pairs.iter().filter(|it| it.task == task).filter(is_scored).collect();
        let of = |value: &dyn Fn(&Pair) -> Option<f64>| {
            mean(&pairs.iter().filter_map(|pair| value(pair)).collect::<Vec<_>>())
        };
        let [old, new] = [0, 1].map(|side| of(&|pair| pair.sides[side].score));
        let [old_usd, new_usd] = [0, 1].map(|side| of(&|pair| pair.sides[side].usd));
        Some(Self { name: name.into(), pairs: pairs.len(), old: old?, new: new?, old_usd, new_usd })
    }
}
