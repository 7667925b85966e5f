//! Models rate transcripts by a rubric, without knowing whose they are.

mod client;
mod display;
mod family;
mod judgement;
mod options;
mod panel;
mod redaction;
mod reply;
mod rubric;
mod run;
mod split;
mod tally;
mod workload;

pub use judgement::{ArmRating, ControlRating, JudgeFinding, Judgement, Rating, SessionRating};
pub use options::{JudgeOptions, JudgeProgress};
pub use panel::Panel;
pub use workload::Workload;

/// The folder, inside a study's, for all that judging stores.
const FOLDER: &str = "judge";
/// Scores run from 0 to this.
const TOP_SCORE: f64 = 4.0;
