//! The record of every model call, and the caps on their cost.
//!
//! A call is on disk at its worst-case cost before it is sent, and is corrected when it ends.
//! A crash can therefore overstate the bill, but never understate it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, Row, params};

use super::{Spent, Tokens, Usd};

const VERSION: i64 = 1;
const SCHEMA: &str = "
    BEGIN;
    CREATE TABLE calls (
        id INTEGER PRIMARY KEY,
        sent_at TEXT NOT NULL,
        agent TEXT NOT NULL,
        job TEXT NOT NULL,
        model TEXT NOT NULL,
        settled INTEGER NOT NULL DEFAULT 0,
        nano_usd INTEGER,
        input INTEGER NOT NULL DEFAULT 0,
        output INTEGER NOT NULL DEFAULT 0,
        cache_read INTEGER NOT NULL DEFAULT 0,
        cache_write INTEGER NOT NULL DEFAULT 0,
        cache_write_1h INTEGER NOT NULL DEFAULT 0
    );
    PRAGMA user_version = 1;
    COMMIT;";
const ACCOUNTS: &str = "
    SELECT agent, job, count(*), sum(input), sum(output), sum(cache_read), sum(cache_write),
           sum(cache_write_1h), sum(nano_usd), count(nano_usd), sum(iif(settled, 0, nano_usd))
    FROM calls GROUP BY agent, job ORDER BY agent, job";

/// Hard limits on cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
#[derive(Debug, thiserror::Error)]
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
    #[error(transparent)]
    Ledger(#[from] LedgerError),
}

/// A study's ledger. Clones share it. Only one process may have it open; any may [`read`](Self::read) it.
#[derive(Clone, Debug)]
pub struct Ledger(Arc<Mutex<Books>>);

#[derive(Debug)]
struct Books {
    path: PathBuf,
    database: Connection,
    caps: Caps,
    /// By agent: the cost of calls that have ended.
    closed: BTreeMap<String, Usd>,
    /// By row: the agent and worst case of each call under way.
    open: BTreeMap<i64, (String, Usd)>,
}

impl Ledger {
    /// Opens or creates the ledger at `path`.
    pub fn open(path: &Path, caps: Caps) -> Result<Self, LedgerError> {
        let (database, version) = connect(path, OpenFlags::default())?;
        let set_up = || {
            database.pragma_update(None, "journal_mode", "WAL")?;
            database.pragma_update(None, "synchronous", "FULL")?;
            if version == 0 {
                database.execute_batch(SCHEMA)?;
            }
            accounts(&database)
        };
        let mut closed = BTreeMap::<String, Usd>::new();
        for account in set_up().map_err(storage(path))? {
            let total = closed.entry(account.agent).or_default();
            *total = *total + account.spent.usd.unwrap_or_default();
        }
        let books = Books { path: path.into(), database, caps, closed, open: BTreeMap::new() };
        Ok(Self(Arc::new(Mutex::new(books))))
    }

    /// The accounts in the ledger at `path`, by agent and job; none if there is no such file.
    pub fn read(path: &Path) -> Result<Vec<Account>, LedgerError> {
        if !path.exists() {
            return Ok(Vec::new());
        }
        match connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)? {
            (_, 0) => Ok(Vec::new()),
            (database, _) => accounts(&database).map_err(storage(path)),
        }
    }

    pub(crate) fn caps(&self) -> Caps {
        self.books().caps
    }

    pub(crate) fn reserve(
        &self,
        agent: &str,
        job: &str,
        model: &str,
        worst: Option<Usd>,
    ) -> Result<Reservation, Denial> {
        let mut books = self.books();
        match worst {
            Some(worst) => books.check(agent, worst)?,
            None if books.caps.any() => return Err(Denial::Unpriced(model.into())),
            None => {}
        }
        let insert =
            "INSERT INTO calls (sent_at, agent, job, model, nano_usd) VALUES (?, ?, ?, ?, ?)";
        let now = jiff::Timestamp::now().to_string();
        let values = params![now, agent, job, model, worst.map(Usd::nanos)];
        books.database.execute(insert, values).map_err(storage(&books.path))?;
        let row = books.database.last_insert_rowid();
        books.open.insert(row, (agent.into(), worst.unwrap_or_default()));
        Ok(Reservation { ledger: self.clone(), row })
    }

    fn books(&self) -> MutexGuard<'_, Books> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Books {
    fn check(&self, agent: &str, worst: Usd) -> Result<(), Denial> {
        let held = |by: Option<&str>| -> Usd {
            let calls = self.open.values().filter(|(owner, _)| by.is_none_or(|by| by == owner));
            calls.map(|(_, worst)| *worst).sum()
        };
        let mut crowded = false;
        if let Some(cap) = self.caps.study {
            let spent: Usd = self.closed.values().copied().sum();
            if spent + worst > cap {
                return Err(Denial::StudyCap { spent, cap, worst });
            }
            crowded |= spent + worst + held(None) > cap;
        }
        if let Some(cap) = self.caps.agent {
            let spent = self.closed.get(agent).copied().unwrap_or_default();
            if spent + worst > cap {
                return Err(Denial::AgentCap { agent: agent.into(), spent, cap, worst });
            }
            crowded |= spent + worst + held(Some(agent)) > cap;
        }
        if crowded { Err(Denial::Crowded) } else { Ok(()) }
    }

    /// Ends the call in `row` at `cost`, or at its worst case.
    fn close(&mut self, row: i64, cost: Option<Usd>) {
        if let Some((agent, worst)) = self.open.remove(&row) {
            let total = self.closed.entry(agent).or_default();
            *total = *total + cost.unwrap_or(worst);
        }
    }
}

/// Money set aside for one call. Dropped without being settled, it is charged in full.
#[derive(Debug)]
pub(crate) struct Reservation {
    ledger: Ledger,
    row: i64,
}

impl Reservation {
    pub(crate) fn settle(self, spent: &Spent) -> Result<(), LedgerError> {
        let update = "UPDATE calls SET settled = 1, nano_usd = ?, input = ?, output = ?,
                      cache_read = ?, cache_write = ?, cache_write_1h = ? WHERE id = ?";
        let Tokens { input, output, cache_read, cache_write, cache_write_1h } = spent.tokens;
        let [a, b, c, d, e] = [input, output, cache_read, cache_write, cache_write_1h]
            .map(|count| u32::try_from(count).unwrap_or(u32::MAX));
        self.finish(update, params![spent.usd.map(Usd::nanos), a, b, c, d, e, self.row], spent.usd)
    }

    /// For a call that the server turned away, which is not billed.
    pub(crate) fn release(self) -> Result<(), LedgerError> {
        self.finish("DELETE FROM calls WHERE id = ?", params![self.row], Some(Usd::ZERO))
    }

    fn finish(
        &self,
        statement: &str,
        values: impl rusqlite::Params,
        cost: Option<Usd>,
    ) -> Result<(), LedgerError> {
        let mut books = self.ledger.books();
        books.database.execute(statement, values).map_err(storage(&books.path))?;
        books.close(self.row, cost);
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.ledger.books().close(self.row, None);
    }
}

fn connect(path: &Path, flags: OpenFlags) -> Result<(Connection, i64), LedgerError> {
    let open = || {
        let database = Connection::open_with_flags(path, flags)?;
        database.busy_timeout(Duration::from_secs(10))?;
        let version = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
        Ok((database, version))
    };
    match open().map_err(storage(path))? {
        (_, version) if version > VERSION => Err(LedgerError::Newer { path: path.into(), version }),
        opened => Ok(opened),
    }
}

fn accounts(database: &Connection) -> rusqlite::Result<Vec<Account>> {
    let account = |row: &Row<'_>| {
        let number = |column| row.get::<_, Option<i64>>(column).map(Option::unwrap_or_default);
        let count = |column| number(column).map(i64::unsigned_abs);
        let tokens = Tokens {
            input: count(3)?,
            output: count(4)?,
            cache_read: count(5)?,
            cache_write: count(6)?,
            cache_write_1h: count(7)?,
        };
        let (calls, priced) = (count(2)?, count(9)?);
        let usd = (priced == calls).then_some(Usd::from_nanos(number(8)?));
        Ok(Account {
            agent: row.get(0)?,
            job: row.get(1)?,
            spent: Spent { calls, tokens, usd },
            reserved: Usd::from_nanos(number(10)?),
        })
    };
    database.prepare(ACCOUNTS)?.query_map([], account)?.collect()
}

fn storage(path: &Path) -> impl FnOnce(rusqlite::Error) -> LedgerError {
    move |cause| LedgerError::Storage { path: path.into(), cause: cause.to_string() }
}
