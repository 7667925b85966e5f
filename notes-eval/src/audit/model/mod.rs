//! The evidence that each note changes one measure.
//!
//! If a note does nothing, the coin that gave it to a trial is independent of the outcome. Its
//! evidence is multiplied by the chance of the outcome given the coin as it fell, over the mean of
//! that chance for both sides. That product has a mean of 1 whatever predicts the chances, however
//! tasks are chosen and whenever one stops. So the models here decide only how soon a note is found.

mod numeric;
mod pass_fail;
mod posterior;

use std::f64::consts::LN_2;

use numeric::Numeric;
use pass_fail::PassFail;
use posterior::Posterior;

/// Sizes of an effect on every task, and of one on a few tasks. Each comes in both directions.
const BROAD_SIZES: usize = 3;
const LOCAL_SIZES: usize = 2;
const SHIFTS: usize = 2 * (BROAD_SIZES + LOCAL_SIZES);

/// For each shift, how much likelier it makes an outcome than no effect does.
type Ratios = [f64; SHIFTS];

/// The evidence that a trial adds, in nats, if the note decides its task.
const LOCAL_INFORMATION: f64 = 0.4;
/// How many notes are expected to matter before any trial.
const EXPECTED_FINDINGS: f64 = 0.5;
/// The prior chance that a note which matters acts on all tasks alike: on passing, and on a number.
const CHANCE_BROAD: (f64, f64) = (0.2, 0.8);
/// The evidence beyond the threshold, in nats, that goes into learning how a note acts.
const LEARNING: f64 = 6.0;
/// The least that one trial can multiply evidence by, so that one odd outcome is not fatal.
const MIN_FACTOR: f64 = 0.02;

/// The shift at `index`, given the sizes. Even indices lower the measure and odd ones raise it.
fn shift(sizes: &[f64; SHIFTS / 2], index: usize) -> f64 {
    sizes[index / 2] * if index % 2 == 1 { 1.0 } else { -1.0 }
}

/// Effects are centred on a task's base: half is added with the note, and half taken off without.
pub(super) fn half(present: bool) -> f64 {
    if present { 0.5 } else { -0.5 }
}

/// One trial as a model sees it.
#[derive(Clone, Debug)]
pub(super) struct Observation {
    pub task: usize,
    /// For each group of notes, whether the trial had it. `None` where no coin decided that.
    pub coins: Vec<Option<bool>>,
    pub value: f64,
}

/// What the notes that seem to matter add to a trial's outcome, in units of a shift.
struct Offsets {
    by_group: Vec<f64>,
    total: f64,
}

#[derive(Clone, Debug)]
enum Predictor {
    PassFail(PassFail),
    Numeric(Numeric),
}

/// What the trials so far say about every group of notes, on one measure.
#[derive(Clone, Debug)]
pub(super) struct Model {
    predictor: Predictor,
    posteriors: Vec<Posterior>,
    ln_evidence: Vec<f64>,
    ln_prior_odds: f64,
    /// How many values each task has had.
    counts: Vec<usize>,
}

impl Model {
    /// A model of values that are 0 or 1.
    pub fn pass_fail(groups: usize, tasks: usize) -> Self {
        Self::new(Predictor::PassFail(PassFail::new(groups, tasks)), groups, tasks)
    }

    /// A model of any numbers.
    pub fn numeric(groups: usize, tasks: usize) -> Self {
        Self::new(Predictor::Numeric(Numeric::new(groups, tasks)), groups, tasks)
    }

    fn new(predictor: Predictor, groups: usize, tasks: usize) -> Self {
        let broad = match predictor {
            Predictor::PassFail(_) => CHANCE_BROAD.0,
            Predictor::Numeric(_) => CHANCE_BROAD.1,
        };
        Self {
            predictor,
            posteriors: vec![Posterior::new(tasks, broad); groups],
            ln_evidence: vec![0.0; groups],
            counts: vec![0; tasks],
            ln_prior_odds: (EXPECTED_FINDINGS / groups as f64).min(0.3).ln(),
        }
    }

    pub fn is_pass_fail(&self) -> bool {
        matches!(self.predictor, Predictor::PassFail(_))
    }

    /// Learns from `history` to take the place of `earlier`. Evidence is never worked out afresh,
    /// since the choice of this model came from those very trials.
    pub fn replacing(
        mut self,
        earlier: Option<&Self>,
        history: impl Iterator<Item = Observation>,
    ) -> Self {
        history.for_each(|observation| self.observe(&observation));
        match earlier {
            Some(earlier) => self.ln_evidence.clone_from(&earlier.ln_evidence),
            None => self.ln_evidence.fill(0.0),
        }
        self
    }

    pub fn observe(&mut self, observation: &Observation) {
        let (task, offsets) = (observation.task, self.offsets(observation));
        self.counts[task] += 1;
        let learn = |group: usize, present: bool, ratios: &[Ratios; 2]| {
            let posterior = &mut self.posteriors[group];
            let other_side = posterior.likelihood(task, &ratios[usize::from(!present)]);
            let this_side = posterior.update(task, &ratios[usize::from(present)]);
            let factor = this_side / f64::midpoint(this_side, other_side);
            self.ln_evidence[group] += (MIN_FACTOR + (1.0 - MIN_FACTOR) * factor).ln();
        };
        match &mut self.predictor {
            Predictor::PassFail(predictor) => predictor.observe(observation, &offsets, learn),
            Predictor::Numeric(predictor) => predictor.observe(observation, &offsets, learn),
        }
    }

    fn offsets(&self, observation: &Observation) -> Offsets {
        let offset = |(group, coin): (usize, &Option<bool>)| {
            let posterior = &self.posteriors[group];
            let ln_odds =
                posterior.ln_bayes_factor.min(self.ln_evidence[group]) + self.ln_prior_odds;
            let present = coin.filter(|_| ln_odds > -1.0)?;
            Some(chance(ln_odds) * half(present) * posterior.shift(observation.task, self.sizes()))
        };
        let offsets = observation.coins.iter().enumerate().map(offset);
        let by_group: Vec<f64> = offsets.map(Option::unwrap_or_default).collect();
        Offsets { total: by_group.iter().sum(), by_group }
    }

    fn sizes(&self) -> &'static [f64; SHIFTS / 2] {
        if self.is_pass_fail() { &pass_fail::SIZES } else { &numeric::SIZES }
    }

    /// The Fisher information that a trial of `task` holds about a shift.
    pub fn information(&self, task: usize) -> f64 {
        match &self.predictor {
            Predictor::PassFail(predictor) => predictor.variance(task),
            Predictor::Numeric(_) => 1.0,
        }
    }

    /// What a shift of 1 changes the measure by, on average.
    pub fn slope(&self) -> f64 {
        let of_task = |task| match &self.predictor {
            Predictor::PassFail(predictor) => predictor.variance(task),
            Predictor::Numeric(predictor) => predictor.deviation(task),
        };
        (0..self.counts.len()).map(of_task).sum::<f64>() / self.counts.len() as f64
    }

    /// The shift on all tasks whose evidence would have reached `threshold` in four runs of five.
    pub fn detectable_shift(&self, threshold: f64) -> Option<f64> {
        // A task's first trial says only where its mean lies.
        let later = || self.counts.iter().map(|count| count.saturating_sub(1) as f64);
        let information: f64 =
            later().enumerate().map(|(task, n)| n * self.information(task) / 8.0).sum();
        let needed = threshold.ln() + LEARNING;
        // However large an effect is, one trial can at most double the evidence for it.
        let is_within_reach = later().sum::<f64>() * LN_2 > 1.5 * needed;
        is_within_reach.then(|| ((needed + 0.84 * (2.0 * needed).sqrt()) / information).sqrt())
    }

    pub fn ln_evidence(&self, group: usize) -> f64 {
        self.ln_evidence[group]
    }

    /// How much better some effect of `group` explains the trials than none does.
    pub fn ln_bayes_factor(&self, group: usize) -> f64 {
        self.posteriors[group].ln_bayes_factor
    }

    /// Whether the measure is higher with `group`, if it matters.
    pub fn raises(&self, group: usize) -> bool {
        self.posteriors[group].raises()
    }

    /// The chance that `group` acts on all tasks alike, if it matters.
    pub fn chance_broad(&self, group: usize) -> f64 {
        self.posteriors[group].broad().iter().sum()
    }

    /// The chance that `task` is one of a few on which `group` acts, if it matters.
    pub fn chance_local(&self, group: usize, task: usize) -> f64 {
        self.posteriors[group].chance_local(task)[usize::from(self.raises(group))]
    }

    /// The evidence that a trial of `task` would add for `group`, if it matters.
    pub fn expected_evidence(&self, group: usize, task: usize) -> f64 {
        let (posterior, information) = (&self.posteriors[group], self.information(task));
        let gain = |(index, weight): (usize, &f64)| {
            weight * (information * self.sizes()[index / 2].powi(2) / 8.0).min(LOCAL_INFORMATION)
        };
        let broad: f64 = posterior.broad().iter().enumerate().map(gain).sum();
        broad + LOCAL_INFORMATION * posterior.chance_local(task).iter().sum::<f64>()
    }

    /// The chance that `group` matters.
    pub fn chance_matters(&self, group: usize) -> f64 {
        chance(self.ln_bayes_factor(group) + self.ln_prior_odds)
    }

    /// The share of the prior belief in an effect of `group` that the trials have left standing.
    /// A shift that would hardly change the measure at this `scale` counts for little.
    pub fn prior_left(&self, group: usize, scale: f64) -> f64 {
        let posterior = &self.posteriors[group];
        let harmless = |(index, weight): (usize, &f64)| {
            let effect = self.sizes()[index / 2] * scale;
            weight * (1.0 - (effect / 0.1).powi(2)).max(0.0)
        };
        let harmless: f64 = posterior.broad().iter().enumerate().map(harmless).sum();
        posterior.ln_bayes_factor.min(30.0).exp() * (1.0 - harmless).max(0.0)
    }
}

fn chance(ln_odds: f64) -> f64 {
    1.0 / (1.0 + (-ln_odds).exp())
}
