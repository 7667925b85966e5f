//! Engines that speak UCI: the yardstick, the analyst and an adviser.

mod analyst;
mod calibration;
mod uci;
mod yardstick;

use playlab_agent_harness::{Check, Health};

pub(crate) use analyst::{Analyst, AnalystSettings};
pub use calibration::{Calibration, CalibrationLevel, Calibrator};
pub(crate) use uci::Engine;
pub(crate) use yardstick::{Yardstick, YardstickSettings};

/// Whether Stockfish is installed and answers.
pub fn check_stockfish() -> Check {
    match Engine::start(None, Engine::TIMEOUT, &[]) {
        Ok(engine) => Check::new("stockfish", Health::Ok, engine.name()),
        Err(cause) => Check::new("stockfish", Health::Missing, cause),
    }
}
