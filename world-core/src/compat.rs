//! The earlier names of public items.

pub use crate::SceneEvent as Happening;

/// The earlier name of [`Frame`](crate::Frame).
#[deprecated(note = "renamed to `Frame`")]
pub type Tableau = crate::Frame;

/// The earlier name of [`RecordedPart`](crate::RecordedPart).
#[deprecated(note = "renamed to `RecordedPart`")]
pub type Seen = crate::RecordedPart;
