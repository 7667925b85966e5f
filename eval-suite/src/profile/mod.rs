//! How agents spent their sessions.

mod behaviour;

pub use behaviour::{Behaviour, Discovery, Episode};
