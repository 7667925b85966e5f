//! Finds which notes help an agent and which hurt, over any [`Evaluator`].
//!
//! An evaluator runs one task with some of the notes, and a closure is one. This agent passes a
//! task unless it has the note that names an old command:
//!
//! ```
//! use playlab_memory_store::{NoteSet, Snapshot};
//! use playlab_notes_eval::audit::{Audit, Settings, Verdict};
//! use playlab_notes_eval::{RunOptions, Trial};
//!
//! let mut notes = Snapshot::default();
//! notes.insert("AGENTS.md", "- Indent with tabs.\n- Deploy with `make ship`.\n- Be brief.\n")?;
//! let agent = |trial: &Trial| !(trial.task == "deploy" && trial.text().contains("make ship"));
//!
//! let audit = Audit::new(NoteSet::new(notes), ["deploy", "refactor"], &Settings::default())?;
//! let report = audit.run(&agent, &RunOptions::default(), |_| {})?;
//!
//! let [finding] = &report.findings[..] else { panic!("one note matters") };
//! assert_eq!((finding.verdict, finding.entries[0].line), (Verdict::Hurts, 2));
//! assert_eq!(finding.tasks, ["deploy"]);
//! assert!(String::from_utf8(audit.patch(&report))?.contains("-- Deploy with `make ship`."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod audit;
pub mod compare;
pub mod display;
mod error;
mod evaluator;
pub mod forecast;
pub mod lint;
mod page;
pub mod prune;
mod run;
mod shell;
pub mod two_stage;

pub use error::Error;
pub use evaluator::{Abort, Evaluator, Failure, Outcome, Trial};
pub use run::{
    FailedTrial, Folder, MAX_PARALLEL, MAX_TASKS, MAX_TRIALS, Progress, RunOptions, RunSummary,
    Stop,
};
pub use shell::{ShellEvaluator, script_hashes};

#[cfg(test)]
#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-7 * expected.abs(), "{found} is not {expected}");
}
