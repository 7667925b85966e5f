#![doc = include_str!("../README.md")]

mod calendar;
mod compat;
mod error;
mod jobs;
mod notifier;
mod polling;
mod server;
mod store;

pub use calendar::{Calendar, Entry, Schedule, ScheduledWork};
#[doc(hidden)]
pub use compat::Agenda;
pub use error::Error;
pub use jobs::Jobs;
pub use server::{Settings, Temporal, Tls};
