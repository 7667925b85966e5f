//! Audits, comparisons and prunings, through the public interface.

mod audit;
mod compare;
mod forecast;
mod page;
mod prune;
mod run;
mod usage;

use std::path::Path;

use playlab_memory_store::{NoteSet, Snapshot};
use playlab_notes_eval::audit::{Audit, Settings};
use playlab_notes_eval::{Folder, RunOptions, Trial};
use playlab_runner::seed::split;

const NOTES: &str = "# Notes

- Indent with tabs.
- Deploy with `make ship`.
- Dates are in UTC.
- Reviews take a day.
- The cache lives in memory.
";
const TASKS: [&str; 4] = ["deploy", "dates", "rename", "parse"];

fn notes(text: &str) -> NoteSet {
    let mut notes = Snapshot::default();
    notes.insert("AGENTS.md", text).unwrap();
    NoteSet::with_headings(notes)
}

fn audit_of(text: &str) -> Audit {
    Audit::new(notes(text), TASKS, &Settings::default()).unwrap()
}

fn bounded(trials: usize) -> RunOptions {
    let mut options = RunOptions::default();
    options.trials = Some(trials);
    options
}

fn stored(trials: usize, folder: &Path) -> RunOptions {
    let mut options = bounded(trials);
    options.folder = Some(Folder::open(folder).unwrap());
    options
}

fn has(trial: &Trial, words: &str) -> bool {
    trial.text().contains(words)
}

/// A number from 0 to 1 that differs between the two trials of a pair.
fn luck(trial: &Trial) -> f64 {
    (split(trial.seed.into(), trial.number) % 10_000) as f64 / 10_000.0
}

/// One note spoils a task, one saves another, and the rest is chance.
fn agent(trial: &Trial) -> bool {
    match trial.task {
        "deploy" => !has(trial, "make ship"),
        "dates" => has(trial, "UTC"),
        _ => luck(trial) < 0.7,
    }
}
