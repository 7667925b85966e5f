//! Questions about where things are.

use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query::{self, Ray};
use rapier3d::prelude::Aabb;

use super::body::{Handle, id_of};
use super::edit::checked;
use super::{Placed, Scene};
use crate::{Part, PartId, Pose, SceneError, Vector};

/// Parts that reach no deeper than this into each other are flush.
const FLUSH: f32 = 0.0005;
/// A contact carries weight if it is this close, and its normal is at most 60° from upright.
const TOUCHING: f32 = 0.02;
const MAX_OVERLAPS: usize = 100_000;

/// Where a ray met a part.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The part.
    pub part: PartId,
    /// The point on its surface.
    pub position: Vector,
    /// The surface's outward direction there.
    pub normal: Vector,
    /// From the ray's origin.
    pub distance: f32,
}

// Rapier's index misses a new collider until the next step, so these look at every part.
impl Scene {
    /// The solid parts that `id` would reach into at `pose`. Touching is not enough.
    ///
    /// # Errors
    ///
    /// Fails if there is no such part, or the pose is out of range or not finite.
    pub fn overlapping(&self, id: PartId, pose: Pose) -> Result<Vec<PartId>, SceneError> {
        let (mover, pose) = (self.get(id)?, checked(pose)?);
        let bounds = mover.shape.compute_aabb(&pose);
        let overlaps = |other: &Placed| {
            bounds.intersects(&other.shape.compute_aabb(&other.pose))
                && query::contact(&pose, &*mover.shape, &other.pose, &*other.shape, 0.0)
                    .is_ok_and(|contact| contact.is_some_and(|contact| contact.dist < -FLUSH))
        };
        let found = self.solids().filter(|&(other, placed)| other != id && overlaps(placed));
        Ok(found.map(|(id, _)| id).collect())
    }

    /// The first solid part between `origin` and `origin + reach`.
    pub fn raycast(&self, origin: Vector, reach: Vector) -> Option<RayHit> {
        let ray = Ray::new(origin, reach.try_normalize().filter(|_| origin.is_finite())?);
        let hits = self.solids().filter_map(|(part, placed)| {
            let hit =
                placed.shape.cast_ray_and_get_normal(&placed.pose, &ray, reach.length(), true)?;
            let (normal, distance) = (hit.normal, hit.time_of_impact);
            Some(RayHit { part, position: ray.point_at(distance), normal, distance })
        });
        // A ray from inside a part, such as a player's eye, looks out of it.
        hits.filter(|hit| hit.distance > 0.0).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// The parts that a loose part lay on in the last step, in the order of their ids.
    pub fn supports(&self, id: PartId) -> Vec<PartId> {
        let Ok(Handle::Loose(_, own)) = self.get(id).map(|placed| placed.handle) else {
            return Vec::new();
        };
        let below = self.physics.contact_pairs_with(own).filter_map(|pair| {
            let (other, upward) =
                if pair.collider1 == own { (pair.collider2, -1.0) } else { (pair.collider1, 1.0) };
            let carries = pair.manifolds().iter().any(|manifold| {
                manifold.data.normal.y * upward > 0.5
                    && manifold.points.iter().any(|point| point.dist < TOUCHING)
            });
            self.physics.colliders.get(other).filter(|_| carries).map(|it| id_of(it.user_data))
        });
        let mut below: Vec<PartId> = below.collect();
        below.sort_unstable();
        below
    }

    /// Refuses a heap of new loose parts inside each other, since the next step would take minutes
    /// and gigabytes to part them.
    ///
    /// # Errors
    ///
    /// Fails if the bounding boxes of over 100,000 pairs of new loose parts overlap.
    pub fn check_crowding(&self) -> Result<(), SceneError> {
        if self.stale.len() * self.stale.len() <= 2 * MAX_OVERLAPS {
            return Ok(());
        }
        let new = self.stale.iter().filter_map(|&id| self.get(id).ok().filter(|it| it.is_loose()));
        let bounds: Vec<Aabb> = new.map(|it| it.shape.compute_aabb(&it.pose)).collect();
        let pairs =
            bounds.iter().enumerate().flat_map(|(at, a)| bounds[..at].iter().map(move |b| (a, b)));
        match pairs.filter(|(a, b)| a.intersects(b)).nth(MAX_OVERLAPS) {
            Some(_) => Err(SceneError::Crowded(MAX_OVERLAPS)),
            None => Ok(()),
        }
    }

    /// The solid parts that may reach into a box, as of the last step.
    pub(super) fn near(
        &self,
        min: Vector,
        max: Vector,
    ) -> impl Iterator<Item = (PartId, &Part, Pose)> {
        let found =
            self.physics.intersect_aabb_conservative(Aabb::new(min, max), Default::default());
        let parts = found.map(|(_, collider)| id_of(collider.user_data));
        parts.filter_map(|id| {
            let placed = self.get(id).ok().filter(|it| it.part.can_collide)?;
            Some((id, &placed.part, placed.pose))
        })
    }

    fn solids(&self) -> impl Iterator<Item = (PartId, &Placed)> {
        self.parts().filter(|(_, placed)| placed.part.can_collide)
    }
}
