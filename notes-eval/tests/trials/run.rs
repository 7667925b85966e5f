use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use std::{fs, thread};

use playlab_notes_eval::{Abort, Error, Evaluator, Folder, Outcome, RunOptions, Stop, Trial};

use crate::{NOTES, agent, audit_of, bounded, luck, stored};

fn priced(trial: &Trial) -> Outcome {
    Outcome::from(agent(trial)).with_usd(0.1 + luck(trial))
}

fn json(evaluator: &dyn Evaluator, options: &RunOptions) -> String {
    serde_json::to_string(&audit_of(NOTES).run(evaluator, options, |_| {}).unwrap()).unwrap()
}

#[test]
fn the_result_is_the_same_whatever_runs_at_once_and_ends_first() {
    let uneven = |trial: &Trial| {
        thread::sleep(Duration::from_millis(if agent(trial) { 3 } else { 0 }));
        priced(trial)
    };
    for usd in [None, Some(40.0)] {
        let mut options = bounded(1000);
        options.usd = usd;
        let alone = json(&priced, &options);
        options.jobs = NonZeroUsize::new(40).unwrap();
        assert_eq!(json(&uneven, &options), alone);
    }
}

#[test]
fn a_larger_bound_goes_on_and_ends_as_one_run_would() {
    let (folder, calls) = (tempfile::tempdir().unwrap(), AtomicUsize::new(0));
    let counted = |trial: &Trial| (calls.fetch_add(1, Relaxed), priced(trial)).1;
    json(&counted, &stored(30, folder.path()));
    fs::write(folder.path().join("trials/00007.json"), "{\"form").unwrap();
    assert_eq!(json(&counted, &stored(90, folder.path())), json(&priced, &bounded(90)));
    assert_eq!(calls.into_inner(), 91);
}

#[test]
fn the_budget_is_kept_with_many_trials_at_once() {
    let (mut options, calls) = (RunOptions::default(), AtomicUsize::new(0));
    (options.usd, options.jobs) = (Some(3.0), NonZeroUsize::new(8).unwrap());
    let counted = |trial: &Trial| (calls.fetch_add(1, Relaxed), priced(trial).with_usd(0.1)).1;
    let run = audit_of(NOTES).run(&counted, &options, |_| {}).unwrap().run;
    assert_eq!((run.stop, run.trials, calls.into_inner()), (Stop::Budget, 30, 30));
    assert_eq!(run.bill(), "The bill is $3.00 for 30 trials, or $0.10 a trial.");
    let free = audit_of(NOTES).run(&agent, &options, |_| {}).unwrap().run;
    assert_eq!(free.warnings, ["No trial reported a cost, so the budget had no effect."]);
}

#[test]
fn an_interruption_gives_the_result_so_far() {
    let options = bounded(400);
    let report =
        audit_of(NOTES).run(&agent, &options, |it| options.stop.store(it.done == 20, Relaxed));
    let run = report.unwrap().run;
    assert_eq!((run.stop, run.trials), (Stop::Interrupted, 20));
}

#[test]
fn trials_that_all_fail_end_the_run_and_are_repeated_after_the_fix() {
    let folder = tempfile::tempdir().unwrap();
    let broken = |_: &Trial| Outcome::failed("no such file", "score.sh: not found");
    for (bound, failures) in [(3, 3), (400, 8)] {
        let error =
            audit_of(NOTES).run(&broken, &stored(bound, folder.path()), |_| {}).unwrap_err();
        assert!(matches!(error, Error::NoScores { trials, .. } if trials == failures), "{error}");
    }
    let outage = |trial: &Trial| if trial.number > 10 { broken(trial) } else { priced(trial) };
    audit_of(NOTES).run(&outage, &stored(400, folder.path()), |_| {}).unwrap_err();
    assert_eq!(json(&priced, &stored(60, folder.path())), json(&priced, &bounded(60)));
}

/// A script that is edited once it has run so often, and a log that every trial changes.
struct Edited(AtomicUsize, usize);

impl Evaluator for Edited {
    fn evaluate(&self, trial: &Trial<'_>) -> Result<Outcome, Abort> {
        self.0.fetch_add(1, Relaxed);
        Ok(agent(trial).into())
    }

    fn fingerprint(&self) -> BTreeMap<String, String> {
        let calls = self.0.load(Relaxed);
        [("score.sh".into(), (calls > self.1).to_string()), ("log".into(), calls.to_string())]
            .into()
    }
}

#[test]
fn a_changed_script_or_note_is_named_and_never_mixed_in() {
    let (folder, script) = (tempfile::tempdir().unwrap(), Edited(0.into(), 12));
    let error =
        |text: &str| audit_of(text).run(&script, &stored(40, folder.path()), |_| {}).unwrap_err();
    assert!(matches!(error(NOTES), Error::ChangedMeanwhile(parts) if parts == ["score.sh"]));
    assert_eq!(fs::read_dir(folder.path().join("trials")).unwrap().count(), 12);
    let edited = error(&NOTES.replace("# Notes", "# Rules"));
    assert!(matches!(edited, Error::Changed { parts, .. } if parts == ["AGENTS.md", "score.sh"]));
}

#[test]
fn a_folder_with_other_files_or_in_use_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let _held = Folder::open(folder.path().join("out")).unwrap();
    assert!(matches!(Folder::open(folder.path().join("out")), Err(Error::InUse(_))));
    assert!(matches!(Folder::open(folder.path()), Err(Error::NotEmpty(_))));
}
