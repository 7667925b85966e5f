//! How large an effect is, on each task and on the suite as a whole.
//!
//! An audit runs some tasks far more often than others, so each task's difference is taken alone,
//! and the suite's effect is the mean of those.

use playlab_stats::{Interval, mean, variance};

use super::Measure;
use super::model::{Model, half};
use super::search::{Found, Search};

/// The half-width of an interval in standard errors. One look would need 2, and looking at any
/// time needs about 3 (Waudby-Smith et al., "Time-uniform central limit theory").
const STANDARD_ERRORS: f64 = 3.0;
/// How many trials of its own a task needs for its spread to count as much as that of all tasks.
const POOLED_TRIALS: f64 = 2.0;
/// A finding is said to show on a task from this chance on.
const MIN_TASK_CHANCE: f64 = 0.8;

/// The values of a measure on one task, without a group and with it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sides(pub [Vec<f64>; 2]);

impl Sides {
    pub fn difference(&self) -> Option<f64> {
        Some(mean(&self.0[1])? - mean(&self.0[0])?)
    }
}

/// In the units of [`Measure::value`].
pub(super) struct Effect {
    pub size: f64,
    pub interval: Interval,
    /// The tasks on which it shows.
    pub tasks: Vec<usize>,
}

impl Search {
    /// For each task, the values of `measure` by the coin of `group`.
    pub(crate) fn sides(&self, group: usize, measure: Measure) -> Vec<Sides> {
        self.sides_apart_from(group, measure, &[])
    }

    /// The same, less the effects of other groups on each task.
    fn sides_apart_from(
        &self,
        group: usize,
        measure: Measure,
        others: &[(usize, Vec<f64>)],
    ) -> Vec<Sides> {
        let mut sides = vec![Sides::default(); self.tasks];
        for (assignment, measured) in &self.history {
            let (Some(present), Some(value)) =
                (self.coin(assignment, group), measure.value(*measured))
            else {
                continue;
            };
            let explained = others.iter().filter(|(other, _)| *other != group).filter_map(
                |(other, effects)| {
                    Some(half(self.coin(assignment, *other)?) * effects[assignment.task])
                },
            );
            sides[assignment.task].0[usize::from(present)].push(value - explained.sum::<f64>());
        }
        sides
    }

    /// The group of each of `found` with its effect on each task, freed of the others.
    fn fit(&self, found: &[Found]) -> Vec<(usize, Vec<f64>)> {
        let mut by_task: Vec<_> =
            found.iter().map(|it| (it.group, vec![0.0; self.tasks])).collect();
        for _ in 0..3 {
            for (at, one) in found.iter().enumerate() {
                let sides = self.sides_apart_from(one.group, one.measure, &by_task);
                by_task[at].1 = self.task_effects(one, &sides);
            }
        }
        by_task
    }

    /// The effect of each of `found`, which all have one measure.
    pub(super) fn effects(&self, found: &[Found]) -> Vec<Effect> {
        let by_task = self.fit(found);
        let effect = |(one, (_, effects)): (&Found, &(usize, Vec<f64>))| {
            let sides = self.sides_apart_from(one.group, one.measure, &by_task);
            let size = mean(effects).unwrap_or_default();
            let Interval { low, high } = self.interval(&sides, one.measure);
            let interval = [low.min(size), high.max(size)].into();
            Effect { size, interval, tasks: self.tasks_of(one) }
        };
        found.iter().zip(&by_task).map(effect).collect()
    }

    /// For each group the interval of its effect on the score, once most tasks have had both sides.
    pub(crate) fn score_intervals(&self) -> Vec<Option<Interval>> {
        let found = self.findings().filter(|found| found.measure == Measure::Score);
        let known = self.fit(&found.copied().collect::<Vec<_>>());
        let of_group = |group: usize| {
            let sides = self.sides_apart_from(group, Measure::Score, &known);
            let compared = sides.iter().filter_map(Sides::difference).count();
            let is_early = 2 * compared < self.tasks || self.history.len() < 20;
            Some(self.interval(&sides, Measure::Score))
                .filter(|interval| !is_early && interval.low < interval.high)
        };
        (0..self.groups.len()).map(of_group).collect()
    }

    fn interval(&self, sides: &[Sides], measure: Measure) -> Interval {
        let is_pass_fail = self.model(measure).is_some_and(Model::is_pass_fail);
        interval(sides, if is_pass_fail { 1.0 } else { 0.0 })
    }

    /// On a task that a note probably leaves alone, a difference is probably noise.
    fn task_effects(&self, found: &Found, sides: &[Sides]) -> Vec<f64> {
        let Some(model) = self.model(found.measure) else { return vec![0.0; self.tasks] };
        let seen: Vec<f64> = sides.iter().filter_map(Sides::difference).collect();
        let broad = model.chance_broad(found.group) * mean(&seen).unwrap_or_default();
        let effect = |(task, sides): (usize, &Sides)| {
            broad + model.chance_local(found.group, task) * sides.difference().unwrap_or_default()
        };
        sides.iter().enumerate().map(effect).collect()
    }

    fn tasks_of(&self, found: &Found) -> Vec<usize> {
        let Some(model) = self.model(found.measure) else { return Vec::new() };
        let sides = self.sides(found.group, found.measure);
        let chance = |task| model.chance_broad(found.group) + model.chance_local(found.group, task);
        let agrees = |&task: &usize| {
            sides[task]
                .difference()
                .is_some_and(|difference| difference != 0.0 && (difference > 0.0) == found.raises)
        };
        let agreeing = || (0..self.tasks).filter(agrees);
        let best = agreeing().map(chance).fold(0.0, f64::max);
        agreeing().filter(|&task| chance(task) >= MIN_TASK_CHANCE.min(best)).collect()
    }
}

/// The interval for the mean of the tasks' differences. Values that have all been equal may yet
/// differ by `step`, as a fail does from a pass.
fn interval(tasks: &[Sides], step: f64) -> Interval {
    let cells = || tasks.iter().flat_map(|sides| &sides.0);
    let degrees = |values: &Vec<f64>| values.len().saturating_sub(1) as f64;
    let squares = |values: &Vec<f64>| variance(values).unwrap_or_default() * degrees(values);
    let seen: Vec<f64> = tasks.iter().filter_map(Sides::difference).collect();
    // A few trials that agree do not show that there is no noise.
    let largest = seen.iter().map(|difference| difference * difference).fold(0.0, f64::max);
    let pooled = (cells().map(squares).sum::<f64>() + largest / 2.0)
        / (cells().map(degrees).sum::<f64>() + 2.0);
    let of_mean = |values: &Vec<f64>| {
        let variance =
            (squares(values) + POOLED_TRIALS * pooled) / (degrees(values) + POOLED_TRIALS);
        variance.max(step * step / (4.0 * (values.len() + 1) as f64)) / values.len() as f64
    };
    let compared = tasks.iter().filter(|sides| sides.difference().is_some());
    let count = seen.len().max(1) as f64;
    let within = compared.flat_map(|sides| &sides.0).map(of_mean).sum::<f64>() / (count * count);
    // Tasks that have not had both sides yet may differ from the others.
    let unseen = 1.0 - count / tasks.len() as f64;
    let between = unseen * variance(&seen).unwrap_or_default().max(largest / count) / count;
    let (centre, half_width) =
        (mean(&seen).unwrap_or_default(), STANDARD_ERRORS * (within + between).sqrt());
    [centre - half_width, centre + half_width].into()
}
