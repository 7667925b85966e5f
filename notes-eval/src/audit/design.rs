//! Chooses an audit's trials: tasks by what they are likely to show, and checks of its findings.

use rand::RngExt;

use super::assignment::{Assignment, Purpose};
use super::check::{Check, CheckStatus};
use super::search::{Found, Search};
use super::{Measure, Verdict};
use crate::run::{Design, Measured, draw, generator, task_in_turn, trial_seed};

/// Every task runs this often before tasks are chosen.
const PASSES: usize = 2;
/// A task is worth this much less for each of its trials whose result is still to come.
const PENDING_DISCOUNT: f64 = 0.92;
/// The share of the later trials that is spread evenly over the tasks.
const EVEN_SHARE: f64 = 0.05;
/// Tasks are drawn in proportion to this power of their expected evidence.
const SHARPNESS: f64 = 8.0;
/// The share of its worth that a task loses once a known note decides it.
const EXPLAINED: f64 = 0.9;
/// How abruptly a note stops drawing trials once those under way should settle it, for each nat.
const CUTOFF_STEEPNESS: f64 = 6.0;
/// The most checks among the pending trials, while the search goes on.
const PENDING_CHECKS: usize = 4;
/// The Bayes factor from which evidence leans towards an effect: on the score, and on the rest.
const WEAK_EVIDENCE: (f64, f64) = (0.5, 5.0);
/// Larger groups of similar notes are not taken apart.
const MAX_PARTS: usize = 6;

#[derive(Clone, Debug)]
pub(crate) struct AuditDesign {
    pub search: Search,
    pub(super) checks: Vec<Check>,
    /// For each group, whether only similar wording holds it together.
    is_divisible: Vec<bool>,
    lower_is_better: bool,
    seed: u64,
    searches_planned: usize,
    /// For each task, how many trials it had and how many of them gave a score.
    completed: Vec<(f64, f64)>,
    search_is_decided: bool,
}

impl AuditDesign {
    pub fn new(search: Search, is_divisible: Vec<bool>, lower_is_better: bool, seed: u64) -> Self {
        Self {
            checks: Vec::new(),
            is_divisible,
            lower_is_better,
            seed,
            searches_planned: 0,
            completed: vec![(0.0, 0.0); search.tasks],
            search_is_decided: false,
            search,
        }
    }

    pub fn verdict(&self, found: &Found) -> Verdict {
        let higher_is_better = found.measure.higher_is_better(self.lower_is_better);
        if found.raises == higher_is_better { Verdict::Helps } else { Verdict::Hurts }
    }

    /// Whether removing the group would be an improvement: it hurts, and helps in no way that counts more.
    pub fn is_harmful(&self, found: &Found) -> bool {
        let outweighs = |other: &Found| {
            other.group == found.group
                && other.measure < found.measure
                && self.verdict(other) == Verdict::Helps
        };
        self.verdict(found) == Verdict::Hurts && !self.search.found.iter().any(outweighs)
    }

    /// Whether the evidence leans towards some good that `group` does.
    pub fn may_help(&self, group: usize) -> bool {
        Measure::ALL.into_iter().any(|measure| {
            let Some(model) = self.search.model(measure) else { return false };
            let found = Found { group, measure, raises: model.raises(group), trials: 0 };
            let least = if measure == Measure::Score { WEAK_EVIDENCE.0 } else { WEAK_EVIDENCE.1 };
            self.verdict(&found) == Verdict::Helps && model.ln_bayes_factor(group) > least.ln()
        })
    }

    fn entries(&self) -> usize {
        self.search.groups.iter().map(Vec::len).sum()
    }

    fn plan_search(&mut self, number: usize, pending: &[Assignment]) -> Assignment {
        let (tasks, mut random) = (self.search.tasks, generator(self.seed, ("trial", number)));
        let task = match self.searches_planned < PASSES * tasks {
            true => task_in_turn(self.seed, tasks, self.searches_planned),
            false => draw(&self.task_chances(pending), &mut random),
        };
        self.searches_planned += 1;
        let (mut kept, mut fixed) = (vec![true; self.entries()], Vec::new());
        let mut coins: Vec<bool> = self.search.groups.iter().map(|_| random.random()).collect();
        for found in self.search.found.iter().filter(|it| it.measure == Measure::Completion) {
            coins[found.group] = found.raises;
            fixed.push(found.group);
        }
        for (group, coin) in self.search.groups.iter().zip(coins) {
            group.iter().for_each(|&entry| kept[entry] = coin);
        }
        let purpose = Purpose::Search { fixed };
        Assignment { task, seed: trial_seed(self.seed, number), kept, purpose }
    }

    fn task_chances(&self, pending: &[Assignment]) -> Vec<f64> {
        let pending = pending.iter().filter(|it| matches!(it.purpose, Purpose::Search { .. }));
        let pending: Vec<usize> = pending.map(|assignment| assignment.task).collect();
        let threshold = self.search.threshold(Measure::Score).ln();
        let (model, mut weights) = (&self.search.score, vec![0.0; self.search.tasks]);
        for group in self.search.open_groups(Measure::Score) {
            let coming: f64 =
                pending.iter().map(|&task| model.expected_evidence(group, task)).sum();
            let missing = threshold - model.ln_evidence(group) - coming;
            let chance = model.chance_matters(group) / (1.0 + (-missing * CUTOFF_STEEPNESS).exp());
            for (task, weight) in weights.iter_mut().enumerate() {
                *weight += chance * model.expected_evidence(group, task);
            }
        }
        pending.iter().for_each(|&task| weights[task] *= PENDING_DISCOUNT);
        // A task that a known note decides says little about other notes.
        for found in self.search.found.iter().filter(|it| it.measure == Measure::Score) {
            for (task, weight) in weights.iter_mut().enumerate() {
                *weight *= 1.0 - EXPLAINED * model.chance_local(found.group, task);
            }
        }
        for (weight, (trials, scored)) in weights.iter_mut().zip(&self.completed) {
            *weight = (*weight * (scored + 1.0) / (trials + 1.0)).powf(SHARPNESS) + 1e-100;
        }
        let (total, even) = (weights.iter().sum::<f64>(), EVEN_SHARE / weights.len() as f64);
        weights.iter().map(|weight| even + (1.0 - EVEN_SHARE) * weight / total).collect()
    }

    /// The first trial of a pair, if a check needs one and there is room for it.
    fn plan_check(&self, number: usize, pending: &[Assignment]) -> Option<Assignment> {
        let checked = || {
            pending.iter().filter_map(|assignment| match &assignment.purpose {
                Purpose::Check { entries, measure, present: false } => Some((entries, *measure)),
                _ => None,
            })
        };
        if !self.search_is_decided && 2 * checked().count() >= PENDING_CHECKS {
            return None;
        }
        let needs_more = |check: &&Check| {
            let under_way = checked().filter(|it| *it == (&check.entries, check.measure)).count();
            under_way < check.pairs_needed()
        };
        let open = self.checks.iter().filter(needs_more);
        let check = open.min_by_key(|check| (check.is_part, check.measure))?;
        let model = self.search.model(check.measure)?;
        let weight = |task| model.expected_evidence(check.group, task).powi(3);
        let weights: Vec<f64> = (0..self.search.tasks).map(weight).collect();
        let task = draw(&weights, &mut generator(self.seed, ("trial", number)));
        let (entries, measure) = (check.entries.clone(), check.measure);
        let purpose = Purpose::Check { entries, measure, present: true };
        let kept = self.background(check.group);
        Some(Assignment { task, seed: trial_seed(self.seed, number), kept, purpose })
    }

    /// All notes but the harmful ones other than `group`. Of two that each spoil a task, neither
    /// would show while the other is there.
    fn background(&self, group: usize) -> Vec<bool> {
        let mut kept = vec![true; self.entries()];
        let harmful =
            self.search.findings().filter(|other| other.group != group && self.is_harmful(other));
        for found in harmful {
            let is_cleared = |check: &Check| check.is(CheckStatus::NotConfirmed);
            if !self.check_of(found).is_some_and(is_cleared) {
                self.entries_of(found).iter().for_each(|&entry| kept[entry] = false);
            }
        }
        kept
    }

    /// The check of the whole group, where there is one.
    pub(super) fn check_of(&self, found: &Found) -> Option<&Check> {
        self.checks.iter().find(|check| check.group == found.group && !check.is_part)
    }

    /// The entries of a finding: those of its group that were shown to matter alone, or else all.
    pub fn entries_of(&self, found: &Found) -> Vec<usize> {
        let parts =
            || self.checks.iter().filter(|check| check.group == found.group && check.is_part);
        let shown = parts().filter(|check| check.is(CheckStatus::Confirmed));
        let shown: Vec<usize> = shown.flat_map(|check| check.entries.clone()).collect();
        match shown.is_empty() || parts().any(|check| check.is(CheckStatus::Open)) {
            true => self.search.groups[found.group].clone(),
            false => shown,
        }
    }

    fn add_checks(&mut self, found: &Found) {
        let members = &self.search.groups[found.group];
        let check = |entries| Check::new(found.group, entries, found.measure, found.raises);
        let is_first = self.search.found.iter().find(|it| it.group == found.group) == Some(found);
        if is_first && self.is_divisible[found.group] && members.len() <= MAX_PARTS {
            for &entry in members {
                let mut part = check(vec![entry]);
                part.is_part = true;
                self.checks.push(part);
            }
        }
        // A check that failed on one measure gives way to that of the next.
        let replaced =
            |check: &Check| check.is(CheckStatus::NotConfirmed) || check.measure > found.measure;
        if self.is_harmful(found) && self.check_of(found).is_none_or(replaced) {
            self.checks.retain(|check| check.group != found.group || check.is_part);
            self.checks.push(check(members.clone()));
        }
    }

    fn observe_check(&mut self, assignment: &Assignment, measured: Measured) {
        let Purpose::Check { entries, measure, present: false } = &assignment.purpose else {
            return;
        };
        let Some((first, with)) = self.search.history.last() else { return };
        let expected =
            Purpose::Check { entries: entries.clone(), measure: *measure, present: true };
        let mut checks = self.checks.iter_mut();
        let check = checks.find(|check| (&check.entries, check.measure) == (entries, *measure));
        if let Some(check) = check.filter(|_| first.purpose == expected) {
            check.observe(measure.value(*with), measure.value(measured));
        }
    }
}

impl Design for AuditDesign {
    type Assignment = Assignment;

    fn plan(&mut self, number: usize, pending: &[Assignment]) -> Assignment {
        if number == 1 {
            let (seed, kept) = (trial_seed(self.seed, number), vec![true; self.entries()]);
            return Assignment { task: 0, seed, kept, purpose: Purpose::Whole };
        }
        let check = pending.last().and_then(second_of_pair);
        let check = check.or_else(|| self.plan_check(number, pending));
        check.unwrap_or_else(|| self.plan_search(number, pending))
    }

    fn observe(&mut self, assignment: &Assignment, measured: Measured) {
        let (trials, scored) = &mut self.completed[assignment.task];
        *trials += 1.0;
        *scored += f64::from(measured.score.is_some());
        self.observe_check(assignment, measured);
        let known = self.search.found.len();
        self.search.observe(assignment, measured);
        for index in known..self.search.found.len() {
            self.add_checks(&{ self.search.found[index] });
        }
        self.search_is_decided = self.search.is_decided();
    }

    fn is_decided(&self) -> bool {
        self.search_is_decided && !self.checks.iter().any(|check| check.is(CheckStatus::Open))
    }
}

fn second_of_pair(first: &Assignment) -> Option<Assignment> {
    let mut second = first.clone();
    let Purpose::Check { entries, present: present @ true, .. } = &mut second.purpose else {
        return None;
    };
    *present = false;
    entries.iter().for_each(|&entry| second.kept[entry] = false);
    Some(second)
}
