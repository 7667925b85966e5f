//! Studies of what an agent's notes are worth: jobs, arms, statistics and reports.

pub mod audit;
pub mod compare;
mod design;
mod duration;
mod error;
mod file;
mod findings;
mod folder;
mod forecast;
mod job;
mod plan;
mod report;
mod run;
mod seed;
mod stage;
pub mod stats;
mod study;

pub use design::{Arm, Design, Timing};
pub use error::StudyError;
pub use file::{FileError, Keys};
pub use findings::words::Table;
pub use findings::{AblationFinding, ArmStatus, Findings, RunningJob, StudyStatus};
pub use folder::StudyFolder;
pub use forecast::{Detectable, Forecast};
pub use job::{AgentId, Job, JobResult, Score, Task};
pub use run::{Progress, Run, RunOptions, Stop};
pub use stage::{AgentKind, Goal, Stage, Venue, Visit};
pub use study::{Stages, Study};
