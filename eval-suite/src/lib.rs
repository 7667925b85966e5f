//! Studies of what an agent's notes are worth: jobs, arms, statistics and reports.
#![allow(dead_code)]

pub mod audit;
pub mod compare;
mod duration;
mod file;
mod stage;
pub mod stats;

pub use file::{FileError, Keys};
pub use stage::{AgentKind, Goal, Stage, Venue, Visit};
