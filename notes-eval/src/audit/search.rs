//! The evidence on every group of notes and every measure, and the findings that it makes.

use playlab_stats::ALPHA;

use super::Measure;
use super::assignment::{Assignment, Purpose};
use super::model::{Model, Observation};
use crate::run::Measured;

/// A finding also needs a model that explains it, or its direction and tasks would be guesses.
const MIN_BAYES_FACTOR: f64 = 20.0;
/// The search is decided when this share of the prior belief in further effects is left.
const MAX_PRIOR_LEFT: f64 = 0.03;
/// It also goes on until it would have found an effect of this size: on a pass rate, on the
/// logarithm of a cost, or on any number in units of its spread.
const TARGET_RATE: f64 = 0.15;
const TARGET_COST: f64 = 0.1;
const TARGET_SPREAD: f64 = 0.9;

/// A group whose evidence has reached the threshold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Found {
    pub group: usize,
    pub measure: Measure,
    /// Whether the measure is higher with it.
    pub raises: bool,
    /// The number of trials after which it was found.
    pub trials: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Search {
    pub groups: Vec<Vec<usize>>,
    pub tasks: usize,
    /// How many groups share the error rate.
    pub hypotheses: usize,
    pub history: Vec<(Assignment, Measured)>,
    pub found: Vec<Found>,
    /// After some numbers of trials, the logarithm of each group's evidence by measure.
    pub trace: Vec<(usize, [Vec<f32>; 3])>,
    pub(super) score: Model,
    /// Present if the first trial with a score had a cost.
    cost: Option<Model>,
    /// Present once a trial has given no score.
    completion: Option<Model>,
    any_score: bool,
}

impl Search {
    pub fn new(groups: Vec<Vec<usize>>, tasks: usize) -> Self {
        let score = Model::pass_fail(groups.len(), tasks);
        let (hypotheses, (history, found, trace)) = (groups.len(), Default::default());
        let (cost, completion, any_score) = (None, None, false);
        Self {
            groups,
            tasks,
            hypotheses,
            history,
            found,
            trace,
            score,
            cost,
            completion,
            any_score,
        }
    }

    pub(super) fn model(&self, measure: Measure) -> Option<&Model> {
        match measure {
            Measure::Completion => self.completion.as_ref(),
            Measure::Score => Some(&self.score),
            Measure::Cost => self.cost.as_ref(),
        }
    }

    /// The evidence that makes a finding. The 5% is divided among the measures and the groups.
    pub fn threshold(&self, measure: Measure) -> f64 {
        let share = match measure {
            Measure::Completion => 0.1,
            Measure::Score if self.cost.is_some() => 0.6,
            Measure::Score => 0.9,
            Measure::Cost => 0.3,
        };
        self.hypotheses as f64 / (share * ALPHA)
    }

    /// The side on which the coin of `group` fell, if the trial had one for it.
    pub fn coin(&self, assignment: &Assignment, group: usize) -> Option<bool> {
        let Purpose::Search { fixed } = &assignment.purpose else { return None };
        (!fixed.contains(&group)).then(|| assignment.kept[self.groups[group][0]])
    }

    fn observation(&self, trial: &(Assignment, Measured), measure: Measure) -> Option<Observation> {
        let (assignment, measured) = trial;
        let is_search = matches!(assignment.purpose, Purpose::Search { .. });
        let value = measure.value(*measured).filter(|_| is_search)?;
        let coins = (0..self.groups.len()).map(|group| self.coin(assignment, group)).collect();
        Some(Observation { task: assignment.task, coins, value })
    }

    pub fn observe(&mut self, assignment: &Assignment, measured: Measured) {
        self.choose_models(measured);
        let trial = (assignment.clone(), measured);
        for measure in Measure::ALL {
            let observation = self.model(measure).and_then(|_| self.observation(&trial, measure));
            let model = match measure {
                Measure::Completion => self.completion.as_mut(),
                Measure::Score => Some(&mut self.score),
                Measure::Cost => self.cost.as_mut(),
            };
            if let Some((model, observation)) = model.zip(observation) {
                model.observe(&observation);
                self.look(measure);
            }
        }
        self.history.push(trial);
        let last = self.trace.last().map_or(0, |(trials, _)| *trials);
        if self.history.len() > last + last / 50 {
            self.trace.push((self.history.len(), self.ln_evidence()));
        }
    }

    /// The logarithm of each group's evidence, in the order of [`Measure::ALL`].
    pub fn ln_evidence(&self) -> [Vec<f32>; 3] {
        let groups = 0..self.groups.len();
        let all =
            |model: &Model| groups.clone().map(|group| model.ln_evidence(group) as f32).collect();
        Measure::ALL.map(|measure| self.model(measure).map(all).unwrap_or_default())
    }

    fn choose_models(&mut self, measured: Measured) {
        let (groups, tasks) = (self.groups.len(), self.tasks);
        let refit = |model: Model, measure: Measure| {
            let history = self.history.iter().filter_map(|trial| self.observation(trial, measure));
            model.replacing(self.model(measure), history)
        };
        match measured.score {
            None if self.completion.is_none() => {
                self.completion = Some(refit(Model::pass_fail(groups, tasks), Measure::Completion));
            }
            Some(score) if score != 0.0 && score != 1.0 && self.score.is_pass_fail() => {
                self.score = refit(Model::numeric(groups, tasks), Measure::Score);
            }
            _ => {}
        }
        if measured.score.is_some() && !std::mem::replace(&mut self.any_score, true) {
            self.cost = Measure::Cost.value(measured).map(|_| Model::numeric(groups, tasks));
        }
    }

    fn look(&mut self, measure: Measure) {
        let Some(model) = self.model(measure) else { return };
        let (threshold, trials) = (self.threshold(measure).ln(), self.history.len() + 1);
        let is_clear = |&group: &usize| {
            model.ln_evidence(group) >= threshold
                && model.ln_bayes_factor(group) >= MIN_BAYES_FACTOR.ln()
        };
        let found = |group| Found { group, measure, raises: model.raises(group), trials };
        let new: Vec<Found> = self.open_groups(measure).filter(is_clear).map(found).collect();
        self.found.extend(new);
    }

    /// The groups that could still be found on `measure`. Where a note decides whether a trial
    /// has a score, the scores with and without it come from different kinds of trial.
    pub fn open_groups(&self, measure: Measure) -> impl Iterator<Item = usize> + use<> {
        let mut is_open = vec![true; self.groups.len()];
        for found in &self.found {
            is_open[found.group] &= ![measure, Measure::Completion].contains(&found.measure);
        }
        (0..self.groups.len()).filter(move |&group| is_open[group])
    }

    /// The findings that stand.
    pub fn findings(&self) -> impl Iterator<Item = &Found> {
        let decides_completion = |group: usize| {
            self.found
                .iter()
                .any(|found| found.group == group && found.measure == Measure::Completion)
        };
        let found = self.found.iter();
        found.filter(move |found| {
            found.measure == Measure::Completion || !decides_completion(found.group)
        })
    }

    /// The effect on all tasks that had four chances in five to be found, if the measure varies.
    pub fn detectable(&self, measure: Measure) -> Option<f64> {
        let model = self.model(measure).filter(|model| model.slope() > 0.0)?;
        Some(model.detectable_shift(self.threshold(measure))? * model.slope())
    }

    /// The groups without a finding, from the most evidence on the score to the least.
    pub fn suspects(&self) -> Vec<usize> {
        let is_open = |&group: &usize| self.findings().all(|found| found.group != group);
        let mut groups: Vec<usize> = (0..self.groups.len()).filter(is_open).collect();
        groups.sort_by(|&a, &b| self.score.ln_evidence(b).total_cmp(&self.score.ln_evidence(a)));
        groups
    }

    /// Whether the trials leave little room for another finding.
    pub fn is_decided(&self) -> bool {
        let is_decided = |measure: Measure| {
            let Some(model) = self.model(measure) else { return true };
            // A numeric score has no unit of its own, so its effects are judged by its spread.
            let (scale, target) = match measure {
                _ if model.is_pass_fail() => (model.slope(), TARGET_RATE),
                Measure::Cost => (model.slope(), TARGET_COST.max(TARGET_SPREAD * model.slope())),
                _ => (f64::from(model.slope() > 0.0), TARGET_SPREAD),
            };
            let total: f64 =
                self.open_groups(measure).map(|group| model.prior_left(group, scale)).sum();
            let is_fine_enough = |shift: f64| shift * scale <= target;
            total <= MAX_PRIOR_LEFT * self.groups.len() as f64
                && model.detectable_shift(self.threshold(measure)).is_some_and(is_fine_enough)
        };
        self.history.len() > 2 * self.tasks && Measure::ALL.into_iter().all(is_decided)
    }
}
