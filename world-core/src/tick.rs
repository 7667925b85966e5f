//! A world's only clock.

use std::fmt;
use std::ops::{Add, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A count of sixtieths of a second: a moment since a world began, or a span.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Tick(pub u64);

impl Tick {
    /// The ticks in a second.
    pub const PER_SECOND: u64 = 60;
    pub(crate) const SECONDS: f32 = 1.0 / Self::PER_SECOND as f32;

    /// The fewest ticks that last `seconds`. A negative number or NaN gives none.
    pub fn covering(seconds: f64) -> Self {
        // 0.1 × 60 is a hair above 6.
        Self((seconds * Self::PER_SECOND as f64 - 1e-6).ceil() as u64)
    }

    /// The same time in seconds.
    pub fn seconds(self) -> f64 {
        self.0 as f64 / Self::PER_SECOND as f64
    }

    /// The same time, rounded up to a nanosecond.
    pub fn duration(self) -> Duration {
        let nanos = (self.0 % Self::PER_SECOND * 1_000_000_000).div_ceil(Self::PER_SECOND);
        Duration::new(self.0 / Self::PER_SECOND, nanos as u32)
    }
}

impl Add for Tick {
    type Output = Self;

    fn add(self, span: Self) -> Self {
        Self(self.0.saturating_add(span.0))
    }
}

impl Sub for Tick {
    type Output = Self;

    /// Stops at zero.
    fn sub(self, earlier: Self) -> Self {
        Self(self.0.saturating_sub(earlier.0))
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
