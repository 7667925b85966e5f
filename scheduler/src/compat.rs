//! The names that released versions used.

pub use crate::ScheduledWork as Agenda;
