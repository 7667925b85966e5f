//! The audit on pass/fail suites, beside the two-stage audit and leaving one note out at a time.

use playlab_memory_store::Entry;
use playlab_notes_eval::audit::{Audit, Measure, Report, Settings, Verdict};
use playlab_notes_eval::{RunOptions, Stop, two_stage};
use playlab_stats::{ALPHA, mean};
use statrs::distribution::{ContinuousCDF, Normal};

use crate::figures::{Failure, Figures};
use crate::suite::{Kind, Suite, TASKS};

/// Each suite's name, kind and notes, and the numbers of trials at which its findings are counted.
pub const SUITES: [(&str, Kind, usize, &[usize]); 5] = [
    ("local", Kind::Local, 60, &[300, 400]),
    ("large", Kind::Local, 200, &[400]),
    ("broad", Kind::Broad, 60, &[400]),
    ("cost", Kind::Cost, 60, &[250]),
    ("null", Kind::Null, 60, &[600]),
];

/// Entries that a method names, on what, and whether it says that they help.
type Claim = (Vec<Entry>, Measure, bool);

pub fn bounded(trials: usize) -> RunOptions {
    let mut options = RunOptions::default();
    options.trials = Some(trials);
    options
}

pub fn audit_of(suite: &Suite, seed: u64) -> Result<Audit, Failure> {
    let mut settings = Settings::default();
    settings.seed = seed;
    Ok(Audit::new(suite.note_set(), suite.tasks(), &settings)?)
}

pub fn measure(
    kind: Kind,
    notes: usize,
    looks: &[usize],
    seed: u64,
    figures: &mut Figures,
) -> Result<(), Failure> {
    let (suite, trials) = (Suite::new(kind, notes, TASKS, seed), looks[looks.len() - 1]);
    let audit = audit_of(&suite, seed)?;
    let report = audit.run(&suite, &bounded(trials), |_| {})?;
    for &look in looks {
        let findings = report.findings.iter().filter(|finding| finding.found_after <= look);
        let claims = findings.map(|finding| {
            (finding.entries.clone(), finding.measure, finding.verdict == Verdict::Helps)
        });
        score(&suite, &claims.collect::<Vec<_>>(), "", look, figures);
    }
    describe(&suite, &report, figures);
    score(&suite, &in_two_stages(&suite, trials, seed)?, "two_stage_", trials, figures);
    score(&suite, &leave_one_out(&suite, &audit, trials), "leave_one_out_", trials, figures);
    // An audit that found nothing says what it could have missed. Plant exactly that.
    if let Some(points) = report.detectable.filter(|_| kind == Kind::Null) {
        let weak = Suite::new(kind, notes, TASKS, seed).with_effect(points);
        let again = audit.run(&weak, &bounded(report.run.trials), |_| {})?;
        figures.add("detectable_points", points);
        figures.add("found_at_detectable", again.findings.iter().any(|it| it.entries[0].line == 1));
    }
    Ok(())
}

fn score(suite: &Suite, claims: &[Claim], method: &str, trials: usize, figures: &mut Figures) {
    let truths =
        || claims.iter().map(|(entries, measure, helps)| suite.truth(entries, *measure, *helps));
    for planted in &suite.planted {
        let is_found = truths().flatten().any(|truth| truth.note == planted.note);
        figures.add(&format!("{method}found_by_{trials}"), is_found);
    }
    figures.add(&format!("{method}false_by_{trials}"), truths().any(|truth| truth.is_none()));
}

/// How right the effects, the intervals and the tasks of the true findings are.
fn describe(suite: &Suite, report: &Report, figures: &mut Figures) {
    figures.add("stopped_by_itself", report.run.stop == Stop::Decided);
    figures.add("median_trials", report.run.trials as f64);
    for finding in &report.findings {
        let helps = finding.verdict == Verdict::Helps;
        let Some(truth) = suite.truth(&finding.entries, finding.measure, helps) else { continue };
        figures.add("median_trials_to_finding", finding.found_after as f64);
        figures.add("coverage", finding.interval.contains(suite.effect(truth)));
        figures.add("median_interval_width", finding.interval.high - finding.interval.low);
        figures.add("effect_to_truth", finding.effect / suite.effect(truth));
        for task in finding.tasks.iter().filter_map(|task| task.parse::<usize>().ok()) {
            figures.add("named_tasks_true", truth.shifts[task] != 0.0);
        }
        if !helps {
            figures.add("harmful_in_patch", finding.remove);
        }
    }
}

/// It knows nothing of tasks, so they come in turn. It takes one measure, and gets the right one.
fn in_two_stages(suite: &Suite, trials: usize, seed: u64) -> Result<Vec<Claim>, Failure> {
    let measure = suite.planted.first().map_or(Measure::Score, |planted| planted.measure);
    let mut settings = two_stage::Settings::default();
    (settings.trials, settings.seed) = (Some(trials), seed);
    settings.lower_is_better = measure == Measure::Cost;
    let audit = two_stage::Audit::new(suite.snapshot(0), &settings)?;
    let run = |trial: &two_stage::Trial| {
        let kept: Vec<bool> = audit.kept(trial).collect();
        two_stage::Outcome::Score(value(measure, suite.run(trial.number % TASKS, &|at| kept[at])))
    };
    let report = audit.run(|wave| Ok::<_, two_stage::Error>(wave.iter().map(run).collect()))?;
    Ok(report
        .findings
        .into_iter()
        .map(|it| (it.entries, measure, it.verdict == Verdict::Helps))
        .collect())
}

fn value(measure: Measure, (passed, usd): (bool, f64)) -> f64 {
    if measure == Measure::Cost { usd.ln() } else { f64::from(passed) }
}

/// Leaves out each of the audit's groups in turn, and compares each trial with its task's mean.
fn leave_one_out(suite: &Suite, audit: &Audit, trials: usize) -> Vec<Claim> {
    let measure = suite.planted.first().map_or(Measure::Score, |planted| planted.measure);
    let groups = audit.groups();
    let task_of = |trial: usize| (trial + 7 * (trial / groups.len())) % TASKS;
    let run = |trial: usize| {
        value(measure, suite.run(task_of(trial), &|at| !groups[trial % groups.len()].contains(&at)))
    };
    let values: Vec<f64> = (0..trials).map(run).collect();
    let of_task =
        |task| Vec::from_iter((0..trials).filter(|&at| task_of(at) == task).map(|at| values[at]));
    let means: Vec<f64> = (0..TASKS).map(|task| mean(&of_task(task)).unwrap_or_default()).collect();
    let residuals: Vec<f64> = (0..trials).map(|at| values[at] - means[task_of(at)]).collect();
    let noise = residuals.iter().map(|it| it * it).sum::<f64>() / (trials - TASKS) as f64;
    let z = Normal::standard().inverse_cdf(1.0 - ALPHA / 2.0 / groups.len() as f64);
    let claim = |(at, group): (usize, &Vec<usize>)| {
        let own = Vec::from_iter(residuals.iter().copied().skip(at).step_by(groups.len()));
        let change = mean(&own).filter(|it| it.abs() > z * (noise / own.len() as f64).sqrt())?;
        let entries = group.iter().map(|&at| audit.entries()[at].clone()).collect();
        Some((entries, measure, (change < 0.0) != (measure == Measure::Cost)))
    };
    groups.iter().enumerate().filter_map(claim).collect()
}
