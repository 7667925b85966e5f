//! Engines that speak UCI: the yardstick, the analyst and an adviser.

mod analyst;
mod calibration;
mod uci;
mod yardstick;

pub(crate) use analyst::{Analyst, AnalystSettings};
pub use calibration::{Calibration, Ladder, Rung};
pub(crate) use uci::Engine;
pub(crate) use yardstick::{Yardstick, YardstickSettings};
