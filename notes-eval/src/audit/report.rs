//! What an audit found, and what it could have missed.

use playlab_memory_store::Entry;
use playlab_stats::{Interval, mean};
use serde::Serialize;

use super::check::{CheckStatus, Confirmation};
use super::design::AuditDesign;
use super::effect::Effect;
use super::search::{Found, Search};
use super::usage::{self, Usage};
use super::{Audit, Measure, Verdict};
use crate::display::{Unit, some_of};
use crate::run::{Run, RunSummary};

/// The result of an audit. No findings is a result too.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The trials, their cost, and warnings.
    #[serde(flatten)]
    pub run: RunSummary,
    /// The notes that hurt, then those that help, each by measure and by the size of the effect.
    pub findings: Vec<Finding>,
    /// How many entries were tested.
    pub entries: usize,
    /// How many groups they form.
    pub groups: usize,
    /// How many tasks there are.
    pub tasks: usize,
    /// The unit of effects on the score.
    pub unit: Unit,
    /// A note that changes the score on all tasks by less than this had less than about four
    /// chances in five to be found. `None` where the trials rule out no effect of any size.
    pub detectable: Option<f64>,
    /// The same for the cost, in percent.
    pub detectable_cost: Option<f64>,
    /// What was not tested and why, a sentence each.
    pub left_out: Vec<String>,
    /// Whether the agent used the commands, paths and skills that the notes name.
    pub usage: Vec<Usage>,
}

/// Notes that change a measure, tested as one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// One note, or several that stand in for each other.
    pub entries: Vec<Entry>,
    /// Whether the tasks go better with them.
    pub verdict: Verdict,
    /// What they change.
    pub measure: Measure,
    /// The measure with them less the measure without them, as a mean over all tasks.
    pub effect: f64,
    /// The 95% interval of the effect. It can hold zero for a note that acts on a few tasks, since
    /// the others had too few trials to rule out the opposite.
    pub interval: Interval,
    /// The unit of both.
    pub unit: Unit,
    /// The tasks on which it shows.
    pub tasks: Vec<String>,
    /// The trials of those tasks that had the notes.
    pub with: Sample,
    /// Those that did not.
    pub without: Sample,
    /// After how many trials it was found.
    pub found_after: usize,
    /// For a note that hurts, the test of its removal from the whole notes.
    pub confirmation: Option<Confirmation>,
    /// Whether the patch removes it.
    pub remove: bool,
    #[serde(skip)]
    pub(crate) group: usize,
}

/// Some trials, and their mean score or typical cost in dollars.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// How many trials.
    pub trials: usize,
    /// Their mean, with every task weighing the same.
    pub mean: f64,
}

impl Report {
    pub(crate) fn new(audit: &Audit, run: &Run<AuditDesign>) -> Self {
        let design = &run.sequence.design;
        let search = &design.search;
        let unit = Unit::of(search.history.iter().filter_map(|(_, measured)| measured.score));
        let mut findings = Vec::new();
        for measure in Measure::ALL {
            let found = search.findings().filter(|found| found.measure == measure);
            let found: Vec<Found> = found.copied().collect();
            let finding = |(found, effect)| Finding::new(audit, design, found, &effect, unit);
            findings.extend(found.iter().zip(search.effects(&found)).map(finding));
        }
        findings.sort_by(|a: &Finding, b| {
            let kind = (a.verdict, a.measure).cmp(&(b.verdict, b.measure));
            kind.then(b.effect.abs().total_cmp(&a.effect.abs()))
        });
        let mut summary = run.summary.clone();
        summary.warnings.extend(warnings(audit, search));
        let in_unit = |unit: Unit, measure| Some(unit.convert(search.detectable(measure)?));
        Self {
            run: summary,
            findings,
            entries: audit.entries.len(),
            groups: audit.groups.len(),
            tasks: audit.tasks.len(),
            unit,
            detectable: in_unit(unit, Measure::Score)
                .filter(|&effect| unit == Unit::Score || effect < 100.0),
            detectable_cost: in_unit(Unit::Percent, Measure::Cost),
            left_out: audit.notes.left_out().to_vec(),
            usage: usage::all(audit, &run.trials),
        }
    }
}

impl Finding {
    fn new(
        audit: &Audit,
        design: &AuditDesign,
        found: &Found,
        effect: &Effect,
        of_score: Unit,
    ) -> Self {
        let unit = found.measure.unit(of_score);
        let sides = design.search.sides(found.group, found.measure);
        let sample = |side: usize| {
            let values = || effect.tasks.iter().map(|&task| &sides[task].0[side]);
            let means: Vec<f64> = values().filter_map(|values| mean(values)).collect();
            let mean = mean(&means).unwrap_or_default();
            let mean = if found.measure == Measure::Cost { mean.exp() } else { mean };
            Sample { trials: values().map(Vec::len).sum(), mean }
        };
        let mut places = design.entries_of(found);
        places.sort_unstable();
        let check = design.check_of(found).filter(|_| design.is_harmful(found));
        let confirmation = check.map(|check| check.result);
        Self {
            entries: places.into_iter().map(|at| audit.entries[at].clone()).collect(),
            verdict: design.verdict(found),
            measure: found.measure,
            effect: unit.convert(effect.size),
            interval: [effect.interval.low, effect.interval.high]
                .map(|end| unit.convert(end))
                .into(),
            unit,
            tasks: effect.tasks.iter().map(|&task| audit.tasks[task].clone()).collect(),
            with: sample(1),
            without: sample(0),
            found_after: found.trials,
            confirmation,
            remove: confirmation.is_some_and(|it| it.status == CheckStatus::Confirmed),
            group: found.group,
        }
    }
}

fn warnings(audit: &Audit, search: &Search) -> Vec<String> {
    let mut scores = vec![Vec::new(); audit.tasks.len()];
    for (assignment, measured) in &search.history {
        scores[assignment.task].extend(measured.score);
    }
    let unscored = audit.tasks.iter().zip(&scores).filter(|(_, scores)| scores.is_empty());
    let unscored: Vec<&String> = unscored.map(|(name, _)| name).collect();
    let mut warnings = Vec::new();
    if !unscored.is_empty() && search.history.len() > 1 {
        warnings.push(format!("These tasks have no score yet: {}.", some_of(&unscored, 5)));
    }
    let is_constant = |scores: &Vec<f64>| scores.iter().all(|score| *score == scores[0]);
    if search.history.len() > 2 * audit.tasks.len().max(4) && scores.iter().all(is_constant) {
        warnings.push(
            "No task's score ever changed. The tasks may be too easy or too hard for a note to \
             show, or they may not read the notes."
                .into(),
        );
    }
    warnings
}
