//! A convex piece of a part, as a walker meets it.

use rapier3d::glamx::{Vec2, Vec3Swizzles};

use super::outline::Gap;
use crate::part::ring_segments;
use crate::{Part, Pose, Shape, Vector};

pub(super) struct Solid {
    centre: Vector,
    /// Half its height.
    rise: f32,
    form: Form,
}

enum Form {
    /// A box with a level top: the direction of one side, and its half extents.
    Block {
        side: Vec2,
        half: Vec2,
    },
    /// A cylinder with a level top.
    Cylinder {
        radius: f32,
    },
    Ball,
    /// A tilted prism: the corners of one end, and the way to the other end.
    Prism {
        corners: Vec<Vector>,
        length: Vector,
    },
}

impl Solid {
    pub fn pieces_of(part: &Part, pose: Pose, mut found: impl FnMut(Self)) {
        let centre = pose.translation;
        match part.shape {
            Shape::Block => found(Self::block(pose, part.half())),
            Shape::Ball => found(Self { centre, rise: part.radius(), form: Form::Ball }),
            Shape::Cylinder => found(Self::cylinder(pose, part.radius(), part.half().y)),
            Shape::Ring => {
                ring_segments(part).for_each(|(at, half)| found(Self::block(pose * at, half)));
            }
        }
    }

    fn block(pose: Pose, half: Vector) -> Self {
        let axes = [Vector::X * half.x, Vector::Y * half.y, Vector::Z * half.z];
        let mut axes = axes.map(|axis| pose.rotation * axis);
        let Some(upright) = axes.iter().position(|&axis| is_upright(axis)) else {
            let [x, y, z] = axes;
            return Self::prism(pose.translation, &[x + z, x - z, -x - z, z - x], y);
        };
        axes.swap(upright, 1);
        let (side, width) = axes[0].xz().normalize_and_length();
        let form = Form::Block { side, half: Vec2::new(width, axes[2].xz().length()) };
        Self { centre: pose.translation, rise: axes[1].y.abs(), form }
    }

    fn cylinder(pose: Pose, radius: f32, rise: f32) -> Self {
        let axis = pose.rotation * (Vector::Y * rise);
        if is_upright(axis) {
            return Self { centre: pose.translation, rise, form: Form::Cylinder { radius } };
        }
        // An octagon around the circle.
        let (x, z) = (pose.rotation * (Vector::X * radius), pose.rotation * (Vector::Z * radius));
        let t = std::f32::consts::SQRT_2 - 1.0;
        let half = [x + z * t, x * t + z, z - x * t, z * t - x];
        Self::prism(pose.translation, &[half, half.map(|corner| -corner)].concat(), axis)
    }

    fn prism(centre: Vector, section: &[Vector], axis: Vector) -> Self {
        let rise = section.iter().fold(0.0, |rise, corner| corner.y.max(rise)) + axis.y.abs();
        let corners = section.iter().map(|&corner| centre + corner - axis).collect();
        Self { centre, rise, form: Form::Prism { corners, length: axis * 2.0 } }
    }

    /// The gap between `point` and what lies between two heights; `None` if nothing does.
    pub fn gap(&self, point: Vec2, low: f32, high: f32) -> Option<Gap> {
        if low >= self.centre.y + self.rise || high <= self.centre.y - self.rise {
            return None;
        }
        let (centre, offset) = (self.centre.xz(), point - self.centre.xz());
        let round = |radius: f32| Gap::between(centre + offset.clamp_length_max(radius), point);
        match &self.form {
            Form::Block { side, half } => {
                let local = Vec2::new(offset.dot(*side), offset.dot(side.perp()));
                let outside = local - local.clamp(-*half, *half);
                Some(Gap::between(Vec2::ZERO, *side * outside.x + side.perp() * outside.y))
            }
            Form::Cylinder { radius } => Some(round(*radius)),
            Form::Ball => {
                let off_centre = self.centre.y.max(low).min(high) - self.centre.y;
                Some(round((self.rise * self.rise - off_centre * off_centre).max(0.0).sqrt()))
            }
            Form::Prism { corners, length } => {
                let mut outline = Vec::with_capacity(corners.len() * 6);
                for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    for (from, to) in [(a, b), (a + *length, b + *length), (a, a + *length)] {
                        outline.extend(between(from, to, low, high).into_iter().flatten());
                    }
                }
                Gap::to_hull(&outline, point)
            }
        }
    }

    /// Its highest point within `radius` of `point`, if that lies in the range of heights.
    pub fn top(&self, point: Vec2, radius: f32, (low, high): (f32, f32)) -> Option<f32> {
        let reaches =
            |height| self.gap(point, height, f32::MAX).is_some_and(|it| it.width < radius);
        (reaches(low) && !reaches(high)).then(|| self.edge(low, high, reaches))
    }

    /// Its lowest point within `radius` of `point`, if that lies in the range of heights.
    pub fn underside(&self, point: Vec2, radius: f32, (low, high): (f32, f32)) -> Option<f32> {
        let reaches =
            |height| self.gap(point, f32::MIN, height).is_some_and(|it| it.width < radius);
        (reaches(high) && !reaches(low)).then(|| self.edge(high, low, reaches))
    }

    /// The height between `inside` and `outside` at which it ends.
    fn edge(&self, mut inside: f32, mut outside: f32, reaches: impl Fn(f32) -> bool) -> f32 {
        if matches!(self.form, Form::Block { .. } | Form::Cylinder { .. }) {
            return self.centre.y + self.rise.copysign(outside - inside);
        }
        for _ in 0..16 {
            let middle = (inside + outside) / 2.0;
            *(if reaches(middle) { &mut inside } else { &mut outside }) = middle;
        }
        outside
    }
}

fn is_upright(axis: Vector) -> bool {
    axis.xz().length_squared() < axis.y * axis.y * 1e-5
}

/// The ends of the stretch of an edge that lies between two heights, seen from above.
fn between(from: Vector, to: Vector, low: f32, high: f32) -> Option<[Vec2; 2]> {
    let (bottom, top) = if from.y < to.y { (from, to) } else { (to, from) };
    if top.y < low || bottom.y > high {
        return None;
    }
    let at = |height: f32| bottom.lerp(top, (height - bottom.y) / (top.y - bottom.y)).xz();
    let lower = if bottom.y < low { at(low) } else { bottom.xz() };
    Some([lower, if top.y > high { at(high) } else { top.xz() }])
}
