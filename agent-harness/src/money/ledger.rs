//! The record of every model call, and the caps on their cost.
//!
//! A call is on disk at its worst-case cost before it is sent, and is corrected when it ends.
//! A crash can therefore overstate the bill, but never understate it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::books::{Books, Call, Ending};
use super::line::{self, Line};
use super::{Spent, Usd};

/// Hard limits on cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Caps {
    /// For all agents together.
    pub study: Option<Usd>,
    /// For each agent.
    pub agent: Option<Usd>,
}

impl Caps {
    /// Caps for the whole study and for each agent.
    pub fn new(study: Option<Usd>, agent: Option<Usd>) -> Self {
        Self { study, agent }
    }

    /// Whether there is any cap.
    pub fn any(&self) -> bool {
        self.study.is_some() || self.agent.is_some()
    }
}

/// What one job spent, over all attempts at it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// The agent whose cap it counts against.
    pub agent: String,
    /// The job.
    pub job: String,
    /// Its calls. One that has not ended counts at its worst case.
    pub spent: Spent,
    /// The part of the cost that is such a worst case: calls under way, or cut off by a crash.
    pub reserved: Usd,
}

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
    Crowded,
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

/// A study's ledger. Clones share it.
///
/// Only one process may have it open. Any may [`read`](Self::read) it, and any may book calls in it
/// through a [`remote`](Self::remote) one.
#[derive(Clone, Debug)]
pub struct Ledger {
    keeper: Keeper,
    caps: Caps,
}

#[derive(Clone, Debug)]
enum Keeper {
    Here(Arc<Mutex<Books>>),
    Elsewhere(Line),
}

impl Ledger {
    /// Opens or creates the ledger at `path`.
    pub fn open(path: &Path, caps: Caps) -> Result<Self, LedgerError> {
        Ok(Self { keeper: Keeper::Here(Arc::new(Mutex::new(Books::open(path, caps)?))), caps })
    }

    /// Stands for a ledger with these caps that another process has open. `carry` takes a message
    /// to that one's [`answer`](Self::answer) and brings the reply, or gives up with `None`.
    pub fn remote(
        caps: Caps,
        carry: impl Fn(&str) -> Option<String> + Send + 'static,
    ) -> std::io::Result<Self> {
        Ok(Self { keeper: Keeper::Elsewhere(Line::open(carry)?), caps })
    }

    /// The accounts in the ledger at `path`, by agent and job; none if there is no such file.
    pub fn read(path: &Path) -> Result<Vec<Account>, LedgerError> {
        Books::read(path)
    }

    /// The reply to a [`remote`](Self::remote) ledger's message, which may arrive twice.
    /// Both hold only names and amounts.
    pub fn answer(&self, message: &str) -> String {
        match &self.keeper {
            Keeper::Here(books) => line::answer(&mut lock(books), message),
            Keeper::Elsewhere(_) => String::new(),
        }
    }

    /// Counts the calls that `job` has under way as spent, since its process is gone.
    pub fn write_off(&self, job: &str) {
        if let Keeper::Here(books) = &self.keeper {
            lock(books).write_off(|call, _| call.job == job);
        }
    }

    /// Waits until a [`remote`](Self::remote) ledger has delivered every message so far.
    pub fn flush(&self) {
        if let Keeper::Elsewhere(line) = &self.keeper {
            line.flush();
        }
    }

    /// The caps that it keeps.
    pub fn caps(&self) -> Caps {
        self.caps
    }

    pub(super) async fn reserve(&self, call: Call) -> Result<Reservation, Denial> {
        let row = match &self.keeper {
            Keeper::Here(books) => lock(books).reserve(None, call)?,
            Keeper::Elsewhere(line) => line.reserve(call).await?,
        };
        Ok(Reservation { ledger: self.clone(), row: Some(row) })
    }
}

fn lock(books: &Mutex<Books>) -> MutexGuard<'_, Books> {
    books.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Money set aside for one call. Dropped without being settled, it is charged in full.
#[derive(Debug)]
pub(crate) struct Reservation {
    ledger: Ledger,
    row: Option<i64>,
}

impl Reservation {
    pub(crate) fn settle(mut self, spent: &Spent) -> Result<(), LedgerError> {
        self.end(Ending::Settled(*spent))
    }

    /// For a call that the server turned away, which is not billed.
    pub(crate) fn release(mut self) -> Result<(), LedgerError> {
        self.end(Ending::Released)
    }

    fn end(&mut self, ending: Ending) -> Result<(), LedgerError> {
        match (self.row.take(), &self.ledger.keeper) {
            (Some(row), Keeper::Here(books)) => lock(books).end(row, ending)?,
            (Some(row), Keeper::Elsewhere(line)) => line.end(row, ending),
            (None, _) => {}
        }
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let _ = self.end(Ending::Lost);
    }
}
