//! Draws the pass rates that a suite's tasks may have.

use rand::Rng;

use crate::run::draw;

/// The mean and the spread of log-odds with which 58% of tasks never pass in three trials, 24%
/// sometimes do and 18% always do, as in public result tables.
const PUBLIC_PRIOR: (f64, f64) = (-2.3, 4.2);
const POINTS: usize = 113;

/// For each task, the weights of its possible log-odds.
pub(super) struct Rates(Vec<[f64; POINTS]>);

/// The log-odds of each task of one simulated suite.
pub(super) struct LogOdds(Vec<f64>);

impl Rates {
    /// From the passes and the trials of each task. A task without trials is like the others.
    pub fn new(tasks: &[(f64, f64)]) -> Self {
        let likelihoods: Vec<[f64; POINTS]> = tasks.iter().map(|&task| likelihood(task)).collect();
        let joint = |prior: &[f64; POINTS], likelihood: &[f64; POINTS]| -> [f64; POINTS] {
            std::array::from_fn(|at| prior[at] * likelihood[at])
        };
        let fit = |&(centre, spread): &(f64, f64)| {
            let prior = normal(centre, spread);
            let each = likelihoods.iter().map(|it| joint(&prior, it).iter().sum::<f64>().ln());
            // With few trials, the public figures decide.
            each.sum::<f64>()
                - ((centre - PUBLIC_PRIOR.0) / 4.0).powi(2)
                - (spread / PUBLIC_PRIOR.1).ln().powi(2)
        };
        let centres = (-6..=12).map(|step| PUBLIC_PRIOR.0 + 0.7 * f64::from(step));
        let all = centres.flat_map(|centre| {
            [0.15, 0.3, 0.45, 0.6, 0.8, 1.0, 1.5].map(|by| (centre, by * PUBLIC_PRIOR.1))
        });
        let best = all.map(|prior| (fit(&prior), prior)).max_by(|a, b| a.0.total_cmp(&b.0));
        let (centre, spread) = best.map_or(PUBLIC_PRIOR, |(_, best)| best);
        Self(likelihoods.iter().map(|it| joint(&normal(centre, spread), it)).collect())
    }

    pub fn tasks(&self) -> usize {
        self.0.len()
    }

    pub fn draw(&self, random: &mut impl Rng) -> LogOdds {
        LogOdds(self.0.iter().map(|weights| base(draw(weights, random))).collect())
    }
}

impl LogOdds {
    /// The pass rate of `task` with something that shifts its log-odds, or without it.
    pub fn rate(&self, task: usize, shift: f64, present: bool) -> f64 {
        rate(self.0[task] + if present { shift / 2.0 } else { -shift / 2.0 })
    }

    /// The shift that changes the suite's pass rate by `difference`.
    pub fn shift_for(&self, difference: f64) -> f64 {
        let (mut low, mut high) = (0.0, 60.0);
        for _ in 0..30 {
            let shift = f64::midpoint(low, high);
            let change = |task| self.rate(task, shift, true) - self.rate(task, shift, false);
            let is_short =
                (0..self.0.len()).map(change).sum::<f64>() < difference * self.0.len() as f64;
            *(if is_short { &mut low } else { &mut high }) = shift;
        }
        low
    }
}

fn base(at: usize) -> f64 {
    (at as f64 - (POINTS / 2) as f64) / 4.0
}

fn rate(ln_odds: f64) -> f64 {
    (1.0 + (-ln_odds).exp()).recip()
}

fn normal(centre: f64, spread: f64) -> [f64; POINTS] {
    let weights: [f64; POINTS] =
        std::array::from_fn(|at| (-0.5 * ((base(at) - centre) / spread).powi(2)).exp());
    let total: f64 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

fn likelihood((passes, trials): (f64, f64)) -> [f64; POINTS] {
    let ln: [f64; POINTS] = std::array::from_fn(|at| {
        passes * rate(base(at)).ln() + (trials - passes) * rate(-base(at)).ln()
    });
    let most = ln.iter().copied().fold(f64::MIN, f64::max);
    ln.map(|ln| (ln - most).exp())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::generator;

    #[test]
    fn without_a_pilot_tasks_pass_as_in_the_public_tables() {
        let bases = Rates::new(&[(0.0, 0.0); 4000]).draw(&mut generator(0, ()));
        let share =
            |of: fn(f64) -> f64| bases.0.iter().map(|&it| of(it).powi(3)).sum::<f64>() / 40.0;
        let (never, always) = (share(|base| rate(-base)), share(rate));
        assert!((never - 58.0).abs() < 2.5 && (always - 18.0).abs() < 2.5, "{never} {always}");
    }

    #[test]
    fn a_pilot_decides_the_rates_of_its_tasks_and_of_new_ones() {
        let mut tasks = vec![(20.0, 40.0); 12];
        tasks.push((0.0, 0.0));
        let bases = Rates::new(&tasks).draw(&mut generator(0, ()));
        assert!(bases.0.iter().all(|base| base.abs() < 2.0), "{:?}", bases.0);
        assert!((bases.shift_for(0.2) - 0.83).abs() < 0.1);
    }
}
