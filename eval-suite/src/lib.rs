//! Studies of what an agent's notes are worth: jobs, arms, statistics and reports.

pub mod compare;
pub mod stats;
