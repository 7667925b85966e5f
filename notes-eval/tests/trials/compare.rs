use playlab_memory_store::{Assistant, NoteSet};
use playlab_notes_eval::compare::{Comparison, Report, Settings, Verdict};
use playlab_notes_eval::{Outcome, Stop, Trial};

use crate::{NOTES, TASKS, bounded, has, luck, notes};

fn run<R: Into<Outcome>>(trials: usize, agent: impl Fn(&Trial, bool) -> R + Sync) -> Report {
    let new = notes(&format!("{NOTES}- New.\n"));
    let comparison = Comparison::new(notes(NOTES), new, TASKS, &Settings::default()).unwrap();
    comparison
        .run(&|trial: &Trial| agent(trial, has(trial, "New")), &bounded(trials), |_| {})
        .unwrap()
}

fn rates(old: f64, new: f64) -> impl Fn(&Trial, bool) -> bool {
    move |trial, is_new| luck(trial) < if is_new { new } else { old }
}

#[test]
fn each_verdict_comes_as_soon_as_it_is_sure() {
    let cases = [
        (1.0, 0.1, Verdict::Worse, 30),
        (0.3, 0.8, Verdict::Better, 100),
        (1.0, 1.0, Verdict::NoWorse, 120),
    ];
    for (old, new, verdict, most) in cases {
        let report = run(600, rates(old, new));
        assert_eq!((report.verdict, report.run.stop), (verdict, Stop::Decided));
        assert!(report.run.trials <= most, "{}", report.run.trials);
        assert!(report.score.interval.unwrap().contains(100.0 * (new - old)));
        assert_eq!(
            report.tasks.iter().map(|task| 2 * task.pairs).sum::<usize>(),
            report.run.trials
        );
    }
}

#[test]
fn undecided_says_how_many_more_trials_and_dollars_it_takes() {
    let agent = |_: &Trial, is_new| Outcome::from(true).with_usd(if is_new { 0.6 } else { 0.4 });
    let (early, whole) = (run(21, agent), run(600, agent));
    let more = early.remaining.unwrap();
    assert_eq!((early.verdict, early.run.trials), (Verdict::Undecided, 20));
    assert!((20 + more.trials).abs_diff(whole.run.trials) <= 4);
    assert!((more.usd.unwrap() - 0.5 * more.trials as f64).abs() < 1e-9);
    assert!((whole.cost.ratio.unwrap() - 1.5).abs() < 1e-9 && whole.remaining.is_none());
}

#[test]
fn notes_that_keep_trials_from_scoring_are_worse() {
    let agent = |trial: &Trial, is_new| match is_new && luck(trial) < 0.3 {
        true => Outcome::failed("it crashed", ""),
        false => Outcome::from(true),
    };
    assert_eq!(run(600, agent).verdict, Verdict::Worse);
}

#[test]
fn a_few_equal_scores_of_a_wide_range_show_nothing() {
    let report = run(60, |trial, _| if trial.task == "dates" { 0.0 } else { 100.0 });
    assert_eq!(report.verdict, Verdict::Undecided);
    let report = run(600, |trial, is_new| 20.0 + luck(trial) - 2.0 * f64::from(is_new));
    assert!(report.verdict == Verdict::Worse && report.score.interval.unwrap().contains(-2.0));
}

#[test]
fn an_edit_that_never_reaches_the_model_runs_nothing() {
    let [old, new] = ["", "\n<!-- for people -->\n"].map(|comment| {
        let mut files = playlab_memory_store::Snapshot::default();
        files.insert("CLAUDE.md", format!("{NOTES}{comment}")).unwrap();
        NoteSet::for_assistant(files, Assistant::ClaudeCode)
    });
    let comparison = Comparison::new(old, new, TASKS, &Settings::default()).unwrap();
    let report = comparison.run(&|_: &Trial| -> bool { panic!() }, &bounded(9), |_| {}).unwrap();
    assert_eq!((report.identical, report.verdict, report.run.trials), (true, Verdict::NoWorse, 0));
}

#[test]
fn a_task_name_stays_text_in_a_comment() {
    let name = "a | <img src=x> [b](c) @team\n# d";
    let comparison =
        Comparison::new(notes(NOTES), notes(""), [name], &Settings::default()).unwrap();
    let comment =
        comparison.run(&|it: &Trial| has(it, "UTC"), &bounded(40), |_| {}).unwrap().markdown();
    assert!(comment.starts_with("### playlab: worse"));
    assert!(
        comment.contains("| a \\| &lt;img src=x\\> \\[b\\](c) @\u{2060}team #\u{2060} d |"),
        "{comment}"
    );
}
