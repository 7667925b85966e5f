//! The stage that this crate has itself.

mod command;
mod setup;

pub use command::CommandStage;
