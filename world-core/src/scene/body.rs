//! A part as Rapier sees it.

use rapier3d::prelude::*;

use super::Placed;
use crate::{Part, PartId, Shape};

const RING_SEGMENTS: usize = 12;
/// Without it, whatever rolls never stops.
const ROLLING_DRAG: f32 = 1.5;

/// What stands for a part in Rapier.
#[derive(Clone, Copy)]
pub(super) enum Handle {
    /// Nothing, since it neither moves nor collides.
    None,
    Fixed(ColliderHandle),
    Loose(RigidBodyHandle, ColliderHandle),
}

impl Handle {
    pub fn insert(id: PartId, placed: &Placed, physics: &mut PhysicsWorld) -> Self {
        let part = &placed.part;
        let mut collider = ColliderBuilder::new(placed.shape.clone())
            .mass(part.mass())
            .friction(part.friction)
            .restitution(part.restitution)
            .user_data(id.0.into());
        if placed.reports_touches {
            collider = collider.active_events(ActiveEvents::COLLISION_EVENTS);
        }
        match (part.anchored, part.can_collide) {
            (true, false) => return Self::None,
            (true, true) => {
                return Self::Fixed(physics.insert_collider(collider.position(placed.pose), None));
            }
            (false, false) => collider = collider.collision_groups(InteractionGroups::none()),
            (false, true) => {}
        }
        let rolls = matches!(part.shape, Shape::Ball | Shape::Cylinder);
        let body = RigidBodyBuilder::dynamic()
            .pose(placed.pose)
            .linvel(placed.velocity)
            .angvel(placed.spin)
            .angular_damping(if rolls { ROLLING_DRAG } else { 0.0 })
            .soft_ccd_prediction(lookahead(placed.velocity))
            .user_data(id.0.into());
        let (body, collider) = physics.insert(body, collider);
        Self::Loose(body, collider)
    }

    pub fn remove_from(self, physics: &mut PhysicsWorld) {
        match self {
            Self::None => {}
            Self::Fixed(collider) => drop(physics.remove_collider(collider)),
            Self::Loose(body, _) => drop(physics.remove_body(body)),
        }
    }

    pub fn set_pose(self, physics: &mut PhysicsWorld, pose: Pose) {
        match self {
            Self::None => {}
            Self::Fixed(collider) => physics.colliders[collider].set_position(pose),
            Self::Loose(body, _) => physics.bodies[body].set_position(pose, true),
        }
    }

    pub fn set_motion(self, physics: &mut PhysicsWorld, velocity: Vector, spin: Vector) {
        if let Self::Loose(body, _) = self {
            let body = &mut physics.bodies[body];
            body.wake_up(true);
            body.set_linvel(velocity, false);
            body.set_angvel(spin, false);
            body.set_soft_ccd_prediction(lookahead(velocity));
        }
    }
}

/// How far ahead to look for contacts. Rapier's own check lets a few very fast cubes through walls.
pub(super) fn lookahead(velocity: Vector) -> f32 {
    if velocity.length_squared() > 40.0 * 40.0 { 7.0 } else { 0.0 }
}

pub(super) fn id_of(user_data: u128) -> PartId {
    PartId(user_data as u32)
}

pub(super) fn shape_of(part: &Part) -> SharedShape {
    let cuboid = |half: Vector| SharedShape::cuboid(half.x, half.y, half.z);
    match part.shape {
        Shape::Block => cuboid(part.half()),
        Shape::Ball => SharedShape::ball(part.radius()),
        Shape::Cylinder => SharedShape::cylinder(part.half().y, part.radius()),
        Shape::Ring => SharedShape::compound(
            ring_segments(part).map(|(pose, half)| (pose, cuboid(half))).collect(),
        ),
    }
}

/// The boxes that make a ring: each one's pose in the ring, and its half extents.
pub(crate) fn ring_segments(part: &Part) -> impl Iterator<Item = (Pose, Vector)> + use<> {
    let (rim, middle) = (part.rim(), part.radius() - part.rim() / 2.0);
    // tan 15°, and a turn of 30°, written out so that no system's libm has a say.
    let half = Vector::new(rim / 2.0, part.half().y, middle * 0.267_949_2);
    let turn = Rotation::from_xyzw(0.0, 0.258_819_04, 0.0, 0.965_925_8);
    let turns = std::iter::successors(Some(Rotation::IDENTITY), move |&so_far| Some(so_far * turn));
    let segment = move |turn: Rotation| (Pose::from_parts(turn * (Vector::X * middle), turn), half);
    turns.take(RING_SEGMENTS).map(segment)
}
