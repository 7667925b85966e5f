//! Runs a plan's jobs on a pool, stores each result once, and resumes.

pub mod duration;
pub mod parallel;
pub mod seed;
pub mod shell;
