//! Audits of simulated tasks whose truth is known.

use std::collections::{BTreeMap, HashSet};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use playlab_stats::quantile::normal_above;

/// `Cube 0 is red.`, `Cube 1 is red.` and so on, after the given notes.
fn audit_of(notes: &[&str], filler: usize, settings: Settings) -> Audit {
    let filler = (0..filler).map(|cube| format!("- Cube {cube} is red.\n"));
    let text: String = notes.iter().map(|note| format!("- {note}\n")).chain(filler).collect();
    let mut memory = Snapshot::default();
    memory.insert("N.md", text).unwrap();
    Audit::new(memory, &settings).unwrap()
}

fn settings(trials: usize, seed: u64) -> Settings {
    Settings { trials: Some(trials), seed, ..Settings::default() }
}

/// The task sees each entry's presence as 0 or 1, and normal noise. It fails by giving NaN.
fn outcome(audit: &Audit, trial: &Trial, task: impl Fn(&[f64], f64) -> f64) -> Outcome {
    let kept: Vec<f64> = audit.kept(trial).map(|kept| u8::from(kept).into()).collect();
    let noise = normal_above(ChaCha8Rng::seed_from_u64(trial.seed.into()).random());
    Outcome::Score(task(&kept, noise))
}

fn run(audit: &Audit, task: impl Fn(&[f64], f64) -> f64) -> Result<Report, Error> {
    audit.run(|batch| Ok(batch.iter().map(|trial| outcome(audit, trial, &task)).collect()))
}

/// Each finding's verdict and the places of its entries.
fn found(report: &Report) -> Vec<(Verdict, Vec<usize>)> {
    let places = |finding: &Finding| finding.entries.iter().map(|it| it.line - 1).collect();
    report.findings.iter().map(|finding| (finding.verdict, places(finding))).collect()
}

#[test]
fn a_note_written_twice_is_one_finding_and_the_patch_removes_both() {
    let notes = ["Never use the Place action.", "Never use Place actions!", "Jump, then throw."];
    let audit = audit_of(&notes, 197, settings(120, 1));
    let report = run(&audit, |x, noise| noise - 3.0 * x[0].max(x[1]) + 2.0 * x[2]).unwrap();
    assert_eq!(found(&report), [(Verdict::Hurts, vec![0, 1]), (Verdict::Helps, vec![2])]);
    assert_eq!((report.trials, report.groups, report.warnings.len()), (120, 199, 0));
    let patch = String::from_utf8(audit.patch(&report)).unwrap();
    assert_eq!(patch.lines().filter(|line| line.starts_with("-- ")).count(), 2);
}

#[test]
fn notes_that_stand_in_for_each_other_are_joined_whatever_their_words() {
    let audit = audit_of(&[], 100, settings(120, 2));
    let report = run(&audit, |x, noise| noise + 10.0 * x[3].max(x[40]).max(x[77])).unwrap();
    assert_eq!(found(&report), [(Verdict::Helps, vec![3, 40, 77])]);
    assert!((report.findings[0].effect - 10.0).abs() < 1.0);
}

#[test]
fn a_look_alike_is_not_blamed_with_the_note_that_hurts() {
    let notes = [
        "Install the packages with npm.",
        "Install the packages with pnpm.",
        "Install packages with npm!",
    ];
    for filler in [6, 150] {
        let audit = audit_of(&notes, filler, settings(120, 9));
        assert_eq!(audit.groups[0], [0, 1, 2]);
        let report = run(&audit, |x, noise| noise - 4.0 * x[0].max(x[2])).unwrap();
        assert_eq!(found(&report), [(Verdict::Hurts, vec![0, 2])]);
    }
}

#[test]
fn a_task_without_noise_gets_exact_effects_at_any_scale() {
    for (filler, trials, scale) in [(5, 16, 1.0), (100, 60, 1e-9), (100, 60, 1e12)] {
        let audit =
            audit_of(&[], filler, Settings { lower_is_better: true, ..settings(trials, 3) });
        let report = run(&audit, |x, _| scale * (7.1 + x[1] - 2.0 * x[4])).unwrap();
        assert_eq!(found(&report), [(Verdict::Hurts, vec![1]), (Verdict::Helps, vec![4])]);
        assert_eq!(report.findings[0].interval, [scale, scale].into());
    }
}

#[test]
fn failures_that_go_with_a_note_are_a_finding_and_hide_no_other() {
    let audit = audit_of(&[], 150, settings(120, 4));
    let task = |x: &[f64], noise: f64| match (x[5], x[6]) {
        (1.0, _) | (_, 0.0) => f64::NAN,
        _ => 100.0 + noise + 4.0 * x[9],
    };
    let report = run(&audit, task).unwrap();
    let expected =
        [(Verdict::Hurts, vec![5]), (Verdict::Helps, vec![6]), (Verdict::Helps, vec![9])];
    assert_eq!(found(&report), expected);
    let measures: Vec<_> = report.findings.iter().map(|finding| finding.measure).collect();
    assert_eq!(measures, [Measure::Completion, Measure::Completion, Measure::Score]);
    assert!(report.failed.len() < 60, "{}", report.failed.len());
}

#[test]
fn a_task_that_always_fails_or_breaks_later_stops_the_audit() {
    let audit = audit_of(&[], 100, settings(120, 5));
    let error = run(&audit, |_, _| f64::INFINITY).unwrap_err();
    assert!(matches!(error, Error::AllFailed { from: 1, count: 6, .. }), "{error}");
    let score = |it: &Trial| Outcome::Score(if it.number < 20 { 1.0 } else { f64::NAN });
    let error = audit.run(|batch| Ok::<_, Error>(batch.iter().map(score).collect())).unwrap_err();
    assert!(matches!(error, Error::AllFailed { from: 29, count: 26, .. }), "{error}");
}

#[test]
fn knowledge_in_every_half_is_warned_of_and_found_when_tested_together() {
    let task = |x: &[f64], noise: f64| noise + 20.0 * x[..15].iter().sum::<f64>().min(1.0);
    let apart = audit_of(&[], 80, settings(60, 6));
    assert!(run(&apart, task).unwrap().warnings[0].starts_with("The empty memory"));
    let together = vec![apart.entries()[..15].iter().map(|entry| entry.id).collect()];
    let report = run(&audit_of(&[], 80, Settings { together, ..settings(60, 6) }), task).unwrap();
    assert_eq!(found(&report), [(Verdict::Helps, (0..15).collect())]);
}

#[test]
fn a_score_that_never_changes_claims_no_sensitivity() {
    let report = run(&audit_of(&[], 50, settings(40, 7)), |_, _| 0.1).unwrap();
    assert_eq!((report.findings.len(), report.detectable), (0, None));
    assert!(report.warnings[0].contains("same score"));
}

#[test]
fn the_plan_gives_the_same_report_in_any_order_and_keeps_to_its_budget() {
    let task = |x: &[f64], noise: f64| if noise > 1.5 { f64::NAN } else { noise + 3.0 * x[0] };
    for (filler, trials) in [(1, 16), (9, 17), (60, 16), (60, 51)] {
        let audit = audit_of(&[], filler, settings(trials, 8));
        let (mut outcomes, mut seeds) = (BTreeMap::new(), HashSet::new());
        let report = loop {
            match audit.next(&outcomes).unwrap() {
                Step::Done(report) => break *report,
                Step::Run(batch) => batch.iter().rev().take(5).for_each(|trial| {
                    assert!(seeds.insert(trial.seed));
                    outcomes.insert(trial.number, outcome(&audit, trial, task));
                }),
            }
        };
        assert_eq!((report, outcomes.len()), (run(&audit, task).unwrap(), trials));
    }
}

#[test]
fn noise_of_any_shape_gives_a_false_finding_in_at_most_one_audit_in_twenty() {
    let shapes: [fn(f64) -> f64; 4] = [
        |noise| noise,
        |noise| (2.0 * noise).exp(),
        |noise| u8::from(noise > 0.8).into(),
        |noise| if noise > 0.8 { f64::NAN } else { noise },
    ];
    for shape in shapes {
        let misled = |&seed: &u64| {
            let report = run(&audit_of(&[], 30, settings(48, seed)), |_, noise| shape(noise));
            !report.unwrap().findings.is_empty()
        };
        assert!((0..200).filter(misled).count() <= 10);
    }
}
