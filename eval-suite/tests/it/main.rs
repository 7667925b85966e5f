//! Whole studies on a toy stage.

mod edits;
mod file;
mod resume;
mod run;
mod toy;
