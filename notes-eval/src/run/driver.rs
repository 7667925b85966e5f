//! Starts trials while the bounds allow, and feeds their results to the design in planned order.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use playlab_runner::{Plan, Pool, StoreError};

use super::worker::{Halt, Worker};
use super::{
    AssignmentOf, Design, Experiment, FailedTrial, Finished, MAX_TRIALS, Measured, Part, Progress,
    Run, RunOptions, RunSummary, Sequence, Stop,
};
use crate::{Error, Evaluator};

/// So many trials in a row without a score end a run: at its start, and later.
const FIRST_FAILURES: usize = 8;
const LATER_FAILURES: usize = 20;
/// The page of a running experiment is written at most this often.
const BETWEEN_LOOKS: Duration = Duration::from_secs(2);

/// Runs `experiment` until it is decided or meets a bound.
pub(crate) fn run<X: Experiment>(
    experiment: &X,
    evaluator: &dyn Evaluator,
    options: &RunOptions,
    part: &Part<'_, X::Design>,
    on_progress: &mut dyn FnMut(Progress<'_>),
) -> Result<Run<X::Design>, Error> {
    let worker = Worker::new(experiment, evaluator, options)?;
    let (sequence, summary) = (Sequence::new(experiment.design()), RunSummary::default());
    let mut driver = Driver {
        worker: &worker,
        part,
        on_progress,
        run: Run { sequence, trials: Vec::new(), summary },
        early: BTreeMap::new(),
        running: 0,
        last_started: 0,
        highest_cost: 0.0,
        error: None,
        next_look: Instant::now(),
    };
    driver.advance()?;
    driver.look()?;
    let work = |(number, assignment): &Job<X>| worker.run(*number, assignment);
    let halt = Pool::new(options.jobs).run(&mut driver, work).err();
    driver.finish(halt)
}

type Job<X> = (usize, AssignmentOf<X>);

struct Driver<'a, X: Experiment> {
    worker: &'a Worker<'a, X>,
    part: &'a Part<'a, X::Design>,
    on_progress: &'a mut dyn FnMut(Progress<'_>),
    run: Run<X::Design>,
    /// Results that wait for those of earlier trials.
    early: BTreeMap<usize, Finished<AssignmentOf<X>>>,
    running: usize,
    last_started: usize,
    /// The highest cost of a trial that counts.
    highest_cost: f64,
    error: Option<Error>,
    next_look: Instant,
}

impl<X: Experiment> Driver<'_, X> {
    /// Counts every result whose turn has come, stored or new.
    fn advance(&mut self) -> Result<(), Error> {
        let folder = &self.worker.options.folder;
        while self.run.summary.stop == Stop::Running {
            self.run.sequence.plan(|number| {
                let Some(folder) = folder else { return Ok::<_, StoreError>(None) };
                let stored: Option<Finished<_>> = folder.trial(number)?;
                let stored = stored.filter(|trial| {
                    let is_retried =
                        self.worker.options.retry_failed && trial.outcome.score.is_err();
                    self.worker.experiment.is_valid(&trial.assignment) && !is_retried
                });
                let stored = stored.map(|trial| self.early.entry(number).or_insert(trial));
                Ok(stored.map(|trial| trial.assignment.clone()))
            })?;
            self.run.summary.stop = self.stop();
            let next = self.run.trials.len() + 1;
            if self.run.summary.stop != Stop::Running {
                break;
            }
            let Some(trial) = self.early.remove(&next) else { break };
            self.count(trial);
            self.check_failures()?;
        }
        Ok(())
    }

    /// Depends on the counted trials alone, so that timing cannot move the end.
    fn stop(&self) -> Stop {
        let (done, options) = (self.run.trials.len(), self.worker.options);
        let goes_on_stored = options.trials.is_none() && self.early.contains_key(&(done + 1));
        if self.run.sequence.design.is_decided() {
            Stop::Decided
        } else if done >= self.bound().unwrap_or(MAX_TRIALS) && !goes_on_stored {
            Stop::Trials
        } else if !self.fits(self.run.summary.usd, self.highest_cost) {
            Stop::Budget
        } else {
            Stop::Running
        }
    }

    fn bound(&self) -> Option<usize> {
        let (options, usual) = (self.worker.options, self.part.usual_trials);
        let is_lifted = options.usd.is_some() && self.highest_cost > 0.0;
        options.trials.or((!is_lifted).then_some(usual))
    }

    fn fits(&self, spent: Option<f64>, coming: f64) -> bool {
        let spent = spent.unwrap_or_default();
        // Ten trials of $0.10 are to fit into $1, though their sum is rounded.
        self.worker.options.usd.is_none_or(|cap| spent < cap && spent + coming <= cap + 1e-9)
    }

    fn billed(&self) -> Option<f64> {
        let early = self.early.values().filter_map(|trial| trial.outcome.usd);
        let known = early.chain(self.run.summary.usd).reduce(|sum, usd| sum + usd);
        let metered = self.worker.evaluator.spent().map(|usd| usd - self.part.earlier_usd);
        known.into_iter().chain(metered).reduce(f64::max)
    }

    fn count(&mut self, trial: Finished<AssignmentOf<X>>) {
        let (summary, usd) = (&mut self.run.summary, trial.outcome.usd);
        summary.trials += 1;
        if let Some(usd) = usd {
            *summary.usd.get_or_insert(0.0) += usd;
            self.highest_cost = self.highest_cost.max(usd);
        }
        if let Err(failure) = &trial.outcome.score {
            let (task, seed) = self.worker.experiment.task_and_seed(&trial.assignment);
            let (task, failure) = (task.into(), failure.clone());
            summary.failed.push(FailedTrial { trial: summary.trials, task, seed, failure });
        }
        let score = trial.outcome.score.as_ref().ok().copied();
        self.run.sequence.observe(Measured { score, usd });
        self.run.trials.push(trial);
    }

    /// The last trials, as far as none of them gave a score.
    fn last_failures(&self) -> &[FailedTrial] {
        let (trials, failed) = (&self.run.trials, &self.run.summary.failed);
        let in_a_row = trials.iter().rev().take_while(|it| it.outcome.score.is_err()).count();
        &failed[failed.len() - in_a_row..]
    }

    fn check_failures(&self) -> Result<(), Error> {
        let failures = self.last_failures();
        let is_all = failures.len() == self.run.trials.len();
        let limit = match self.run.summary.stop {
            Stop::Trials | Stop::Budget if is_all => 1,
            _ if is_all => FIRST_FAILURES,
            _ => LATER_FAILURES,
        };
        match failures.last().filter(|_| failures.len() >= limit) {
            Some(last) => {
                Err(Error::NoScores { trials: failures.len(), last: last.failure.clone() })
            }
            None => Ok(()),
        }
    }

    fn look(&mut self) -> Result<(), Error> {
        let start = Instant::now();
        if let Some(folder) =
            self.worker.options.folder.as_ref().filter(|_| start >= self.next_look)
        {
            self.run.summary.billed_usd = self.billed();
            (self.part.write)(&self.run, folder)?;
            self.next_look = Instant::now() + BETWEEN_LOOKS.max(20 * start.elapsed());
        }
        Ok(())
    }

    fn finish(mut self, halt: Option<Halt>) -> Result<Run<X::Design>, Error> {
        let stop = match halt {
            Some(Halt::Stop(stop)) => stop,
            Some(Halt::Error(error)) => {
                self.error.get_or_insert(error);
                Stop::Failed
            }
            // Nothing else keeps a trial from starting.
            None => Stop::Budget,
        };
        if self.run.summary.stop == Stop::Running {
            self.run.summary.stop = stop;
        }
        if let Some(error) = self.error.take().or_else(|| self.check_failures().err()) {
            self.run.summary.stop = Stop::Failed;
            self.error = Some(error);
        }
        self.run.summary.billed_usd = self.billed();
        self.run.summary.warnings = self.warnings();
        self.next_look = Instant::now();
        let written = self.look();
        if let (Some(Error::NoScores { .. }), Some(folder)) =
            (&self.error, &self.worker.options.folder)
        {
            let early = self.early.iter().filter(|(_, trial)| trial.outcome.score.is_err());
            let counted = self.last_failures().iter().map(|failed| &failed.trial);
            counted.chain(early.map(|it| it.0)).try_for_each(|&number| folder.set_aside(number))?;
        }
        self.error.map_or(written, Err).map(|()| self.run)
    }

    fn warnings(&self) -> Vec<String> {
        let (manifest, summary) = (self.worker.manifest(), &self.run.summary);
        let outputs = manifest.outputs.iter().filter(|it| manifest.fingerprint.contains_key(*it));
        let unwatched = |name| {
            format!("{name} changed during the first trial, so later changes to it go unnoticed.")
        };
        let mut warnings: Vec<String> = outputs.map(unwatched).collect();
        if self.worker.options.usd.is_some() && summary.trials > 0 && summary.billed_usd.is_none() {
            warnings.push("No trial reported a cost, so the budget had no effect.".into());
        }
        warnings
    }
}

impl<X: Experiment> Plan for Driver<'_, X> {
    type Job = Job<X>;
    type Output = Finished<AssignmentOf<X>>;

    fn next_job(&mut self) -> Option<Self::Job> {
        let done = self.run.trials.len();
        // The first trial runs alone: it shows whether trials work, and what they cost.
        let waits = done == 0 && self.running > 0;
        if waits || self.error.is_some() || self.run.summary.stop != Stop::Running {
            return None;
        }
        let mut numbers = self.last_started.max(done) + 1..=self.bound().unwrap_or(MAX_TRIALS);
        let number = numbers.find(|number| !self.early.contains_key(number))?;
        let assignment = self.run.sequence.pending(number)?.clone();
        let early = self.early.values().filter_map(|trial| trial.outcome.usd);
        let coming = (self.running + 1) as f64 * early.fold(self.highest_cost, f64::max);
        self.fits(self.billed(), coming).then(|| {
            (self.last_started, self.running) = (number, self.running + 1);
            (number, assignment)
        })
    }

    fn record(&mut self, (trial, _): Self::Job, finished: Self::Output) {
        self.running -= 1;
        tracing::debug!(trial, task = ?finished.task, score = ?finished.outcome.score, "trial ended");
        let (task, outcome) = (finished.task.clone(), finished.outcome.clone());
        self.early.insert(trial, finished);
        if self.error.is_none() {
            self.error = self.advance().and_then(|()| self.look()).err();
        }
        let (done, bound, usd) =
            (self.run.trials.len() + self.early.len(), self.bound(), self.billed());
        let (experiment, task, outcome) = (X::NAME, task.as_str(), &outcome);
        (self.on_progress)(Progress { experiment, done, bound, usd, trial, task, outcome });
    }
}
