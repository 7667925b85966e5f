//! Runs and stores the [two-stage audit](playlab_notes_eval::two_stage) of a command or of a
//! study's agent.
//!
//! ```
//! use playlab_eval_suite::audit::{Audit, AuditError, Outcome, Settings, Trial, Verdict};
//! use playlab_memory_store::Snapshot;
//!
//! let notes: String = (1..=100).map(|cube| format!("- Cube {cube} is red.\n")).collect();
//! let mut memory = Snapshot::default();
//! memory.insert("NOTES.md", notes + "- Never use Place.\n")?;
//!
//! let mut settings = Settings::default();
//! settings.trials = Some(48);
//! let audit = Audit::new(memory, &settings)?;
//! let score = |trial: &Trial| {
//!     let misled = audit.memory(trial).text("NOTES.md").is_some_and(|it| it.contains("Place"));
//!     Outcome::Score(if misled { 1.0 } else { 5.0 })
//! };
//! let report = audit.run(|wave| Ok::<_, AuditError>(wave.iter().map(score).collect()))?;
//! assert_eq!(report.findings[0].entries[0].text, "Never use Place.");
//! assert_eq!((report.findings[0].verdict, report.findings[0].effect), (Verdict::Hurts, -4.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod command;
mod concluded;
mod error;
mod folder;
mod pool;

pub use agent::AgentTask;
pub use command::CommandTask;
pub use concluded::{Concluded, StoredEntry, StoredFinding};
pub use error::AuditError;
pub use folder::AuditFolder;
pub use playlab_notes_eval::two_stage::{
    FailedTrial, Failure, Finding, MAX_TRIALS, MIN_TRIALS, Measure, Outcome, Phase, Report,
    Settings, Step, Trial, Verdict,
};
pub use pool::{Pool, Progress};

pub use crate::compat::Audit;
