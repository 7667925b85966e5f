//! Predicts passes and fails, from a grid over each task's base log-odds.

use std::array;

use super::{BROAD_SIZES, Observation, Offsets, Ratios, SHIFTS, chance, half, shift};

/// Differences in log-odds.
pub(super) const SIZES: [f64; SHIFTS / 2] = [1.1, 2.0, 4.0, 4.8, 8.0];

const POINTS: usize = 16;
const BASES: [f64; POINTS] =
    [-7.5, -5.2, -3.8, -2.8, -2.0, -1.3, -0.75, -0.25, 0.25, 0.75, 1.3, 2.0, 2.8, 3.8, 5.2, 7.5];
/// The prior spread of bases. Most real tasks always pass or always fail.
const SPREAD: f64 = 3.8;
/// The same for a task that a note decides, which must be within the agent's reach.
const SPREAD_WHERE_DECIDED: f64 = 1.3;

type Grid = [f32; POINTS];
/// One grid for each shift, and a last one for no effect.
type Grids = [Grid; SHIFTS + 1];

#[derive(Clone, Debug)]
pub(super) struct PassFail {
    groups: usize,
    tasks: Vec<Task>,
}

#[derive(Clone, Debug)]
struct Task {
    /// The posterior of the base, for each group. Empty until the task's first trial.
    by_group: Vec<Grids>,
    base: Grid,
    variance: f64,
}

impl PassFail {
    pub fn new(groups: usize, tasks: usize) -> Self {
        let base = prior(SPREAD);
        let task = Task { by_group: Vec::new(), base, variance: variance(&base, 0.0) };
        Self { groups, tasks: vec![task; tasks] }
    }

    /// The variance of the task's outcome that the notes found so far do not explain.
    pub fn variance(&self, task: usize) -> f64 {
        self.tasks[task].variance
    }

    /// Gives `learn` each group's coin with the outcome's ratios for both sides of it.
    pub fn observe(
        &mut self,
        Observation { task, coins, value }: &Observation,
        offsets: &Offsets,
        mut learn: impl FnMut(usize, bool, &[Ratios; 2]),
    ) {
        let task = &mut self.tasks[*task];
        if task.by_group.is_empty() {
            let is_local = |index: usize| (2 * BROAD_SIZES..SHIFTS).contains(&index);
            let spread = |index| if is_local(index) { SPREAD_WHERE_DECIDED } else { SPREAD };
            task.by_group = vec![array::from_fn(|index| prior(spread(index))); self.groups];
        }
        let shared = likelihoods(*value > 0.5, offsets.total);
        for (group, (grids, coin)) in task.by_group.iter_mut().zip(coins).enumerate() {
            let Some(present) = *coin else { continue };
            let own;
            let likelihoods = match offsets.by_group[group] {
                0.0 => &shared,
                offset => {
                    own = likelihoods(*value > 0.5, offsets.total - offset);
                    &own
                }
            };
            let chances = [0, 1].map(|side| -> [f32; SHIFTS + 1] {
                array::from_fn(|index| dot(&grids[index], &likelihoods[side][index]))
            });
            let ratios = chances.map(|all| array::from_fn(|at| f64::from(all[at] / all[SHIFTS])));
            learn(group, present, &ratios);
            let side = usize::from(present);
            for (index, grid) in grids.iter_mut().enumerate() {
                update(grid, &likelihoods[side][index], chances[side][index]);
            }
        }
        let without_shift = &shared[0][SHIFTS];
        let total = dot(&task.base, without_shift);
        update(&mut task.base, without_shift, total);
        task.variance = f64::midpoint(
            variance(&task.base, offsets.total),
            variance(&task.base, -offsets.total),
        );
    }
}

fn prior(spread: f64) -> Grid {
    let width = |at: usize| BASES[(at + 1).min(POINTS - 1)] - BASES[at.saturating_sub(1)];
    let weight = |at: usize| {
        // The two ends stand for all that lies beyond them.
        let width = if at == 0 || at == POINTS - 1 { 3.0 * width(at) } else { width(at) };
        width * (-0.5 * (BASES[at] / spread).powi(2)).exp()
    };
    let total: f64 = (0..POINTS).map(weight).sum();
    array::from_fn(|at| (weight(at) / total) as f32)
}

/// The chance of the outcome at each base, without the note and with it.
fn likelihoods(passed: bool, offset: f64) -> [Grids; 2] {
    let sign = if passed { 1.0 } else { -1.0 };
    let odds_against = BASES.map(|base| (-sign * (base + offset).clamp(-12.0, 12.0)).exp());
    [false, true].map(|present| {
        array::from_fn(|index| {
            let shift = if index < SHIFTS { half(present) * shift(&SIZES, index) } else { 0.0 };
            let factor = (-sign * shift).exp();
            odds_against.map(|odds| (1.0 + odds * factor).recip() as f32)
        })
    })
}

fn dot(weights: &Grid, values: &Grid) -> f32 {
    // Four sums at once, which the compiler turns into vector instructions.
    let lane =
        |at: usize| (0..POINTS / 4).map(|row| weights[4 * row + at] * values[4 * row + at]).sum();
    array::from_fn::<f32, 4, _>(lane).iter().sum()
}

fn update(weights: &mut Grid, likelihoods: &Grid, total: f32) {
    let scale = total.recip();
    for (weight, likelihood) in weights.iter_mut().zip(likelihoods) {
        // The floor keeps the arithmetic out of the slow subnormal numbers.
        *weight = *weight * likelihood * scale + 1e-12;
    }
}

fn variance(base: &Grid, offset: f64) -> f64 {
    let rates = BASES.map(|base| chance(base + offset));
    f64::from(dot(base, &rates.map(|rate| (rate * (1.0 - rate)) as f32)))
}
