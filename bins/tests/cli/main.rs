//! The `playlab` command, as its users run it.

mod memory;
mod sandbox;
mod study;
