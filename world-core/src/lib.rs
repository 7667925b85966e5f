//! Deterministic rigid bodies, a walking body and the recording format.
