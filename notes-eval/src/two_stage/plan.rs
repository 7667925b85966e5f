//! The course of an audit: an opening, a search in waves, and a confirmation.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::failures::Breaker;
use super::halves::{self, Masks};
use super::trial::{Run, Unit};
use super::{Audit, Error, Outcome, Phase, Report, Trial, confirm, failures, search, split};
use playlab_stats::POWER;

/// The most search trials in one wave. Between waves, the search steps around notes that break it.
const WAVE: usize = 32;
/// With up to this many groups and two trials for each, all are tested and none is searched for.
const FEW_GROUPS: usize = 64;
const FEWEST_CONFIRMING: usize = 12;
const MOST_SUSPECTS: usize = 24;
/// Fewer trials could not tell look-alike notes apart.
const FEWEST_SPLITTING: usize = 12;
/// A wave of this many that all fail shows a broken task, not bad luck.
const HOPELESS_WAVE: usize = 12;

/// What an audit needs next.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// These trials, in any order or all at once.
    Run(Vec<Trial>),
    /// Nothing.
    Done(Box<Report>),
}

impl Audit {
    /// The plan: from the outcomes so far, by trial number, to the trials that can run now.
    pub fn next(&self, outcomes: &BTreeMap<usize, Outcome>) -> Result<Step, Error> {
        enum Pause {
            Missing(Vec<Trial>),
            Error(Error),
        }
        impl From<Error> for Pause {
            fn from(error: Error) -> Self {
                Self::Error(error)
            }
        }
        let replay = |wave: &[Trial]| {
            let known: Option<_> =
                wave.iter().map(|it| outcomes.get(&it.number).cloned()).collect();
            let missing = wave.iter().filter(|trial| !outcomes.contains_key(&trial.number));
            known.ok_or_else(|| Pause::Missing(missing.cloned().collect()))
        };
        match self.run(replay) {
            Ok(report) => Ok(Step::Done(Box::new(report))),
            Err(Pause::Missing(trials)) => Ok(Step::Run(trials)),
            Err(Pause::Error(error)) => Err(error),
        }
    }

    /// Follows the plan to its end. `run_wave` gives one outcome for each trial, in order.
    pub fn run<E: From<Error>>(
        &self,
        run_wave: impl FnMut(&[Trial]) -> Result<Vec<Outcome>, E>,
    ) -> Result<Report, E> {
        let mut random = ChaCha8Rng::seed_from_u64(self.settings.seed);
        let first_seed = random.random();
        let mut course = Course { audit: self, run_wave, random, first_seed, runs: Vec::new() };
        course.open()?;
        let left = self.trials - course.runs.len();
        let has_doubts = self.groups.iter().any(|group| self.is_doubtful(group));
        let splitting = if has_doubts && left / 3 >= FEWEST_SPLITTING { left / 3 } else { 0 };
        if self.groups.len() <= FEW_GROUPS.min((left - splitting) / 2) {
            course.test_every_group(splitting, left - splitting)
        } else {
            let confirming = (self.trials / 3).max(FEWEST_CONFIRMING).min(left);
            course.search_and_confirm(left - confirming, confirming)
        }
    }
}

struct Course<'a, F> {
    audit: &'a Audit,
    run_wave: F,
    random: ChaCha8Rng,
    first_seed: u32,
    runs: Vec<Run>,
}

impl<E: From<Error>, F: FnMut(&[Trial]) -> Result<Vec<Outcome>, E>> Course<'_, F> {
    /// Halves come with their complements, so that no one note can make every trial fail.
    fn open(&mut self) -> Result<(), E> {
        let (groups, entries) = (&self.audit.groups, self.audit.entries.len());
        self.wave(Phase::Opening, vec![vec![true; entries], vec![false; entries]])?;
        if self.all_failed(0).is_some() {
            let pairs = [(); 2].map(|()| halves::search(&mut self.random, 2, groups, &[]));
            self.wave(Phase::Opening, pairs.concat())?;
        }
        self.all_failed(0).map_or(Ok(()), |error| Err(error.into()))
    }

    fn test_every_group(mut self, splitting: usize, confirming: usize) -> Result<Report, E> {
        let mut groups = self.audit.groups.clone();
        if splitting > 0 {
            let doubted: Vec<Unit> =
                groups.iter().filter(|it| self.audit.is_doubtful(it)).cloned().collect();
            groups = self.split(self.runs.len(), splitting, &doubted, &[])?;
        }
        let start = self.confirmation_wave(confirming, &groups, &[])?;
        let confirmation = confirm::confirm(&self.runs[start..], &groups, POWER);
        Ok(Report::new(self.audit, &self.runs, confirmation))
    }

    fn search_and_confirm(mut self, searching: usize, confirming: usize) -> Result<Report, E> {
        let start = self.runs.len();
        let groups = self.search_waves(searching)?;
        let breakers = failures::breakers(&self.runs[start..], &groups, 0.5);
        let [usual, most] = [5, 3].map(|trials_each| (confirming / trials_each).min(MOST_SUSPECTS));
        let search = search::search(&self.runs[start..], &groups, usual, most);
        let mut suspects: Vec<Unit> = breakers.iter().map(|it| it.unit.clone()).collect();
        let is_new = |unit: &&Unit| !breakers.iter().any(|it| unit.contains(&it.unit[0]));
        suspects.extend(search.suspects.iter().filter(is_new).cloned());

        let start = self.confirmation_wave(confirming, &suspects, &breakers)?;
        let power = confirm::power_of_each_phase();
        let mut confirmation = confirm::confirm(&self.runs[start..], &suspects, power);
        let both = confirmation.detectable.zip(confirm::reach_of_search(&search, groups.len()));
        confirmation.detectable = both.map(|(confirmed, suspected)| confirmed.max(suspected));
        Ok(Report::new(self.audit, &self.runs, confirmation))
    }

    /// Runs the search's trials. The last wave also looks inside the groups that seem to matter,
    /// and the groups are returned as it leaves them.
    fn search_waves(&mut self, trials: usize) -> Result<Vec<Unit>, E> {
        let (audit, start) = (self.audit, self.runs.len());
        let waves = trials.div_ceil(WAVE).max((trials / FEWEST_SPLITTING).min(2));
        for waves_left in (1..=waves).rev() {
            let trials = (start + trials - self.runs.len()) / waves_left;
            let breakers = failures::breakers(&self.runs[start..], &audit.groups, 0.1);
            if waves_left == 1 {
                let model =
                    search::search(&self.runs[start..], &audit.groups, 0, MOST_SUSPECTS).model;
                let matters = |group: &&Unit| model.iter().any(|unit| unit.contains(&group[0]));
                let doubted =
                    audit.groups.iter().filter(matters).filter(|it| audit.is_doubtful(it));
                return self.split(start, trials, &doubted.cloned().collect::<Vec<_>>(), &breakers);
            }
            let masks = halves::search(&mut self.random, trials, &audit.groups, &breakers);
            self.wave(Phase::Search, masks)?;
        }
        Ok(audit.groups.clone())
    }

    /// A search wave that deals the entries of the doubted groups one by one. Returns the groups
    /// as the runs from `start` show them to be.
    fn split(
        &mut self,
        start: usize,
        trials: usize,
        doubted: &[Unit],
        breakers: &[Breaker],
    ) -> Result<Vec<Unit>, E> {
        let groups = &self.audit.groups;
        let masks =
            halves::search(&mut self.random, trials, &split::apart(groups, doubted), breakers);
        self.wave(Phase::Search, masks)?;
        let (runs, mut refined) = (&self.runs[start..], groups.clone());
        // One group is judged better once the others are.
        for _ in 0..doubted.len().min(2) {
            let model = search::search(runs, &refined, 0, MOST_SUSPECTS).model;
            refined = split::refine(runs, groups, doubted, &model);
        }
        Ok(refined)
    }

    fn confirmation_wave(
        &mut self,
        trials: usize,
        suspects: &[Unit],
        breakers: &[Breaker],
    ) -> Result<usize, E> {
        let entries = self.audit.entries.len();
        let masks = halves::confirmation(&mut self.random, trials, entries, suspects, breakers);
        self.wave(Phase::Confirmation, masks)
    }

    /// Runs a trial for each mask, and returns where they start among the runs.
    fn wave(&mut self, phase: Phase, masks: Masks) -> Result<usize, E> {
        let start = self.runs.len();
        let trial = |(kept, number): (Vec<bool>, usize)| {
            // An odd step visits every seed before it repeats one.
            let seed = self.first_seed.wrapping_add((number as u32).wrapping_mul(0x9E37_79B9));
            Trial { number, seed: seed & i32::MAX as u32, phase, kept }
        };
        let trials: Vec<Trial> = masks.into_iter().zip(start + 1..).map(trial).collect();
        let outcomes = (self.run_wave)(&trials)?;
        let (asked, given) = (trials.len(), outcomes.len());
        if asked != given {
            return Err(Error::Outcomes { asked, given }.into());
        }
        let run = |(trial, outcome): (Trial, Outcome)| Run { trial, outcome: outcome.checked() };
        self.runs.extend(trials.into_iter().zip(outcomes).map(run));
        // Where the whole memory fails, a confirmation may well fail throughout.
        let should_work = phase == Phase::Search || self.runs[0].outcome.score().is_some();
        match self.all_failed(start) {
            Some(error) if asked >= HOPELESS_WAVE && should_work => Err(error.into()),
            _ => Ok(start),
        }
    }

    fn all_failed(&self, start: usize) -> Option<Error> {
        let runs = &self.runs[start..];
        let first = runs.first()?.outcome.failure()?.clone();
        let all = runs.iter().all(|run| run.outcome.score().is_none());
        all.then_some(Error::AllFailed { from: start + 1, count: runs.len(), first })
    }
}
