//! How one note acts, supposing that it does: on all tasks alike, or strongly on a few.

use std::array;

use super::{BROAD_SIZES, LOCAL_SIZES, Ratios, SHIFTS, shift};

const BROAD: usize = 2 * BROAD_SIZES;
/// The prior weight of each size of an effect on all tasks.
const BROAD_PRIOR: [f64; BROAD_SIZES] = [0.3, 0.5, 0.2];
/// Shares of the tasks that a note may act on, each with its prior weight.
const SHARES: [(f64, f64); 3] = [(0.07, 0.72), (0.25, 0.22), (0.6, 0.06)];
/// The prior weight of each size of the effect on one such task.
const LOCAL_PRIOR: [f64; LOCAL_SIZES] = [0.75, 0.25];

/// A task's Bayes factor for each local shift.
type TaskFactors = [f64; 2 * LOCAL_SIZES];

/// Posterior weights, where `broad + local - untouched` is 1.
#[derive(Clone, Debug)]
pub(super) struct Posterior {
    broad: [f64; BROAD],
    /// By direction and share of tasks.
    local: [[f64; SHARES.len()]; 2],
    /// The part of `local` in which chance picked no task, and which is thus no effect.
    untouched: f64,
    tasks: Vec<TaskFactors>,
    pub ln_bayes_factor: f64,
}

impl Posterior {
    /// `broad` is the prior chance of an effect on all tasks alike.
    pub fn new(tasks: usize, broad: f64) -> Self {
        let none = SHARES.map(|(share, _)| (1.0 - share).powi(tasks as i32));
        let local: [f64; SHARES.len()] =
            array::from_fn(|at| (1.0 - broad) * SHARES[at].1 / 2.0 / (1.0 - none[at]));
        Self {
            broad: array::from_fn(|index| broad * BROAD_PRIOR[index / 2] / 2.0),
            local: [local; 2],
            untouched: local.iter().zip(none).map(|(weight, none)| 2.0 * weight * none).sum(),
            tasks: vec![[1.0; 2 * LOCAL_SIZES]; tasks],
            ln_bayes_factor: 0.0,
        }
    }

    pub fn broad(&self) -> &[f64; BROAD] {
        &self.broad
    }

    /// How much likelier an outcome with these `ratios` is if the note acts than if it does not.
    pub fn likelihood(&self, task: usize, ratios: &Ratios) -> f64 {
        self.weigh(task, ratios).total
    }

    /// Learns from an outcome, and returns its [`likelihood`](Self::likelihood).
    pub fn update(&mut self, task: usize, ratios: &Ratios) -> f64 {
        let Weighed { broad, local, factors, total } = self.weigh(task, ratios);
        // The floor keeps the arithmetic out of the slow subnormal numbers.
        let scaled = |weight: f64| (weight / total).max(1e-100);
        self.broad = broad.map(scaled);
        self.local = local.map(|weights| weights.map(scaled));
        self.untouched = scaled(self.untouched);
        self.tasks[task] = factors;
        self.ln_bayes_factor += total.ln();
        total
    }

    fn weigh(&self, task: usize, ratios: &Ratios) -> Weighed {
        let before = &self.tasks[task];
        // With the lower limit, taking `untouched` off never loses all precision.
        let factors = array::from_fn(|at| (before[at] * ratios[BROAD + at]).clamp(1e-6, 1e60));
        let broad: [f64; BROAD] = array::from_fn(|at| self.broad[at] * ratios[at]);
        let local = [0, 1].map(|up| {
            let (old, new) = (mixed(before, up), mixed(&factors, up));
            array::from_fn(|at| {
                let share = SHARES[at].0;
                self.local[up][at] * (1.0 - share + share * new) / (1.0 - share + share * old)
            })
        });
        let total = broad.iter().chain(local.as_flattened()).sum::<f64>() - self.untouched;
        Weighed { broad, local, factors, total: total.max(1e-12) }
    }

    /// The chance that the note acts on a few tasks and `task` is one, for each direction.
    pub fn chance_local(&self, task: usize) -> [f64; 2] {
        [0, 1].map(|up| {
            let factor = mixed(&self.tasks[task], up);
            let affected = SHARES.map(|(share, _)| share * factor / (1.0 - share + share * factor));
            self.local[up].iter().zip(affected).map(|(weight, chance)| weight * chance).sum()
        })
    }

    /// The expected shift on `task`.
    pub fn shift(&self, task: usize, sizes: &[f64; SHIFTS / 2]) -> f64 {
        let (factors, chances) = (&self.tasks[task], self.chance_local(task));
        let weight = |index: usize| match index.checked_sub(BROAD) {
            None => self.broad[index],
            Some(at) => {
                chances[at % 2] * LOCAL_PRIOR[at / 2] * factors[at] / mixed(factors, at % 2)
            }
        };
        (0..SHIFTS).map(|index| weight(index) * shift(sizes, index)).sum()
    }

    pub fn raises(&self) -> bool {
        let weight =
            |up: usize| self.broad.iter().skip(up).step_by(2).chain(&self.local[up]).sum::<f64>();
        weight(1) > weight(0)
    }
}

struct Weighed {
    broad: [f64; BROAD],
    local: [[f64; SHARES.len()]; 2],
    factors: TaskFactors,
    total: f64,
}

/// A task's Bayes factor for a local effect of any size in one direction.
fn mixed(factors: &TaskFactors, up: usize) -> f64 {
    LOCAL_PRIOR.iter().enumerate().map(|(size, prior)| prior * factors[2 * size + up]).sum()
}
