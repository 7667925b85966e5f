use playlab_notes_eval::audit::{Audit, CheckStatus, Measure, Report, Settings, Verdict};
use playlab_notes_eval::display::Unit;
use playlab_notes_eval::{Error, Outcome, Stop, Trial};

use crate::{NOTES, TASKS, agent, audit_of, bounded, has, luck, notes};

fn run<R: Into<Outcome>>(text: &str, agent: impl Fn(&Trial) -> R + Sync) -> Report {
    audit_of(text).run(&agent, &bounded(1000), |_| {}).unwrap()
}

fn lines(report: &Report) -> Vec<(usize, Verdict, Measure)> {
    report
        .findings
        .iter()
        .map(|finding| (finding.entries[0].line, finding.verdict, finding.measure))
        .collect()
}

#[test]
fn findings_name_their_tasks_in_points_and_only_the_harmful_note_is_patched() {
    let report = run(NOTES, agent);
    assert_eq!(
        lines(&report),
        [(4, Verdict::Hurts, Measure::Score), (5, Verdict::Helps, Measure::Score)]
    );
    assert_eq!(report.run.stop, Stop::Decided);
    for (finding, (task, truth)) in report.findings.iter().zip([("deploy", -25.0), ("dates", 25.0)])
    {
        assert_eq!((&finding.tasks[..], finding.unit), (&[task.to_owned()][..], Unit::Points));
        assert!(
            (finding.effect - truth).abs() < 5.0 && finding.interval.contains(truth),
            "{finding:?}"
        );
    }
    let patch = String::from_utf8(audit_of(NOTES).patch(&report)).unwrap();
    assert_eq!(
        Vec::from_iter(patch.lines().filter(|it| it.starts_with("-- "))),
        ["-- Deploy with `make ship`."]
    );
}

#[test]
fn no_interval_passes_a_hundred_points() {
    let report = run(NOTES, |trial| has(trial, "UTC"));
    assert!(report.findings[0].effect > 95.0 && report.findings[0].interval.high == 100.0);
    assert_eq!(report.findings[0].tasks.len(), TASKS.len());
}

#[test]
fn a_note_that_raises_the_cost_hurts() {
    let usd =
        |trial: &Trial| (1.0 + luck(trial) / 2.0) * if has(trial, "tabs") { 1.5 } else { 1.0 };
    let report = run(NOTES, |trial| Outcome::from(true).with_usd(usd(trial)));
    assert_eq!(lines(&report), [(3, Verdict::Hurts, Measure::Cost)]);
    assert!(report.findings[0].remove && report.findings[0].interval.contains(50.0));
}

#[test]
fn a_note_that_costs_more_and_helps_is_not_removed() {
    let outcome = |helps: bool| Outcome::from(helps).with_usd(if helps { 2.0 } else { 1.0 });
    let report = run(NOTES, |trial| outcome(has(trial, "UTC")));
    assert_eq!(
        lines(&report),
        [(5, Verdict::Hurts, Measure::Cost), (5, Verdict::Helps, Measure::Score)]
    );
    assert!(audit_of(NOTES).patch(&report).is_empty());
}

#[test]
fn a_removal_that_does_nothing_for_the_whole_notes_is_not_advised() {
    let report =
        run(NOTES, |trial| !has(trial, "make ship") || (has(trial, "UTC") && has(trial, "tabs")));
    let harmful = &report.findings[0];
    assert_eq!((harmful.entries[0].line, harmful.remove), (4, false));
    assert_eq!(harmful.confirmation.unwrap().status, CheckStatus::NotConfirmed);
}

#[test]
fn trials_that_fail_with_a_note_are_a_finding_and_never_a_zero() {
    let outcome = |trial: &Trial| match has(trial, "cache") {
        true => Outcome::failed("it crashed", ""),
        false => Outcome::from(true),
    };
    assert_eq!(lines(&run(NOTES, outcome)), [(7, Verdict::Hurts, Measure::Completion)]);
}

#[test]
fn a_numeric_score_keeps_its_unit_and_may_be_better_when_lower() {
    let mut settings = Settings::default();
    settings.lower_is_better = true;
    let seconds = |trial: &Trial| 50.0 + 10.0 * luck(trial) - 8.0 * f64::from(has(trial, "cache"));
    let audit = Audit::new(notes(NOTES), TASKS, &settings).unwrap();
    let report = audit.run(&seconds, &bounded(400), |_| {}).unwrap();
    assert_eq!(lines(&report), [(7, Verdict::Helps, Measure::Score)]);
    assert!(report.unit == Unit::Score && report.findings[0].interval.contains(-8.0));
}

#[test]
fn a_repeated_note_is_found_with_its_copy() {
    let report = run(&format!("{NOTES}- Dates are in UTC!\n"), |trial| has(trial, "UTC"));
    assert_eq!(Vec::from_iter(report.findings[0].entries.iter().map(|it| it.line)), [5, 8]);
}

#[test]
fn an_audit_that_finds_nothing_says_what_it_cannot_rule_out() {
    let early = audit_of(NOTES).run(&agent, &bounded(10), |_| {}).unwrap();
    assert!(early.findings.is_empty() && early.detectable.is_none());
    assert!(early.summary().contains("cannot rule out an effect of any size"));
    let noisy = run(NOTES, |trial| luck(trial) < 0.5);
    assert!(noisy.findings.is_empty() && noisy.run.stop == Stop::Trials, "{}", noisy.summary());
    let never_passes = run(NOTES, |_| false);
    assert!(never_passes.run.warnings[0].contains("No task's score ever changed"));
}

#[test]
fn too_many_notes_or_tasks_are_refused_at_once() {
    let tasks = |count: usize| (0..count).map(|task| task.to_string());
    let refusal = |text: &str, count| {
        Audit::new(notes(text), tasks(count), &Settings::default()).unwrap_err()
    };
    assert!(
        refusal(NOTES, 1001).to_string().contains("1001 tasks are more than the limit of 1000")
    );
    let words = (0..251_u64).map(|at| format!("- {}\n", playlab_runner::seed::digest(&at)));
    assert!(matches!(refusal(&String::from_iter(words), 1000), Error::TooMany { limit: 250, .. }));
    assert!(matches!((refusal("", 1), refusal(NOTES, 0)), (Error::NoNotes, Error::NoTasks)));
}
