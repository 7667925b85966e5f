//! Dollars, tokens, prices and the ledger that enforces the caps.

mod books;
mod ledger;
mod line;
mod meter;
mod prices;
mod usage;
mod usd;

pub use ledger::{Account, Caps, Ledger, LedgerError};
pub use meter::Meter;
pub use prices::{LongPrompt, Price, Prices};
pub use usage::{Spent, Tokens};
pub use usd::Usd;

pub(crate) use ledger::{Denial, Reservation};
