//! The old names of renamed items.

pub use crate::LabPreset as Cast;
use crate::{Calibration, CalibrationLevel, Calibrator, GameMoves};

/// The old name of [`GameMoves`].
#[deprecated(note = "renamed to `GameMoves`")]
pub type Course = GameMoves;

/// The old name of [`Calibrator`].
#[deprecated(note = "renamed to `Calibrator`")]
pub type Ladder = Calibrator;

/// The old name of [`CalibrationLevel`].
#[deprecated(note = "renamed to `CalibrationLevel`")]
pub type Rung = CalibrationLevel;

impl Calibrator {
    #[doc(hidden)]
    #[deprecated(note = "renamed to `run`")]
    pub fn climb(
        &self,
        progress: impl FnMut(usize, usize),
    ) -> Result<Calibration, playlab_agent_harness::Halt> {
        self.run(progress)
    }
}
