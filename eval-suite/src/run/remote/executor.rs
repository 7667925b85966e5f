//! What takes orders to workers, and brings their replies.

use std::error::Error;
use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Answers a worker's message about money. Messages and answers hold only names and amounts.
pub type LedgerHandler = Arc<dyn Fn(&str) -> String + Send + Sync>;

/// Takes orders to workers.
pub trait Executor: Debug + Send + Sync {
    /// Starts a batch of orders that share a `bundle`. A run that resumes gives the same `name`.
    ///
    /// # Errors
    ///
    /// If the workers or their store cannot be reached.
    fn open(
        &self,
        name: &str,
        bundle: Vec<u8>,
        ledger_handler: LedgerHandler,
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
    ///
    /// # Errors
    ///
    /// If the store has lost it or cannot be reached.
    fn bundle(&self) -> Result<Vec<u8>, String>;

    /// Takes `message` to the batch's [`LedgerHandler`] and brings the answer, or gives up with `None`.
    fn ask_cashier(&self, message: &str) -> Option<String>;
}
