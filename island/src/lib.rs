//! The island stage: its worlds, their goals and the scripted explorer.
//!
//! ```
//! use playlab_world_lua::{Goals, World};
//!
//! let mut world = World::new(playlab_island::island(), 1)?;
//! for _ in 0..600 {
//!     world.tick()?;
//! }
//! let scores = Goals::score(&world.recording())?;
//! assert_eq!((&*scores[0].0.name, scores[0].1), ("many-5-towers", Some(0.0)));
//! # Ok::<(), playlab_world_lua::Fault>(())
//! ```
//!
//! [`Island`] is the stage that runs studies in such a world, and [`Explorer`] an agent for them.

pub mod activity;
mod explorer;
mod map;
mod served;
mod stage;
mod worlds;

pub use explorer::Explorer;
pub use map::map;
pub use served::Served;
pub use stage::{Island, demo};
pub use worlds::{find_world, island, wilds};
