//! The sending end of work on other machines.

pub(crate) mod archive;
pub(crate) mod bundle;
mod dispatch;
mod evaluator;
mod executor;
pub(crate) mod order;

pub(crate) use bundle::Bundle;
pub(crate) use dispatch::{Dispatch, batch_name};
pub use evaluator::RemoteEvaluator;
pub use executor::{Batch, Delivery, Executor, LedgerHandler, Sender};
pub(crate) use order::{JudgeQuestion, Work};
