//! The HTTP protocol and the two clocks for one playlab world.
