//! Deterministic rigid bodies, a walking body and the recording format.
//!
//! A [`Scene`] holds [`Part`]s and advances a sixtieth of a second at a time:
//!
//! ```
//! use playlab_world_core::{Part, Pose, Scene, Vector};
//!
//! let mut scene = Scene::default();
//! let mut ground = Part::new("Ground", [50.0, 2.0, 50.0]);
//! ground.anchored = true;
//! scene.add(ground, Pose::from_translation(Vector::new(0.0, -1.0, 0.0)))?;
//! let cube = scene.add(Part::new("Cube", [1.0; 3]), Pose::from_translation(Vector::Y * 5.0))?;
//!
//! for _ in 0..180 {
//!     scene.step();
//! }
//! assert!((scene.get(cube)?.pose().translation.y - 0.5).abs() < 0.01);
//! # Ok::<(), playlab_world_core::SceneError>(())
//! ```
//!
//! A [`Recorder`] follows a scene, and its [`Recording`] says what happened without simulating:
//!
//! ```
//! use playlab_world_core::{Origin, Part, Pose, Recorder, Scene, Tableau, Tick};
//!
//! let mut scene = Scene::default();
//! let cube = scene.add(Part::new("Cube", [1.0; 3]), Pose::IDENTITY)?;
//! let mut recorder = Recorder::new(Origin::new(Default::default(), 1, 1));
//! recorder.append(&mut scene);
//! for _ in 0..120 {
//!     scene.step();
//!     recorder.append(&mut scene);
//! }
//!
//! let after_a_second = Tableau::at(&recorder.recording(None), Tick(60));
//! assert!((after_a_second.parts()[&cube].pose.translation.y + 5.0).abs() < 0.1);
//! # Ok::<(), playlab_world_core::SceneError>(())
//! ```
//!
//! [`Vector`], [`Rotation`] and [`Pose`] are Rapier's own, so they change with its version.

mod orientation;
mod part;
mod recording;
mod scene;
mod tick;
mod walker;

pub use orientation::{orientation_of, rotation_from};
pub use part::{Attribute, Part, PartId, Shape};
pub use rapier3d::math::{Pose, Rotation, Vector};
pub use recording::{
    Event, Input, Journal, Origin, PlayerId, Recorder, Recording, RecordingError, Rest, Seen,
    Tableau,
};
pub use scene::{Happening, MAX_PARTS, Placed, RayHit, Scene, SceneError, solver_settings};
pub use tick::Tick;
pub use walker::{Gait, Walker};
