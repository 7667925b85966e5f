//! The island stage: its world, its goals and the scripted explorer.
