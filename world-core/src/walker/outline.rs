//! Distances to convex outlines in the ground plane.

use rapier3d::glamx::Vec2;

/// How far a point is from an outline.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    /// Zero inside.
    pub width: f32,
    /// The direction in which it grows.
    pub away: Vec2,
}

impl Gap {
    /// The gap from `nearest`, a point of the outline, to `point`.
    pub fn between(nearest: Vec2, point: Vec2) -> Self {
        let (away, width) = (point - nearest).normalize_and_length();
        Self { width, away }
    }

    /// The gap to the convex hull of `corners`; `None` if there are none.
    pub fn to_hull(corners: &[Vec2], point: Vec2) -> Option<Self> {
        // Walks towards the point, always along the edge to the corner that helps most.
        let mut edge = [*corners.first()? - point; 2];
        let mut nearest = edge[0];
        for _ in 0..corners.len() + 2 {
            let offsets = corners.iter().map(|&corner| corner - point);
            let next = offsets.min_by(|a, b| a.dot(nearest).total_cmp(&b.dot(nearest)))?;
            if nearest.length_squared() - next.dot(nearest) < 1e-7 {
                break;
            }
            let [a, b] = edge;
            let turns = [a.perp_dot(b), b.perp_dot(next), next.perp_dot(a)];
            if turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0) {
                return Some(Self::between(point, point));
            }
            let (via_a, via_b) = (nearest_to_origin(a, next), nearest_to_origin(b, next));
            let a_is_nearer = via_a.length_squared() < via_b.length_squared();
            (edge, nearest) = if a_is_nearer { ([a, next], via_a) } else { ([b, next], via_b) };
        }
        Some(Self::between(point + nearest, point))
    }
}

fn nearest_to_origin(a: Vec2, b: Vec2) -> Vec2 {
    let along = b - a;
    a + along * (-a.dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0)
}
