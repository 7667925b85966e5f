//! Physics worlds whose rules are Luau scripts: tick, replay and score them.
