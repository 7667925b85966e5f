//! The harness, with the real Bubblewrap and the real assistants.

mod sandbox;
