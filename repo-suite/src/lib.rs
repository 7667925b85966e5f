#![doc = include_str!("../README.md")]

mod check;
mod checkout;
mod cost;
mod edit;
mod error;
mod evaluator;
mod event;
mod export;
mod git;
mod history;
mod init;
mod layout;
mod mine;
mod notes;
mod options;
mod overlay;
mod status;
mod suite;
mod toolchain;
mod transcript;
mod tree;
mod trial;

pub use checkout::{Checkout, Checkouts};
pub use error::SuiteError;
pub use evaluator::SuiteEvaluator;
pub use event::Event;
pub use export::{Export, run_exported};
pub use init::{Draft, init};
pub use mine::{Mined, PassedOver};
pub use options::Options;
pub use status::{CheckedTask, TaskStatus};
pub use suite::Suite;
