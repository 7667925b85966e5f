//! Dollars, tokens, prices and the ledger that enforces the caps.

mod caps;
mod db;
mod error;
mod ledger;
mod meter;
mod prices;
mod remote;
mod usage;
mod usd;

pub use caps::Caps;
pub use error::LedgerError;
pub use ledger::Ledger;
pub use meter::Meter;
pub use prices::{LongPrompt, Price, Prices};
pub use usage::{Account, Spent, Tokens};
pub use usd::Usd;

pub(crate) use error::Denial;
pub(crate) use ledger::Reservation;
