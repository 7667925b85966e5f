//! The earlier names of public items.

/// The earlier name of [`ServedWorld`](crate::ServedWorld).
#[deprecated(note = "renamed to `ServedWorld`")]
pub type Served = crate::ServedWorld;
