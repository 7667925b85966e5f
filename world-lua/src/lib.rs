//! Physics worlds whose rules are Luau scripts: tick, replay and score them.
//!
//! A [`World`] is a function of its [`Folder`], its seed and its inputs:
//!
//! ```
//! use playlab_world_lua::{Folder, World};
//!
//! let mut world = World::new(Folder::starter(), 7)?;
//! let ada = world.join("Ada")?;
//! world.act(ada, "MoveTo", &serde_json::json!({ "position": [10, 0, 0] }))?;
//! for _ in 0..120 {
//!     world.tick()?;
//! }
//!
//! // Feeding the inputs again gives the same world, and proves the recording.
//! let again = World::resume(&world.recording())?;
//! assert_eq!(again.hash(), world.hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A world's rules are its `main.luau`, and its [`Goals`] score a recording without simulating it:
//!
//! ```
//! use playlab_world_lua::{Folder, Goals, World};
//!
//! let goals = r#"return {{
//!     Name = "last", Task = "Stay.", Score = function(moment) return moment.Time end,
//! }}"#;
//! let folder = Folder::new([("main.luau", "task.wait(1) print('Hello')"), ("goals.luau", goals)])?;
//! let mut world = World::new(folder, 1)?;
//! for _ in 0..120 {
//!     world.tick()?;
//! }
//! assert_eq!(world.take_printed(), ["Hello"]);
//! assert_eq!(Goals::score(&world.recording())?[0].1, Some(2.0));
//! # Ok::<(), playlab_world_lua::Fault>(())
//! ```

mod error;
mod folder;
mod goals;
mod parts;
mod replay;
mod rules;
mod settings;
mod values;
mod vm;
mod world;

pub use error::{Fault, Refusal};
pub use folder::Folder;
pub use goals::{Goal, Goals};
pub use replay::ReplayError;
pub use settings::Settings;
pub use world::{Message, Player, World};
