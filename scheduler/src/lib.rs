//! playlab's jobs and calendars on Temporal, with artifacts in a folder or an S3 bucket.
//!
//! A study runs on workers once it is given [`Jobs`] as its executor:
//!
//! ```no_run
//! use std::{path::Path, sync::Arc};
//! use playlab_eval_suite::{CommandStage, RunOptions, Study};
//! use playlab_scheduler::{Jobs, Settings, Temporal};
//!
//! let temporal = Temporal::connect(&Settings::new("127.0.0.1:7233"), |news| eprintln!("{news}"))?;
//! let mut options = RunOptions::default();
//! options.executor = Some(Arc::new(Jobs::open(&temporal, "s3://studies")?));
//!
//! let study = Study::read(Path::new("study.toml"), &[&CommandStage])?;
//! study.start(Path::new("results"), options)?.complete(|_| {})?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A worker calls [`Jobs::serve`]. A [`Calendar`] starts the entries of an [`Agenda`] on time.
//!
//! Every function blocks, so call none from asynchronous code. Only ids, names and amounts pass
//! through Temporal.

mod calendar;
mod error;
mod jobs;
mod news;
mod polling;
mod server;
mod store;

pub use calendar::{Agenda, Calendar, Entry, Schedule};
pub use error::Error;
pub use jobs::Jobs;
pub use server::{Settings, Temporal, Tls};
