//! Studies of what an agent's notes are worth: jobs, arms, statistics and reports.
//!
//! A [`Study`] lets arms of agents gather experience on a [`Stage`], and then tests them:
//!
//! ```
//! use std::path::Path;
//! use playlab_eval_suite::{CommandStage, RunOptions, Study};
//!
//! let text = r#"
//!     name = "tally"
//!     stage = "command"
//!     command.play = "echo seen >> $MEMORY_DIR/NOTES.md"
//!     command.score = "cat $MEMORY_DIR/* | wc -l"
//!     play = { sessions = 2 }
//!     evaluate = {}
//!     arm = [{ name = "played", agents = 4 }, { name = "fresh", agents = 4, play = false }]
//! "#;
//! let study = Study::parse(text, Path::new("tally.toml"), &[&CommandStage])?;
//!
//! let out = tempfile::tempdir()?;
//! let run = study.start(out.path(), RunOptions::default())?;
//! run.complete(|progress| eprintln!("{} of {}", progress.done, progress.total))?;
//! assert_eq!(run.report()?.arms.comparisons[0].difference, 2.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod audit;
mod command;
pub mod compare;
mod compat;
mod corpus;
mod deed;
mod design;
mod error;
mod file;
mod findings;
mod folder;
mod forecast;
mod job;
pub mod judge;
mod plan;
pub mod profile;
pub mod remote;
mod report;
mod run;
mod stage;
mod study;
mod unloaded;
mod verify;

use playlab_runner::{duration, parallel, seed};

pub use command::CommandStage;
#[doc(hidden)]
pub use compat::{shell, stats};
pub use corpus::{Corpus, Import, Imported};
pub use design::{Arm, Design, Timing};
pub use error::StudyError;
pub use file::{FileError, Keys};
pub use findings::words::Table;
pub use findings::{
    AblationFinding, ArmStatus, Findings, RunningJob, StudyStatus, Survey, SurveyedJob,
};
pub use folder::StudyFolder;
pub use forecast::{Detectable, Forecast};
pub use job::{AgentId, Job, JobResult, Score, Task};
pub use run::{Progress, Run, RunOptions, Stop};
pub use stage::{AgentKind, Conclusion, Goal, Stage, Venue, Visit};
pub use study::{Stages, Study};
pub use verify::Verification;
