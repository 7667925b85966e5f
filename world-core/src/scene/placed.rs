//! A part with its pose and its motion.

use rapier3d::prelude::SharedShape;

use super::body;
use crate::{Part, Pose, Tick, Vector};

/// A part in its place.
pub struct Placed {
    pub(super) part: Part,
    pub(super) pose: Pose,
    pub(super) velocity: Vector,
    pub(super) spin: Vector,
    pub(super) revision: u64,
    pub(super) shape: SharedShape,
    pub(super) handle: body::Handle,
    pub(super) reports_touches: bool,
    /// The last step that left its body awake.
    pub(super) awake_at: Tick,
    pub(super) needs_body: bool,
    pub(crate) changed: bool,
    pub(crate) redescribed: bool,
}

impl Placed {
    /// What it is.
    pub fn part(&self) -> &Part {
        &self.part
    }

    /// Its centre and orientation.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Units a second. For a walker, what it covered in its last tick.
    pub fn velocity(&self) -> Vector {
        self.velocity
    }

    /// Radians a second about each world axis.
    pub fn spin(&self) -> Vector {
        self.spin
    }

    /// Grows whenever anything about it changes, so that a view of it can be cached.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether physics moves it and can bring it to rest.
    pub(crate) fn is_loose(&self) -> bool {
        !self.part.anchored && self.part.can_collide
    }
}
