//! Finds which notes help an agent and which hurt, over any [`Evaluator`].

mod evaluator;

pub use evaluator::{Abort, Evaluator, Failure, Outcome, Trial};
