//! Predicts numbers, such as the logarithm of a cost, from each task's mean and spread.

use std::array;

use super::{Observation, Offsets, Ratios, SHIFTS, half, shift};

/// Differences in standard deviations within a task.
pub(super) const SIZES: [f64; SHIFTS / 2] = [0.45, 0.85, 1.6, 2.0, 3.5];

/// A task's own spread counts as much as that of all tasks once it has had this many trials.
const POOLED_TRIALS: f64 = 12.0;
/// The predictions follow Student's t with this many degrees of freedom, to forgive outliers.
const DEGREES: i32 = 31;

#[derive(Clone, Debug)]
pub(super) struct Numeric {
    tasks: Vec<Task>,
    /// Squared deviations within tasks, and their degrees of freedom.
    squares: f64,
    degrees: f64,
    /// The share of the variance that the notes found so far leave unexplained, of late.
    unexplained: f64,
}

#[derive(Clone, Debug, Default)]
struct Task {
    count: f64,
    mean: f64,
    squares: f64,
    /// The sum of the offsets so far.
    offsets: f64,
    /// For each group, the sums of its half shifts and of its own offsets.
    by_group: Vec<(f64, f64)>,
}

impl Numeric {
    pub fn new(groups: usize, tasks: usize) -> Self {
        let task = Task { by_group: vec![(0.0, 0.0); groups], ..Task::default() };
        Self { tasks: vec![task; tasks], squares: 0.0, degrees: 0.0, unexplained: 1.0 }
    }

    /// The standard deviation of the task's values.
    pub fn deviation(&self, task: usize) -> f64 {
        let (task, pooled) = (&self.tasks[task], self.squares / self.degrees.max(1.0));
        let degrees = (task.count - 1.0).max(0.0);
        ((task.squares + POOLED_TRIALS * pooled) / (degrees + POOLED_TRIALS)).sqrt()
    }

    /// Gives `learn` each group's coin with the value's ratios for both sides of it.
    pub fn observe(
        &mut self,
        Observation { task: index, coins, value }: &Observation,
        offsets: &Offsets,
        mut learn: impl FnMut(usize, bool, &[Ratios; 2]),
    ) {
        let task = &mut self.tasks[*index];
        let (earlier, distance) = (task.count, value - task.mean);
        task.count += 1.0;
        task.mean += distance / task.count;
        if earlier > 0.0 {
            let square = distance * distance * earlier / task.count;
            task.squares += square;
            self.squares += square;
            self.degrees += 1.0;
        }
        let deviation = self.deviation(*index);
        let distance = if deviation > 0.0 { distance / deviation } else { 0.0 };
        let task = &mut self.tasks[*index];
        let residual = distance - offsets.total + task.offsets / earlier.max(1.0);
        let widening = 1.0 + earlier.max(1.0).recip();
        let width = f64::from(DEGREES) * widening * self.unexplained.clamp(0.1, 1.0);
        for (group, (sums, coin)) in task.by_group.iter_mut().zip(coins).enumerate() {
            let Some(present) = *coin else { continue };
            // A task's first value says only where its mean lies.
            if earlier > 0.0 {
                let residual = residual + offsets.by_group[group] - sums.1 / earlier;
                let ratios = [false, true].map(|side| {
                    array::from_fn(|at| {
                        let left = residual - shift(&SIZES, at) * (half(side) - sums.0 / earlier);
                        ((width + residual * residual) / (width + left * left))
                            .powi((DEGREES + 1) / 2)
                    })
                });
                learn(group, present, &ratios);
            }
            *sums = (sums.0 + half(present), sums.1 + offsets.by_group[group]);
        }
        task.offsets += offsets.total;
        if earlier > 0.0 {
            self.unexplained +=
                ((residual * residual / widening).min(4.0) - self.unexplained) / 30.0;
        }
    }
}
