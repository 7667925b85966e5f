//! Runs a plan's jobs on a pool, stores each result once, and resumes.
//!
//! A [`Plan`] decides the next job from the results so far. A [`Pool`] runs several of its jobs at
//! once, and a [`Store`] keeps their results, so that a second run repeats none:
//!
//! ```
//! use playlab_runner::{Plan, Pool, Store, StoreError};
//!
//! /// Squares the numbers from 1 to 4.
//! #[derive(Default)]
//! struct Squares {
//!     started: u32,
//!     sum: u32,
//! }
//!
//! impl Plan for Squares {
//!     type Job = u32;
//!     type Output = u32;
//!
//!     fn next_job(&mut self) -> Option<u32> {
//!         self.started += 1;
//!         Some(self.started).filter(|&number| number <= 4)
//!     }
//!
//!     fn record(&mut self, _: u32, square: u32) {
//!         self.sum += square;
//!     }
//! }
//!
//! let folder = tempfile::tempdir()?;
//! let (store, mut plan) = (Store::new(folder.path()), Squares::default());
//! Pool::default().run(&mut plan, |number| {
//!     store.get_or_run(&number.to_string(), || Ok::<_, StoreError>(number * number))
//! })?;
//! assert_eq!((plan.sum, store.get("3")?), (30, Some(9)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod duration;
mod file;
mod lock;
pub mod parallel;
mod pool;
pub mod seed;
pub mod settings;
pub mod shell;
mod store;

pub use file::{DRAFT_PREFIX, write_atomically};
pub use lock::FolderLock;
pub use pool::{Plan, Pool};
pub use store::{Store, StoreError, read_versioned, write_versioned};
