//! Towers and figures of cubes.

use playlab_world_core::Vector;

use super::handling::REACH;
use super::observation::level_distance;
use super::route::bearings;
use super::state::{State, StepResult};

/// Room for a body to pass between two towers.
const TOWER_SPACING: f32 = 2.5;

impl State<'_, '_> {
    /// The number of cubes in the column at `site`, and the middle of its top.
    pub(super) fn column(&self, site: Vector) -> (u32, Vector) {
        let (mut count, mut top) = (0, site);
        let above = |top: Vector| {
            let mut cubes = self.observation.loose().filter(|it| it.is_cube);
            cubes.find(|cube| {
                level_distance(cube.at, site) < cube.size.x / 2.0
                    && (cube.bottom() - top.y).abs() < cube.size.y / 3.0
            })
        };
        while let Some(cube) = above(top) {
            (count, top) = (count + 1, cube.at.with_y(cube.top()));
        }
        (count, top)
    }

    /// An empty spot on the ground near `point`, with this much room around it.
    pub(super) fn clear_spot(&self, point: Vector, room: f32) -> Option<Vector> {
        let (ground, terrain) = (self.ground_height(), self.terrain(self.ground_height())?);
        let rings =
            (1..15).flat_map(|ring| bearings(-point).map(move |it| point + it * (ring * 2) as f32));
        rings.map(|spot| spot.with_y(ground).round().with_y(ground)).find(|&spot| {
            terrain.room_at(spot) > room
                && self.sites.iter().all(|&site| level_distance(site, spot) > room + 1.0)
                && self.observation.loose().all(|thing| thing.gap_to(spot) > 1.0)
        })
    }

    /// Adds a cube to a tower that is lower than `height`, or starts one if there may be `more`.
    /// Says whether there was a cube and a tower to work on.
    pub(super) fn build(&mut self, height: u32, more: bool) -> StepResult<bool> {
        let unfinished = self.sites.iter().copied().find(|&site| self.column(site).0 < height);
        let new_site = || {
            let cube = self.nearest_cube().filter(|_| more || self.sites.is_empty())?;
            // A tower that cannot be finished would only use up the cubes to experiment with.
            let cubes = self.spare().iter().filter(|thing| thing.is_cube).count() as u32;
            self.clear_spot(cube.at, TOWER_SPACING).filter(|_| !more || cubes >= height)
        };
        let Some(site) = unfinished.or_else(new_site) else { return Ok(false) };
        if unfinished.is_none() {
            self.sites.push(site);
        }
        if !self.take_cube()? {
            return Ok(self.nearest_cube().is_some());
        }
        self.approach(site, REACH)?;
        let (before, top) = self.column(site);
        if self.put(top)? {
            self.wait(24)?;
        } else if before == 0 || more {
            self.sites.retain(|&other| other != site);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Lays cubes in a circle, and gives their number.
    pub(super) fn lay_circle(&mut self, every: usize) -> StepResult<u32> {
        let centre =
            self.nearest_cube().and_then(|cube| self.clear_spot(cube.at + Vector::X * 8.0, 6.0));
        let Some(centre) = centre else { return Ok(0) };
        let (kept, mut laid) = (self.sites.len(), 0);
        for spot in bearings(Vector::X).step_by(every).map(|it| centre + it * 4.0) {
            if self.take_cube()? && self.approach(spot, REACH)? && self.put(spot)? {
                self.sites.push(spot);
                laid += 1;
            }
        }
        self.sites.truncate(kept);
        Ok(laid)
    }
}
