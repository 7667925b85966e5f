//! What a worker is asked to do.

use std::time::Duration;

use playlab_agent_harness::{AgentSpec, Caps, Prices};
use playlab_memory_store::Snapshot;
use serde::{Deserialize, Serialize};

use crate::Job;

/// Another version may play or score differently, so only this one takes an order.
pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
pub(super) struct Order<W> {
    pub playlab: String,
    /// Those of the sender's ledger, which is where they are kept.
    pub caps: Caps,
    pub work: W,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Work {
    /// A session or a trial of the bundle's study. The reply is a `Performed` and its artifacts.
    Job(Job, Snapshot),
    /// The reply is an `Answer`, or the status and the cause of a halt.
    Question(Box<Asked>),
    /// A trial of an audit, in the bundle's folder. The reply is an `Outcome`.
    Command { line: String, timeout: Duration, memory: Snapshot, seed: u32 },
}

/// A question to a judge.
#[derive(Serialize, Deserialize)]
pub(crate) struct Asked {
    pub judge: String,
    pub spec: AgentSpec,
    pub prices: Prices,
    /// The name of its account in the ledger.
    pub job: String,
    pub system: String,
    pub text: String,
}
