//! Runs the real designs on drawn pass rates, and counts their trials.

use rand::RngExt;

use super::rates::Rates;
use crate::audit::{AuditDesign, Measure, Search};
use crate::compare::{self, ComparisonDesign};
use crate::run::{Design, Measured, Sequence, generator};

/// More notes than this are stood in for by these, with the threshold of all.
const MAX_SIMULATED_GROUPS: usize = 32;

pub(super) struct Simulation {
    pub rates: Rates,
    pub groups: usize,
    pub has_costs: bool,
}

impl Simulation {
    /// The trials until an audit finds a note that changes the pass rate by `effect`. With no
    /// effect, those until it stops by itself. `None` if that is not within `bound`.
    pub fn audit(&self, run: u64, effect: f64, bound: usize) -> Option<usize> {
        let mut random = generator(run, "audit");
        let bases = self.rates.draw(&mut random);
        let shift = bases.shift_for(effect);
        let groups = (0..self.groups.min(MAX_SIMULATED_GROUPS)).map(|group| vec![group]).collect();
        let mut search = Search::new(groups, self.rates.tasks());
        search.hypotheses = self.groups;
        let is_divisible = vec![false; search.groups.len()];
        let mut sequence = Sequence::new(AuditDesign::new(search, is_divisible, false, run));
        let is_over = |design: &AuditDesign| match effect > 0.0 {
            true => design
                .search
                .found
                .iter()
                .any(|found| found.group == 0 && found.measure == Measure::Score),
            false => design.is_decided(),
        };
        sequence.simulate(bound, is_over, |trial| {
            let passed = random.random_bool(bases.rate(trial.task, shift, trial.kept[0]));
            let usd = self.has_costs.then(|| random.random_range(-0.5..0.5_f64).exp());
            Measured { score: Some(f64::from(passed)), usd }
        })
    }

    /// The trials until a comparison has its verdict on notes that lose `loss` of the pass rate.
    pub fn comparison(&self, run: u64, loss: f64, margin: f64, bound: usize) -> Option<usize> {
        let mut random = generator(run, "comparison");
        let bases = self.rates.draw(&mut random);
        let shift = bases.shift_for(loss);
        let settings = compare::Settings { seed: run, margin, ..compare::Settings::default() };
        let mut sequence = Sequence::new(ComparisonDesign::new(self.rates.tasks(), &settings));
        sequence.simulate(bound, Design::is_decided, |trial| {
            let passed = random.random_bool(bases.rate(trial.task, shift, !trial.is_new));
            Measured { score: Some(f64::from(passed)), usd: None }
        })
    }
}
