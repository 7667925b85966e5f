//! How often the true number of trials falls within a forecast's 80% range.

use playlab_notes_eval::forecast::{Assumptions, Forecaster, HORIZON, Needs, Pilot};
use playlab_notes_eval::prune::Pruning;
use playlab_notes_eval::{Folder, RunOptions};

use crate::comparison::compare;
use crate::figures::{Failure, Figures};
use crate::pass_fail::{audit_of, bounded};
use crate::suite::{Kind, Suite, TASKS};

/// Each forecast is of one suite, and is compared with so many runs.
pub const RUNS: u64 = 8;
const PILOT_TRIALS: usize = 90;

pub fn measure(seed: u64, figures: &mut Figures) -> Result<(), Failure> {
    let no_effects = Suite::new(Kind::Null, 60, TASKS, seed);
    let (folder, mut options) = (tempfile::tempdir()?, bounded(PILOT_TRIALS));
    options.folder = Some(Folder::open(folder.path())?);
    audit_of(&no_effects, seed)?.run(&no_effects, &options, |_| {})?;
    let mut assumptions = Assumptions::default();
    assumptions.pilot = Some(Pilot::read(folder.path())?);
    let forecast = Forecaster::new(&audit_of(&no_effects, seed)?, &assumptions)?.forecast();
    let (detect, margin) = (forecast.detect, forecast.margin);
    let with_effect = Suite::new(Kind::Null, 60, TASKS, seed).with_effect(detect);
    for run in 1000 + seed * RUNS..1000 + (seed + 1) * RUNS {
        let mut check_range = |name: &str, needs: Needs, trials: usize| {
            let [low, high] =
                [needs.trials.low, needs.trials.high].map(|it| it.unwrap_or(f64::MAX));
            figures.add(name, (low..=high).contains(&(trials as f64)));
        };
        let audit = audit_of(&no_effects, run)?;
        let findings = audit.run(&with_effect, &bounded(HORIZON), |_| {})?.findings;
        let found = findings.iter().find(|it| it.entries[0].line == 1);
        check_range("audit", forecast.audit, found.map_or(HORIZON, |finding| finding.found_after));
        let trials = audit.run(&no_effects, &bounded(HORIZON), |_| {})?.run.trials;
        check_range("audit_of_nothing", forecast.audit_of_nothing, trials);
        let trials = compare(&with_effect, -detect, margin, run, HORIZON)?.run.trials;
        check_range("comparison", forecast.comparison, trials);
        let trials = compare(&no_effects, 0.0, margin, run, HORIZON)?.run.trials;
        check_range("comparison_of_equals", forecast.comparison_of_equals, trials);
        let trials = Pruning::new(audit, margin)?
            .run(&no_effects, &RunOptions::default(), |_| {})?
            .run
            .trials;
        check_range("pruning", forecast.pruning, trials);
    }
    Ok(())
}
