//! Runs jobs on machines that share no disk with this one.
//!
//! The process that holds the folder still plans, files results and keeps the ledger. It hands each
//! job as an *order* to an [`Executor`], which takes it to a [`Workshop`] and brings back the
//! *reply*. Both are bytes, so an executor knows nothing of what is inside a job.
//! `playlab-scheduler` has one on Temporal.

mod bundle;
mod dispatch;
mod order;
mod parcel;
mod workshop;

use std::error::Error;
use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(crate) use bundle::Bundle;
pub(crate) use dispatch::{Dispatch, batch_name};
pub(crate) use order::{Asked, Work};
pub use workshop::Workshop;

/// Answers a worker's message about money. Messages and answers hold only names and amounts.
pub type Cashier = Arc<dyn Fn(&str) -> String + Send + Sync>;

/// Takes orders to workers.
pub trait Executor: Debug + Send + Sync {
    /// Starts a batch of orders that share a `bundle`. A run that resumes gives the same `name`.
    fn open(
        &self,
        name: &str,
        bundle: Vec<u8>,
        cashier: Cashier,
    ) -> Result<Box<dyn Batch>, Box<dyn Error + Send + Sync>>;
}

/// The orders of one run. Many threads use it at once.
pub trait Batch: Send + Sync {
    /// Has `order` carried out once, or takes up an earlier attempt with this `id`. It waits out
    /// every outage, unless `stop` is set.
    fn attempt(&self, id: &str, order: &[u8], stop: &AtomicBool) -> Delivery;

    /// Drops what is kept for an order, so that the next attempt with this `id` starts afresh.
    fn forget(&self, id: &str);
}

/// How an attempt at an order ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Delivery {
    /// With the worker's reply.
    Replied(Vec<u8>),
    /// The worker is not fit for it, for this reason, and did nothing.
    Declined(String),
    /// The worker went silent.
    Lost,
    /// It was told to stop.
    Stopped,
}

/// A worker's line to the process that sent an order.
pub trait Sender: Send + Sync {
    /// A name for the batch's bundle, which no other bundle has.
    fn bundle_name(&self) -> &str;

    /// The batch's bundle, or why it cannot be had.
    fn bundle(&self) -> Result<Vec<u8>, String>;

    /// Takes `message` to the batch's [`Cashier`] and brings the answer, or gives up with `None`.
    fn ask_cashier(&self, message: &str) -> Option<String>;
}
