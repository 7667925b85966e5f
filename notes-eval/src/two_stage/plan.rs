//! The phases of an audit: an opening, a search in batches, and a confirmation.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::design::{self, DesignMatrix};
use super::failures::FailureCause;
use super::trial::{Run, Unit};
use super::{Audit, Error, Outcome, Phase, Report, Trial, confirm, failures, search, split};
use playlab_stats::POWER;

/// The most search trials in one batch. Later batches avoid notes that make trials fail.
const BATCH: usize = 32;
/// With up to this many groups and two trials for each, all are tested and none is searched for.
const FEW_GROUPS: usize = 64;
const MIN_CONFIRMING: usize = 12;
const MAX_SUSPECTS: usize = 24;
/// Fewer trials could not tell similar notes apart.
const MIN_SPLITTING: usize = 12;
/// A batch of this many that all fail shows a broken task, not bad luck.
const MIN_FAILED_BATCH: usize = 12;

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
    ///
    /// # Errors
    ///
    /// If the opening trials all failed, or a later batch of twelve or more did.
    pub fn next(&self, outcomes: &BTreeMap<usize, Outcome>) -> Result<Step, Error> {
        enum Interruption {
            Missing(Vec<Trial>),
            Error(Error),
        }
        impl From<Error> for Interruption {
            fn from(error: Error) -> Self {
                Self::Error(error)
            }
        }
        let replay = |batch: &[Trial]| {
            let known: Option<_> =
                batch.iter().map(|it| outcomes.get(&it.number).cloned()).collect();
            let missing = batch.iter().filter(|trial| !outcomes.contains_key(&trial.number));
            known.ok_or_else(|| Interruption::Missing(missing.cloned().collect()))
        };
        match self.run(replay) {
            Ok(report) => Ok(Step::Done(Box::new(report))),
            Err(Interruption::Missing(trials)) => Ok(Step::Run(trials)),
            Err(Interruption::Error(error)) => Err(error),
        }
    }

    /// Follows the plan to its end. `run_batch` gives one outcome for each trial, in order.
    ///
    /// # Errors
    ///
    /// As for [`next`](Self::next), and if `run_batch` fails or gives the wrong number of outcomes.
    pub fn run<E: From<Error>>(
        &self,
        run_batch: impl FnMut(&[Trial]) -> Result<Vec<Outcome>, E>,
    ) -> Result<Report, E> {
        let mut random = ChaCha8Rng::seed_from_u64(self.settings.seed);
        let first_seed = random.random();
        let mut execution =
            Execution { audit: self, run_batch, random, first_seed, runs: Vec::new() };
        execution.open()?;
        let left = self.trials - execution.runs.len();
        let can_split = self.groups.iter().any(|group| self.is_splittable(group));
        let splitting = if can_split && left / 3 >= MIN_SPLITTING { left / 3 } else { 0 };
        if self.groups.len() <= FEW_GROUPS.min((left - splitting) / 2) {
            execution.test_every_group(splitting, left - splitting)
        } else {
            let confirming = (self.trials / 3).max(MIN_CONFIRMING).min(left);
            execution.search_and_confirm(left - confirming, confirming)
        }
    }
}

struct Execution<'a, F> {
    audit: &'a Audit,
    run_batch: F,
    random: ChaCha8Rng,
    first_seed: u32,
    runs: Vec<Run>,
}

impl<E: From<Error>, F: FnMut(&[Trial]) -> Result<Vec<Outcome>, E>> Execution<'_, F> {
    /// Halves come with their complements, so that no one note can make every trial fail.
    fn open(&mut self) -> Result<(), E> {
        let (groups, entries) = (&self.audit.groups, self.audit.entries.len());
        self.batch(Phase::Opening, vec![vec![true; entries], vec![false; entries]])?;
        if self.all_failed(0).is_some() {
            let pairs = [(); 2].map(|()| design::search(&mut self.random, 2, groups, &[]));
            self.batch(Phase::Opening, pairs.concat())?;
        }
        self.all_failed(0).map_or(Ok(()), |error| Err(error.into()))
    }

    fn test_every_group(mut self, splitting: usize, confirming: usize) -> Result<Report, E> {
        let mut groups = self.audit.groups.clone();
        if splitting > 0 {
            let splittable: Vec<Unit> =
                groups.iter().filter(|it| self.audit.is_splittable(it)).cloned().collect();
            groups = self.split(self.runs.len(), splitting, &splittable, &[])?;
        }
        let start = self.confirmation_batch(confirming, &groups, &[])?;
        let confirmation = confirm::confirm(&self.runs[start..], &groups, POWER);
        Ok(Report::new(self.audit, &self.runs, confirmation))
    }

    fn search_and_confirm(mut self, searching: usize, confirming: usize) -> Result<Report, E> {
        let start = self.runs.len();
        let groups = self.search_batches(searching)?;
        let causes = failures::causes(&self.runs[start..], &groups, 0.5);
        let [usual, most] = [5, 3].map(|trials_each| (confirming / trials_each).min(MAX_SUSPECTS));
        let search = search::search(&self.runs[start..], &groups, usual, most);
        let mut suspects: Vec<Unit> = causes.iter().map(|it| it.unit.clone()).collect();
        let is_new = |unit: &&Unit| !causes.iter().any(|it| unit.contains(&it.unit[0]));
        suspects.extend(search.suspects.iter().filter(is_new).cloned());

        let start = self.confirmation_batch(confirming, &suspects, &causes)?;
        let power = confirm::power_of_each_phase();
        let mut confirmation = confirm::confirm(&self.runs[start..], &suspects, power);
        let both =
            confirmation.detectable.zip(confirm::detectable_in_search(&search, groups.len()));
        confirmation.detectable = both.map(|(confirmed, suspected)| confirmed.max(suspected));
        Ok(Report::new(self.audit, &self.runs, confirmation))
    }

    /// Runs the search's trials. The last batch also looks inside the groups that seem to matter,
    /// and the groups are returned as it leaves them.
    fn search_batches(&mut self, trials: usize) -> Result<Vec<Unit>, E> {
        let (audit, start) = (self.audit, self.runs.len());
        let batches = trials.div_ceil(BATCH).max((trials / MIN_SPLITTING).min(2));
        for batches_left in (1..=batches).rev() {
            let trials = (start + trials - self.runs.len()) / batches_left;
            let causes = failures::causes(&self.runs[start..], &audit.groups, 0.1);
            if batches_left == 1 {
                let model =
                    search::search(&self.runs[start..], &audit.groups, 0, MAX_SUSPECTS).model;
                let matters = |group: &&Unit| model.iter().any(|unit| unit.contains(&group[0]));
                let splittable =
                    audit.groups.iter().filter(matters).filter(|it| audit.is_splittable(it));
                return self.split(
                    start,
                    trials,
                    &splittable.cloned().collect::<Vec<_>>(),
                    &causes,
                );
            }
            let matrix = design::search(&mut self.random, trials, &audit.groups, &causes);
            self.batch(Phase::Search, matrix)?;
        }
        Ok(audit.groups.clone())
    }

    /// A search batch that assigns each entry of the `splittable` groups alone. Returns the groups
    /// as the runs from `start` show them to be.
    fn split(
        &mut self,
        start: usize,
        trials: usize,
        splittable: &[Unit],
        causes: &[FailureCause],
    ) -> Result<Vec<Unit>, E> {
        let groups = &self.audit.groups;
        let matrix =
            design::search(&mut self.random, trials, &split::apart(groups, splittable), causes);
        self.batch(Phase::Search, matrix)?;
        let (runs, mut refined) = (&self.runs[start..], groups.clone());
        // One group is judged better once the others are.
        for _ in 0..splittable.len().min(2) {
            let model = search::search(runs, &refined, 0, MAX_SUSPECTS).model;
            refined = split::refine(runs, groups, splittable, &model);
        }
        Ok(refined)
    }

    fn confirmation_batch(
        &mut self,
        trials: usize,
        suspects: &[Unit],
        causes: &[FailureCause],
    ) -> Result<usize, E> {
        let entries = self.audit.entries.len();
        let matrix = design::confirmation(&mut self.random, trials, entries, suspects, causes);
        self.batch(Phase::Confirmation, matrix)
    }

    /// Runs a trial for each row, and returns where they start among the runs.
    fn batch(&mut self, phase: Phase, matrix: DesignMatrix) -> Result<usize, E> {
        let start = self.runs.len();
        let trial = |(kept, number): (Vec<bool>, usize)| {
            // An odd step visits every seed before it repeats one.
            let seed = self.first_seed.wrapping_add((number as u32).wrapping_mul(0x9E37_79B9));
            Trial { number, seed: seed & i32::MAX as u32, phase, kept }
        };
        let trials: Vec<Trial> = matrix.into_iter().zip(start + 1..).map(trial).collect();
        let outcomes = (self.run_batch)(&trials)?;
        let (asked, given) = (trials.len(), outcomes.len());
        if asked != given {
            return Err(Error::Outcomes { asked, given }.into());
        }
        let run = |(trial, outcome): (Trial, Outcome)| Run { trial, outcome: outcome.checked() };
        self.runs.extend(trials.into_iter().zip(outcomes).map(run));
        // Where the whole memory fails, a confirmation may well fail throughout.
        let should_work = phase == Phase::Search || self.runs[0].outcome.score().is_some();
        match self.all_failed(start) {
            Some(error) if asked >= MIN_FAILED_BATCH && should_work => Err(error.into()),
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
