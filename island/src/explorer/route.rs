//! Ways across level ground, around whatever is in the way.

use playlab_world_core::Vector;

use super::observation::{Thing, level_distance};

/// The ground, and the outlines that a body's centre must keep out of.
pub(super) struct Terrain {
    ground: Thing,
    obstacles: Vec<Thing>,
}

impl Terrain {
    pub fn new<'a>(
        ground: &Thing,
        obstacles: impl Iterator<Item = &'a Thing>,
        margin: f32,
    ) -> Self {
        let grown =
            |it: &Thing, by: f32| Thing { size: it.size + by * 2.0, name: String::new(), ..*it };
        let mut terrain = Self { ground: grown(ground, -margin), obstacles: Vec::new() };
        for obstacle in obstacles {
            // The cubes of one tower are one obstacle.
            if obstacle.is_fixed
                || !terrain.obstacles.iter().any(|it| level_distance(it.at, obstacle.at) < 0.3)
            {
                terrain.obstacles.push(grown(obstacle, margin));
            }
        }
        terrain
    }

    /// How far a body could move from `point` in any direction; 0 where it cannot be.
    pub fn room_at(&self, point: Vector) -> f32 {
        let inside = self.ground.size / 2.0 - (point - self.ground.at).abs();
        let gaps = self.obstacles.iter().map(|obstacle| obstacle.gap_to(point));
        gaps.fold(inside.x.min(inside.z).max(0.0), f32::min)
    }

    /// The points to walk through, `to` being the last; a straight line if there is no better way.
    pub fn route(&self, from: Vector, to: Vector) -> Vec<Vector> {
        let mut points = vec![from, to];
        if !self.is_clear(from, to) {
            let corners = self.obstacles.iter().flat_map(|obstacle| {
                let signs = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
                signs.map(|(x, z)| {
                    obstacle.at + (obstacle.size / 2.0 + 0.6) * Vector::new(x, 0.0, z)
                })
            });
            points.extend(corners.filter(|&corner| self.room_at(corner) > 0.0));
        }
        let (mut costs, mut previous) = (vec![f32::INFINITY; points.len()], vec![0; points.len()]);
        let mut open: Vec<usize> = (1..points.len()).collect();
        let mut at = 0;
        costs[0] = 0.0;
        while at != 1 {
            for &next in &open {
                let cost = costs[at] + level_distance(points[at], points[next]);
                if cost < costs[next] && self.is_clear(points[at], points[next]) {
                    (costs[next], previous[next]) = (cost, at);
                }
            }
            let estimate =
                |place: &usize| costs[open[*place]] + level_distance(points[open[*place]], to);
            let best = (0..open.len()).min_by(|a, b| estimate(a).total_cmp(&estimate(b)));
            let Some(best) = best.filter(|best| estimate(best).is_finite()) else {
                return vec![to];
            };
            at = open.swap_remove(best);
        }
        let way_back =
            std::iter::successors(Some(1), |&at| Some(previous[at]).filter(|&it| it != 0));
        let mut way: Vec<Vector> = way_back.map(|at| points[at]).collect();
        way.reverse();
        way
    }

    fn is_clear(&self, from: Vector, to: Vector) -> bool {
        self.obstacles.iter().all(|obstacle| !crosses(obstacle, from, to))
    }
}

/// A way that starts within an outline may leave it, as long as it goes no deeper.
fn crosses(outline: &Thing, from: Vector, to: Vector) -> bool {
    let (start, way) = (from - outline.at, to - from);
    let depth = outline.size / 2.0 - start.abs();
    let half = outline.size / 2.0 - depth.x.min(depth.z).max(0.0) - 0.01;
    let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
    for axis in [0, 2] {
        let [a, b] = [-half[axis], half[axis]].map(|edge| (edge - start[axis]) / way[axis]);
        (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
    }
    enter < leave
}

/// Sixteen level directions, starting with `first`.
pub(super) fn bearings(first: Vector) -> impl Iterator<Item = Vector> + Clone {
    let first = first.with_y(0.0).normalize_or(Vector::X);
    let turn = playlab_world_core::rotation_from(Vector::Y * 22.5);
    std::iter::successors(Some(first), move |&bearing| Some(turn * bearing)).take(16)
}
