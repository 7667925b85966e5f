//! Simulated suites of pass/fail tasks, with notes whose effects are known.

use std::sync::Mutex;

use playlab_benches::notes::{Fact, list};
use playlab_memory_store::{Entry, NoteSet, Snapshot};
use playlab_notes_eval::audit::Measure;
use playlab_notes_eval::{Abort, Evaluator, Outcome, Trial};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use statrs::distribution::{ContinuousCDF, Normal};

pub const TASKS: usize = 30;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Three notes, each ±5 in log-odds on three tasks of its own.
    Local,
    /// Two notes, ±2 on every task.
    Broad,
    /// One note raises every cost by 30%.
    Cost,
    Null,
}

/// A note that matters.
pub struct Planted {
    pub note: usize,
    pub measure: Measure,
    /// What it adds on each task, to the log-odds or to the logarithm of the cost.
    pub shifts: Vec<f64>,
}

pub struct Suite {
    pub notes: Vec<String>,
    pub bases: Vec<f64>,
    pub planted: Vec<Planted>,
    ln_costs: Vec<f64>,
    random: Mutex<ChaCha8Rng>,
}

pub fn normal(random: &mut ChaCha8Rng) -> f64 {
    Normal::standard().inverse_cdf(random.random_range(1e-12..1.0))
}

pub fn rate(ln_odds: f64) -> f64 {
    (1.0 + (-ln_odds).exp()).recip()
}

impl Planted {
    pub fn helps(&self) -> bool {
        (self.shifts.iter().sum::<f64>() > 0.0) != (self.measure == Measure::Cost)
    }
}

impl Suite {
    pub fn new(kind: Kind, notes: usize, tasks: usize, seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let texts = (0..notes).map(|at| Fact::random(&mut random).worded(at)).collect();
        let mut bases: Vec<f64> = (0..tasks).map(|_| 2.5 * normal(&mut random)).collect();
        let ln_costs = (0..tasks).map(|_| normal(&mut random) - 1.0).collect();
        let (mut places, mut order) = (Vec::from_iter(0..notes), Vec::from_iter(0..tasks));
        places.shuffle(&mut random);
        order.shuffle(&mut random);
        let count = match kind {
            Kind::Local => 3,
            Kind::Broad => 2,
            Kind::Cost => 1,
            Kind::Null => 0,
        };
        let mut planted = Vec::new();
        for (&note, own) in places.iter().zip(order.chunks(3)).take(count) {
            let sign = if random.random() { 1.0 } else { -1.0 };
            let (measure, mut shifts) = match kind {
                Kind::Cost => (Measure::Cost, vec![1.3_f64.ln(); tasks]),
                Kind::Broad => (Measure::Score, vec![2.0 * sign; tasks]),
                _ => (Measure::Score, vec![0.0; tasks]),
            };
            for &task in own.iter().filter(|_| kind == Kind::Local) {
                (bases[task], shifts[task]) = (normal(&mut random), 5.0 * sign);
            }
            planted.push(Planted { note, measure, shifts });
        }
        Self { notes: texts, bases, planted, ln_costs, random: random.into() }
    }

    /// With one more note that matters, which changes the suite's pass rate by `points`.
    pub fn with_effect(mut self, points: f64) -> Self {
        let change = |shift: f64| {
            let each =
                self.bases.iter().map(|base| rate(base + shift / 2.0) - rate(base - shift / 2.0));
            100.0 * each.sum::<f64>() / self.bases.len() as f64
        };
        let shifts = (0..4000).map(|step| f64::from(step) / 100.0);
        let shift = shifts.take_while(|&shift| change(shift) <= points).last().unwrap_or_default();
        self.planted.push(Planted {
            note: 0,
            measure: Measure::Score,
            shifts: vec![shift; self.bases.len()],
        });
        self
    }

    pub fn tasks(&self) -> Vec<String> {
        (0..self.bases.len()).map(|task| task.to_string()).collect()
    }

    /// The notes from this one on.
    pub fn snapshot(&self, first: usize) -> Snapshot {
        let mut notes = Snapshot::default();
        notes.insert("NOTES.md", list(&self.notes[first..])).expect("the path is plain");
        notes
    }

    pub fn note_set(&self) -> NoteSet {
        NoteSet::new(self.snapshot(0))
    }

    /// The planted note among `entries`, if the claim about it is right.
    pub fn truth(&self, entries: &[Entry], measure: Measure, helps: bool) -> Option<&Planted> {
        let is_named = |it: &Planted| entries.iter().any(|entry| entry.line == it.note + 1);
        self.planted.iter().find(|planted| {
            is_named(planted) && planted.measure == measure && planted.helps() == helps
        })
    }

    fn shift(&self, task: usize, measure: Measure, has: &dyn Fn(usize) -> bool) -> f64 {
        let relevant = self.planted.iter().filter(|it| it.measure == measure);
        relevant.map(|it| it.shifts[task] * if has(it.note) { 0.5 } else { -0.5 }).sum()
    }

    /// The mean pass rate of all tasks, in points.
    pub fn points(&self, has: &dyn Fn(usize) -> bool) -> f64 {
        let rate = |(task, base): (usize, &f64)| rate(base + self.shift(task, Measure::Score, has));
        100.0 * self.bases.iter().enumerate().map(rate).sum::<f64>() / self.bases.len() as f64
    }

    /// The effect of a note among random halves of the others, in points or in percent.
    pub fn effect(&self, planted: &Planted) -> f64 {
        if planted.measure == Measure::Cost {
            return 100.0 * planted.shifts[0].exp_m1();
        }
        let halves = 1 << self.planted.len();
        let signed = |half: usize| {
            let has = |note| {
                self.planted
                    .iter()
                    .enumerate()
                    .any(|(at, planted)| planted.note == note && half >> at & 1 == 1)
            };
            self.points(&has) * if has(planted.note) { 2.0 } else { -2.0 }
        };
        (0..halves).map(signed).sum::<f64>() / halves as f64
    }

    /// Whether a trial passes, and its cost.
    pub fn run(&self, task: usize, has: &dyn Fn(usize) -> bool) -> (bool, f64) {
        let mut random = self.random.lock().expect("no trial panics");
        let passed =
            random.random_bool(rate(self.bases[task] + self.shift(task, Measure::Score, has)));
        let ln_cost = self.ln_costs[task] + self.shift(task, Measure::Cost, has);
        (passed, (ln_cost + 0.3 * normal(&mut random)).exp())
    }
}

impl Evaluator for Suite {
    fn evaluate(&self, trial: &Trial<'_>) -> Result<Outcome, Abort> {
        let (task, text) = (trial.task.parse().expect("tasks are named by number"), trial.text());
        let (passed, usd) = self.run(task, &|note| text.contains(&self.notes[note]));
        Ok(Outcome::from(passed).with_usd(usd))
    }
}
