use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use playlab_memory_store::{Assistant, NoteSet, Snapshot};
use playlab_notes_eval::audit::{Audit, Settings};
use playlab_notes_eval::compare::Verdict;
use playlab_notes_eval::prune::{Pruning, Reason, Report};
use playlab_notes_eval::{Evaluator, Folder, RunOptions, Trial};

use crate::{NOTES, TASKS, agent, audit_of, bounded, has, stored};

fn run(text: &str, agent: &dyn Evaluator, options: &RunOptions) -> Report {
    Pruning::new(audit_of(text), 10.0).unwrap().run(agent, options, |_| {}).unwrap()
}

fn kept(report: &Report) -> Vec<(usize, Reason)> {
    report.proposal.kept.iter().map(|kept| (kept.entry.line, kept.reason)).collect()
}

#[test]
fn helpful_forbidding_and_marked_notes_stay_and_a_harmful_prohibition_is_called_out() {
    let text = format!(
        "{NOTES}- Never force-push.\n- Sign off. <!-- playlab: keep -->\n\n## Old\n\n- Never run tests.\n"
    );
    let agent =
        |trial: &Trial| has(trial, "UTC") && !(trial.task == "parse" && has(trial, "run tests"));
    let report = run(&text, &agent, &bounded(1000));
    assert_eq!(kept(&report), [(5, Reason::Helps), (8, Reason::Forbids), (9, Reason::Marked)]);
    assert!(report.verdict.is_safe() && report.tokens_after < report.tokens_before);
    assert!(report.cautions()[0].contains("AGENTS.md:13") && report.cautions().len() == 2);
    assert!(String::from_utf8_lossy(&report.patch).contains("\n-## Old\n"));
}

#[test]
fn a_command_that_stays_keeps_the_sentence_that_leads_into_it() {
    let text = "Format with:\n\n    black .\n\nTest with:\n\n    pytest\n";
    let report = run(text, &|trial: &Trial| has(trial, "black"), &bounded(1000));
    assert_eq!(kept(&report), [(1, Reason::Introduces), (3, Reason::Helps)]);
}

#[test]
fn knowledge_that_many_notes_share_is_saved_by_the_comparison() {
    let text =
        String::from_iter((0..14).map(|at| format!("- {}\n", playlab_runner::seed::digest(&at))));
    let folder = tempfile::tempdir().unwrap();
    let report =
        run(&text, &|trial: &Trial| !trial.text().is_empty(), &stored(1000, folder.path()));
    assert_eq!((report.verdict, report.patch.len()), (Verdict::Worse, 0));
    assert!(!folder.path().join(Pruning::PATCH).exists());
}

#[test]
fn a_stored_audit_is_reused_and_a_larger_bound_keeps_the_proposal() {
    let (folder, calls) = (tempfile::tempdir().unwrap(), AtomicUsize::new(0));
    let [audited, out] = ["audit", "out"].map(|name| folder.path().join(name));
    let mut settings = Settings::default();
    settings.seed = 5;
    let audit = Audit::new(crate::notes(NOTES), TASKS, &settings).unwrap();
    let trials = audit.run(&agent, &stored(120, &audited), |_| {}).unwrap().run.trials;
    let counted = |trial: &Trial| (calls.fetch_add(1, Relaxed), agent(trial)).1;
    let pruning =
        Pruning::new(audit_of(NOTES), 10.0).unwrap().reusing(Folder::open(&audited).unwrap());
    let report = pruning.run(&counted, &stored(600, &out), |_| {}).unwrap();
    assert_eq!((report.audit.run.trials, report.run.trials), (trials, calls.swap(0, Relaxed)));
    assert!(report.reused_audit && out.join(Pruning::PATCH).exists());
    drop(pruning);

    let early = run(NOTES, &counted, &stored(6, &audited));
    assert_eq!((early.verdict, early.run.trials, early.patch.len()), (Verdict::Undecided, 6, 0));
    let later = run(NOTES, &counted, &stored(600, &audited));
    assert_eq!((&later.proposal, later.run.trials), (&early.proposal, calls.into_inner()));
}

#[test]
fn a_much_larger_bound_audits_further_and_every_trial_counts_against_it() {
    let (folder, calls) = (tempfile::tempdir().unwrap(), AtomicUsize::new(0));
    let counted = |trial: &Trial| (calls.fetch_add(1, Relaxed), agent(trial)).1;
    let audited = |trials| run(NOTES, &counted, &stored(trials, folder.path())).audit.run.trials;
    assert_eq!([8, 12, 21].map(audited), [4, 4, 10]);
    assert_eq!(calls.load(Relaxed), 20);
    let whole = run(NOTES, &counted, &stored(1000, folder.path()));
    assert!(whole.verdict.is_safe() && kept(&whole).contains(&(5, Reason::Helps)));
}

#[test]
fn the_file_behind_a_removed_import_is_not_edited() {
    let mut files = Snapshot::default();
    files.insert("CLAUDE.md", "@README.md\n\n@dates.md\n").unwrap();
    files.insert("README.md", "A shop.\n\nIt sells hats.\n").unwrap();
    files.insert("dates.md", "Dates are in UTC.\n").unwrap();
    let notes = NoteSet::for_assistant(files, Assistant::ClaudeCode);
    let audit = Audit::new(notes, TASKS, &Settings::default()).unwrap();
    let agent = |trial: &Trial| has(trial, "@dates.md") && has(trial, "UTC");
    let report = Pruning::new(audit, 10.0).unwrap().run(&agent, &bounded(1000), |_| {}).unwrap();
    let patch = String::from_utf8(report.patch).unwrap();
    assert!(
        patch.contains("-@README.md") && !patch.contains("hats") && !patch.contains("-@dates"),
        "{patch}"
    );
}
