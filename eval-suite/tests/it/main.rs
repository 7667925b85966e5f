//! Whole studies on a toy stage.

mod command;
mod edits;
mod file;
mod remote;
mod resume;
mod run;
mod toy;
