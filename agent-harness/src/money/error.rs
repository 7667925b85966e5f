//! Why the ledger fails, or refuses a call.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Usd;

/// The ledger cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LedgerError {
    /// It cannot be read or written.
    #[error("{}: cannot use the ledger: {cause}", .path.display())]
    Storage {
        /// The ledger's file.
        path: PathBuf,
        /// What the database said.
        cause: String,
    },
    /// A later version of playlab wrote it.
    #[error("{}: the ledger has format {version}, newer than this playlab reads; upgrade playlab", .path.display())]
    Newer {
        /// The ledger's file.
        path: PathBuf,
        /// Its format.
        version: i64,
    },
}

/// Why a call may not be sent.
#[derive(Debug, thiserror::Error, Serialize, Deserialize)]
pub(crate) enum Denial {
    #[error("calls under way hold the rest of the budget")]
    #[serde(rename = "Crowded")]
    BudgetReserved,
    #[error(
        "the study has spent {spent} of its cap of {cap}, and the next call could cost {worst}"
    )]
    StudyCap { spent: Usd, cap: Usd, worst: Usd },
    #[error("{agent} has spent {spent} of its cap of {cap}, and its next call could cost {worst}")]
    AgentCap { agent: String, spent: Usd, cap: Usd, worst: Usd },
    #[error("the price of \"{0}\" is unknown, so a cap cannot be kept")]
    Unpriced(String),
    #[error("{0}")]
    Ledger(String),
}

impl From<LedgerError> for Denial {
    fn from(cause: LedgerError) -> Self {
        Self::Ledger(cause.to_string())
    }
}
