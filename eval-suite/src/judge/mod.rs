//! Models rate transcripts by a rubric, without knowing whose they are.
//!
//! A [`Panel`] is read from a file, and [judges](Panel::judge) the sessions of a
//! [`Corpus`](crate::Corpus). Every rating is model-labelled.

mod blind;
mod court;
mod family;
mod hearing;
mod judgement;
mod panel;
mod reply;
mod rubric;
mod split;
mod tally;
mod words;
mod workload;

pub use hearing::{Docket, JudgeOptions};
pub use judgement::{ArmRating, ControlRating, JudgeFinding, Judgement, Rating, SessionRating};
pub use panel::Panel;
pub use workload::Workload;

/// The folder, inside a study's, for all that judging stores.
const FOLDER: &str = "judge";
/// Scores run from 0 to this.
const TOP_SCORE: f64 = 4.0;
