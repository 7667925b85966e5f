//! Forecasts trials, hours and dollars by simulating an audit, a comparison and a pruning.

mod pilot;
mod rates;
mod simulation;
mod summary;

use std::num::NonZeroUsize;
use std::time::Duration;

use playlab_memory_store::NoteSet;
use playlab_runner::parallel::in_parallel;
use serde::Serialize;

pub use pilot::Pilot;
use rates::Rates;
use simulation::Simulation;

use crate::audit::Audit;
use crate::compare::Comparison;
use crate::prune::{self, AUDIT_SHARE};
use crate::{Error, MAX_PARALLEL, compare};

/// The most trials that a simulated run may take.
pub const HORIZON: usize = 3000;
/// A budget that cannot detect this many points is of no use: even good skills gain less.
pub const USEFUL_POINTS: f64 = 40.0;
/// How often each question is simulated.
const RUNS: usize = 39;
/// The runs that end an 80% range. The 4th from each end would, if the assumed pass rates were
/// exact; the 3rd leaves room for their error.
const RANGE_RANK: usize = 3;
const DETECTABLE: [f64; 11] = [3.0, 5.0, 7.0, 10.0, 15.0, 20.0, 25.0, 30.0, 40.0, 60.0, 80.0];

/// What a forecast starts from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assumptions {
    /// The effect to look for, in points of the pass rate.
    pub detect: f64,
    /// The margin of a comparison and a pruning, in points.
    pub margin: f64,
    /// How many trials run at once.
    pub jobs: NonZeroUsize,
    /// The bound on dollars.
    pub usd: Option<f64>,
    /// The bound on trials.
    pub trials: Option<usize>,
    /// What a trial without notes costs, where no pilot says so.
    pub trial_usd: Option<f64>,
    /// What each token of the notes adds to a trial's cost.
    pub token_usd: f64,
    /// How long a trial takes, where no pilot says so.
    pub trial_time: Duration,
    /// Measured pass rates, costs and times. Without them, tasks pass as in public result tables.
    pub pilot: Option<Pilot>,
}

impl Default for Assumptions {
    fn default() -> Self {
        Self {
            detect: 20.0,
            margin: compare::DEFAULT_MARGIN,
            jobs: NonZeroUsize::MIN,
            usd: None,
            trials: None,
            trial_usd: None,
            token_usd: 0.0,
            trial_time: Duration::from_mins(5),
            pilot: None,
        }
    }
}

/// What it takes to answer each question about some notes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// The effect that was looked for, in points.
    pub detect: f64,
    /// The margin, in points.
    pub margin: f64,
    /// How many trials run at once.
    pub jobs: usize,
    /// The cost of a trial with all the notes.
    pub trial_usd: Option<f64>,
    /// The length of a trial.
    pub trial_seconds: f64,
    /// How many trials of a pilot it rests on.
    pub pilot_trials: usize,
    /// Until an audit finds a note of that effect.
    pub audit: Needs,
    /// Until an audit of notes that do nothing stops by itself.
    pub audit_of_nothing: Needs,
    /// Until a comparison has a verdict on notes that are worse by that effect.
    pub comparison: Needs,
    /// Until a comparison has a verdict on notes that are equally good.
    pub comparison_of_equals: Needs,
    /// Until a pruning that loses nothing has its verdict.
    pub pruning: Needs,
    /// What the bounds allow, if there are any.
    pub budget: Option<Budget>,
}

/// What one question takes. A range is `None` from where it passes [`HORIZON`] trials.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Needs {
    /// The trials.
    pub trials: Range,
    /// The hours.
    pub hours: Range,
    /// The dollars, if a trial's cost is known.
    pub usd: Option<Range>,
}

/// A median, and the range in which four runs of five end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Range {
    /// One run in ten takes less.
    pub low: Option<f64>,
    /// Half of the runs take less.
    pub median: Option<f64>,
    /// One run in ten takes more.
    pub high: Option<f64>,
}

/// The smallest effects that four runs of five detect within the bounds, in points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Budget {
    /// The trials that the bounds allow.
    pub trials: usize,
    /// Of one note, in an audit. `None` if there is none.
    pub audit: Option<f64>,
    /// Between two versions, in a comparison.
    pub comparison: Option<f64>,
}

/// Simulates the trials of one audit's notes and tasks.
pub struct Forecaster<'a> {
    notes: &'a NoteSet,
    assumptions: &'a Assumptions,
    simulation: Simulation,
}

impl<'a> Forecaster<'a> {
    /// A forecaster for the notes and the tasks of `audit`.
    ///
    /// # Errors
    ///
    /// If the effect is not between 0 and 100 points, or the pilot ran none of the tasks.
    pub fn new(audit: &'a Audit, assumptions: &'a Assumptions) -> Result<Self, Error> {
        Self::of(&audit.notes, audit.groups.len(), &audit.tasks, assumptions)
    }

    /// A forecaster for the longer notes and the tasks of `comparison`.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn for_comparison(
        comparison: &'a Comparison,
        assumptions: &'a Assumptions,
    ) -> Result<Self, Error> {
        let notes = comparison.fuller_notes();
        Self::of(notes, notes.entries().len().max(1), &comparison.tasks, assumptions)
    }

    fn of(
        notes: &'a NoteSet,
        groups: usize,
        tasks: &[String],
        assumptions: &'a Assumptions,
    ) -> Result<Self, Error> {
        compare::check_margin(assumptions.margin)?;
        let (detect, pilot) = (assumptions.detect, assumptions.pilot.as_ref());
        if !(detect > 0.0 && detect < 100.0) {
            let problem =
                format!("the effect to detect is {detect}; it must be between 0 and 100 points");
            return Err(Error::BadSetting(problem));
        }
        let passes = |task| pilot.and_then(|it| it.passes.get(task)).copied().unwrap_or_default();
        let passes: Vec<(f64, f64)> = tasks.iter().map(passes).collect();
        if pilot.is_some() && passes.iter().all(|&(_, trials)| trials == 0.0) {
            return Err(Error::BadSetting("the pilot ran none of these tasks".into()));
        }
        let has_costs = pilot.map_or(assumptions.trial_usd, |pilot| pilot.usd).is_some();
        let simulation = Simulation { rates: Rates::new(&passes), groups, has_costs };
        Ok(Self { notes, assumptions, simulation })
    }

    /// Simulates every question. This takes some seconds.
    pub fn forecast(&self) -> Forecast {
        let Assumptions { detect, margin, .. } = *self.assumptions;
        let audit = |points: f64| runs(|run| self.simulation.audit(run, points / 100.0, HORIZON));
        let comparison = |points: f64| {
            runs(|run| self.simulation.comparison(run, points / 100.0, margin, HORIZON))
        };
        let (of_nothing, of_equals) = (audit(0.0), comparison(0.0));
        let share = (AUDIT_SHARE * prune::DEFAULT_TRIALS as f64) as usize;
        let both = |(audit, comparison): (&Option<usize>, &Option<usize>)| {
            Some(audit.unwrap_or(share).min(share) + (*comparison)?)
        };
        Forecast {
            detect,
            margin,
            jobs: self.jobs(),
            trial_usd: self.trial_usd(1.0),
            trial_seconds: self.trial_seconds(),
            pilot_trials: self.assumptions.pilot.as_ref().map_or(0, |pilot| pilot.trials),
            audit: self.needs(audit(detect), 0.5),
            comparison: self.needs(comparison(detect), 1.0),
            pruning: self.needs(of_nothing.iter().zip(&of_equals).map(both).collect(), 0.55),
            audit_of_nothing: self.needs(of_nothing, 0.5),
            comparison_of_equals: self.needs(of_equals, 1.0),
            budget: self.allowed_trials(0.5).zip(self.allowed_trials(1.0)).map(
                |(halves, trials)| Budget {
                    trials,
                    audit: smallest(|points| self.audit_detects(points, halves)),
                    comparison: smallest(|points| self.comparison_detects(points, trials)),
                },
            ),
        }
    }

    /// A sentence if the bounds let an audit detect nothing useful. This is quick.
    pub fn audit_warning(&self) -> Option<String> {
        let trials = self.allowed_trials(0.5)?;
        (!self.audit_detects(USEFUL_POINTS, trials)).then(|| summary::too_few(trials, "a note"))
    }

    /// The same for a comparison.
    pub fn comparison_warning(&self) -> Option<String> {
        let trials = self.allowed_trials(1.0)?;
        (!self.comparison_detects(USEFUL_POINTS, trials))
            .then(|| summary::too_few(trials, "an edit"))
    }

    /// A sentence if the bounds would seldom let a pruning show anything to be no worse.
    pub fn pruning_warning(&self) -> Option<String> {
        let (trials, margin) = (self.allowed_trials(0.55)?, self.assumptions.margin);
        let ended = runs(|run| self.simulation.comparison(run, 0.0, margin, trials.min(HORIZON)));
        (2 * ended.iter().flatten().count() < RUNS)
            .then(|| summary::too_few_to_prune(trials, margin))
    }

    fn audit_detects(&self, points: f64, trials: usize) -> bool {
        has_power(&runs(|run| self.simulation.audit(run, points / 100.0, trials.min(HORIZON))))
    }

    /// With no margin, the only verdict on a loss is that it is one.
    fn comparison_detects(&self, points: f64, trials: usize) -> bool {
        has_power(&runs(|run| {
            self.simulation.comparison(run, points / 100.0, 0.0, trials.min(HORIZON))
        }))
    }

    fn jobs(&self) -> usize {
        self.assumptions.jobs.get().min(MAX_PARALLEL)
    }

    fn trial_seconds(&self) -> f64 {
        let measured = self.assumptions.pilot.as_ref().map(|pilot| pilot.seconds);
        measured.unwrap_or(self.assumptions.trial_time.as_secs_f64())
    }

    /// The cost of a trial that has this `share` of the notes.
    fn trial_usd(&self, share: f64) -> Option<f64> {
        let notes = self.notes;
        let whole = notes.always_tokens() as f64 * self.assumptions.token_usd;
        let Some(pilot) = &self.assumptions.pilot else {
            return Some(self.assumptions.trial_usd? + share * whole);
        };
        let pilot_share = pilot.note_bytes / notes.snapshot().size().max(1) as f64;
        pilot.usd.map(|usd| (usd + (share - pilot_share) * whole).max(usd / 2.0))
    }

    fn allowed_trials(&self, share: f64) -> Option<usize> {
        let each = self.trial_usd(share).filter(|&usd| usd > 0.0);
        let paid = self.assumptions.usd.zip(each).map(|(usd, each)| (usd / each) as usize);
        paid.into_iter().chain(self.assumptions.trials).min()
    }

    fn needs(&self, mut trials: Vec<Option<usize>>, share: f64) -> Needs {
        trials.sort_by_key(|trials| trials.unwrap_or(usize::MAX));
        let scaled = |factor: f64| {
            let at = |rank: usize| trials[rank - 1].map(|trials| trials as f64 * factor);
            Range {
                low: at(RANGE_RANK),
                median: at(RUNS.div_ceil(2)),
                high: at(RUNS + 1 - RANGE_RANK),
            }
        };
        let hours = scaled(self.trial_seconds() / 3600.0 / self.jobs() as f64);
        Needs { trials: scaled(1.0), hours, usd: self.trial_usd(share).map(scaled) }
    }
}

fn runs(simulate: impl Fn(u64) -> Option<usize> + Sync) -> Vec<Option<usize>> {
    let threads = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    in_parallel(&Vec::from_iter(0..RUNS as u64), threads, |&run| simulate(run))
}

/// Whether four runs of five ended.
fn has_power(runs: &[Option<usize>]) -> bool {
    5 * runs.iter().flatten().count() >= 4 * runs.len()
}

fn smallest(is_detected: impl Fn(f64) -> bool) -> Option<f64> {
    DETECTABLE.get(DETECTABLE.partition_point(|&points| !is_detected(points))).copied()
}
