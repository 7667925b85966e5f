//! Finds which notes help an agent and which hurt, over any [`Evaluator`].

pub mod audit;
pub mod display;
mod evaluator;
mod shell;
pub mod two_stage;

pub use evaluator::{Abort, Evaluator, Failure, Outcome, Trial};
pub use shell::{ShellEvaluator, script_hashes};

#[cfg(test)]
#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-7 * expected.abs(), "{found} is not {expected}");
}
