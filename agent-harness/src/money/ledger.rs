//! The record of every model call, and the caps on their cost.
//!
//! A call is on disk at its worst-case cost before it is sent, and is corrected when it ends.
//! A crash can therefore overstate the bill, but never understate it.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::db::{Call, Ending, LedgerDb};
use super::remote::{self, RemoteLedger};
use super::{Account, Caps, Denial, LedgerError, Spent};

/// A study's ledger. Clones share it.
///
/// Only one process may have it open. Any may [`read`](Self::read) it, and any may record calls
/// in it through a [`remote`](Self::remote) one.
#[derive(Clone, Debug)]
pub struct Ledger {
    backend: Backend,
    caps: Caps,
}

#[derive(Clone, Debug)]
enum Backend {
    Local(Arc<Mutex<LedgerDb>>),
    Remote(RemoteLedger),
}

impl Ledger {
    /// Opens or creates the ledger at `path`.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened or created as a ledger, or has a newer format.
    pub fn open(path: &Path, caps: Caps) -> Result<Self, LedgerError> {
        Ok(Self {
            backend: Backend::Local(Arc::new(Mutex::new(LedgerDb::open(path, caps)?))),
            caps,
        })
    }

    /// Stands for a ledger with these caps that another process has open. `transport` takes a message
    /// to that one's [`answer`](Self::answer) and brings the reply, or gives up with `None`.
    ///
    /// # Errors
    ///
    /// If the thread that delivers the messages cannot be started.
    pub fn remote(
        caps: Caps,
        transport: impl Fn(&str) -> Option<String> + Send + 'static,
    ) -> std::io::Result<Self> {
        Ok(Self { backend: Backend::Remote(RemoteLedger::open(transport)?), caps })
    }

    /// The accounts in the ledger at `path`, by agent and job; none if there is no such file.
    ///
    /// # Errors
    ///
    /// If the file is not a readable ledger, or has a newer format.
    pub fn read(path: &Path) -> Result<Vec<Account>, LedgerError> {
        LedgerDb::read(path)
    }

    /// The reply to a [`remote`](Self::remote) ledger's message, which may arrive twice.
    /// Both hold only names and amounts.
    pub fn answer(&self, message: &str) -> String {
        match &self.backend {
            Backend::Local(db) => remote::answer(&mut lock(db), message),
            Backend::Remote(_) => String::new(),
        }
    }

    /// Counts the calls that `job` has under way as spent, since its process is gone.
    pub fn write_off(&self, job: &str) {
        if let Backend::Local(db) = &self.backend {
            lock(db).write_off(|call, _| call.job == job);
        }
    }

    /// Waits until a [`remote`](Self::remote) ledger has delivered every message so far.
    pub fn flush(&self) {
        if let Backend::Remote(remote) = &self.backend {
            remote.flush();
        }
    }

    /// The caps that it keeps.
    pub fn caps(&self) -> Caps {
        self.caps
    }

    pub(super) async fn reserve(&self, call: Call) -> Result<Reservation, Denial> {
        let row = match &self.backend {
            Backend::Local(db) => lock(db).reserve(None, call)?,
            Backend::Remote(remote) => remote.reserve(call).await?,
        };
        Ok(Reservation { ledger: self.clone(), row: Some(row) })
    }
}

fn lock(db: &Mutex<LedgerDb>) -> MutexGuard<'_, LedgerDb> {
    db.lock().unwrap_or_else(PoisonError::into_inner)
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

    /// For a call that the server rejected, which is not billed.
    pub(crate) fn release(mut self) -> Result<(), LedgerError> {
        self.end(Ending::Released)
    }

    fn end(&mut self, ending: Ending) -> Result<(), LedgerError> {
        match (self.row.take(), &self.ledger.backend) {
            (Some(row), Backend::Local(db)) => lock(db).end(row, ending)?,
            (Some(row), Backend::Remote(remote)) => remote.end(row, ending),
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
