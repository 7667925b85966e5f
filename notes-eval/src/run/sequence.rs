//! Trials that are planned from earlier results, in an order that timing cannot change.

use std::collections::VecDeque;

use playlab_runner::seed;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A trial is planned once the trial this many places before it has its result. So this many can
/// run at once, and no plan depends on which of them ends first.
pub const MAX_PARALLEL: usize = 12;

/// The numbers of an [`Outcome`](crate::Outcome).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Measured {
    pub score: Option<f64>,
    pub usd: Option<f64>,
}

/// An experiment that chooses its trials and knows when it has its answer. It does no I/O.
pub(crate) trait Design {
    /// What one trial is to run.
    type Assignment: Clone + Serialize + DeserializeOwned + Send + Sync;

    /// The trial `number`. Those before it have been observed or are `pending`.
    fn plan(&mut self, number: usize, pending: &[Self::Assignment]) -> Self::Assignment;

    /// Takes results in the order of the plan.
    fn observe(&mut self, assignment: &Self::Assignment, measured: Measured);

    fn is_decided(&self) -> bool;
}

/// A design with the trials that it has planned and not yet observed.
pub(crate) struct Sequence<D: Design> {
    pub design: D,
    pending: VecDeque<D::Assignment>,
    observed: usize,
}

impl<D: Design> Sequence<D> {
    pub fn new(design: D) -> Self {
        Self { design, pending: VecDeque::new(), observed: 0 }
    }

    /// The assignment of a trial that is planned and not yet observed.
    pub fn pending(&self, number: usize) -> Option<&D::Assignment> {
        self.pending.get(number.checked_sub(self.observed + 1)?)
    }

    /// Plans as far ahead as it may. What was `stored` for a trial wins over the design's choice,
    /// so that trials run by another version of playlab still count as what they were.
    pub fn plan<E>(
        &mut self,
        mut stored: impl FnMut(usize) -> Result<Option<D::Assignment>, E>,
    ) -> Result<(), E> {
        while self.pending.len() < MAX_PARALLEL {
            let number = self.observed + self.pending.len() + 1;
            let planned = self.design.plan(number, self.pending.make_contiguous());
            self.pending.push_back(stored(number)?.unwrap_or(planned));
        }
        Ok(())
    }

    /// Takes the result of the first pending trial.
    pub fn observe(&mut self, measured: Measured) {
        if let Some(assignment) = self.pending.pop_front() {
            self.design.observe(&assignment, measured);
            self.observed += 1;
        }
    }

    /// Runs on simulated results, and counts the trials until it `is_over`, if that is within `bound`.
    pub fn simulate(
        &mut self,
        bound: usize,
        is_over: impl Fn(&D) -> bool,
        mut run: impl FnMut(&D::Assignment) -> Measured,
    ) -> Option<usize> {
        while !is_over(&self.design) {
            if self.observed == bound || self.design.is_decided() {
                return None;
            }
            let Ok(()) = self.plan(|_| Ok::<_, std::convert::Infallible>(None));
            let measured = run(&self.pending[0]);
            self.observe(measured);
        }
        Some(self.observed)
    }
}

/// The random numbers of one `purpose`, such as a trial.
pub(crate) fn generator(seed: u64, purpose: impl Serialize) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed::split(seed, purpose))
}

/// The task at `place`, when all tasks are taken in one shuffled pass after another.
pub(crate) fn task_in_turn(seed: u64, tasks: usize, place: usize) -> usize {
    let mut order: Vec<usize> = (0..tasks).collect();
    order.shuffle(&mut generator(seed, ("pass", place / tasks)));
    order[place % tasks]
}

/// The seed that the trial `number` passes to its evaluator. No two numbers share one.
pub(crate) fn trial_seed(seed: u64, number: usize) -> u32 {
    // An odd multiplier permutes the numbers below 2³¹.
    let start = seed::split(seed, "trial seeds") as u32;
    start.wrapping_add(number as u32).wrapping_mul(0x9E37_79B1) & 0x7FFF_FFFF
}

/// An index, with a chance in proportion to its weight.
pub(crate) fn draw(weights: &[f64], random: &mut impl Rng) -> usize {
    let mut left = random.random::<f64>() * weights.iter().sum::<f64>();
    let passed = weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    passed.unwrap_or(weights.len() - 1)
}
