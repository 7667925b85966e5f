//! What a thing in a world is, apart from where it is.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::error::within;
use crate::{Pose, Rotation, SceneError, Vector};

const RING_SEGMENTS: usize = 12;
const MAX_TEXT_BYTES: usize = 200;
const MAX_LABELS: usize = 64;

/// The form that fills a part's size. Round shapes take the smallest side as their diameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shape {
    /// A box.
    Block,
    /// A sphere.
    Ball,
    /// A cylinder around the y axis.
    Cylinder,
    /// A hoop around the y axis, as thick as it is high.
    Ring,
}

impl Shape {
    /// Every shape.
    pub const ALL: &[Self] = &[Self::Block, Self::Ball, Self::Cylinder, Self::Ring];

    /// The name in scripts and observations.
    pub fn name(self) -> &'static str {
        match self {
            Self::Block => "Block",
            Self::Ball => "Ball",
            Self::Cylinder => "Cylinder",
            Self::Ring => "Ring",
        }
    }
}

/// A value that a world shows to its players.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Attribute {
    /// True or false.
    Flag(bool),
    /// A finite number.
    Number(f64),
    /// At most 200 bytes.
    Text(String),
}

/// A rigid thing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Part {
    /// Need not be unique.
    pub name: String,
    /// Its form.
    pub shape: Shape,
    /// Its extent along its own axes, each from 0.05 to 2,048.
    pub size: [f32; 3],
    /// Whether it stays where it is put.
    pub anchored: bool,
    /// Whether other things are stopped by it.
    pub can_collide: bool,
    /// Mass per volume, from 0.01 to 100.
    pub density: f32,
    /// From 0 to 10. Two parts in contact use their mean.
    pub friction: f32,
    /// From 0 to 1. Two parts in contact use their mean.
    pub restitution: f32,
    /// Red, green and blue, from 0 to 1.
    pub color: [f32; 3],
    /// A word for its look, with no effect on physics.
    pub material: String,
    /// From 0 to 1.
    pub transparency: f32,
    /// What players can read on it.
    pub attributes: BTreeMap<String, Attribute>,
    /// Marks for scripts and goals, which players do not see.
    pub tags: BTreeSet<String>,
}

impl Part {
    /// A loose grey block.
    pub fn new(name: impl Into<String>, size: [f32; 3]) -> Self {
        Self {
            name: name.into(),
            shape: Shape::Block,
            size,
            anchored: false,
            can_collide: true,
            density: 0.7,
            friction: 0.3,
            restitution: 0.0,
            color: [0.6; 3],
            material: "Plastic".into(),
            transparency: 0.0,
            attributes: BTreeMap::new(),
            tags: BTreeSet::new(),
        }
    }

    /// Density times volume.
    pub fn mass(&self) -> f32 {
        let ([x, y, z], radius) = (self.size, self.radius());
        let volume = match self.shape {
            Shape::Block => x * y * z,
            Shape::Ball => 4.0 / 3.0 * radius * radius * radius * std::f32::consts::PI,
            Shape::Cylinder => radius * radius * y * std::f32::consts::PI,
            Shape::Ring => {
                let hole = radius - self.rim();
                (radius * radius - hole * hole) * y * std::f32::consts::PI
            }
        };
        self.density * volume
    }

    pub(crate) fn half(&self) -> Vector {
        Vector::from(self.size) / 2.0
    }

    pub(crate) fn radius(&self) -> f32 {
        let half = self.half();
        if self.shape == Shape::Ball { half.min_element() } else { half.x.min(half.z) }
    }

    /// The width of a ring's band.
    pub(crate) fn rim(&self) -> f32 {
        self.size[1].min(self.radius() / 2.0)
    }

    pub(crate) fn behaves_like(&self, other: &Self) -> bool {
        let physical = |part: &Self| {
            let surface = [part.density, part.friction, part.restitution];
            (part.shape, part.size, part.anchored, part.can_collide, surface)
        };
        physical(self) == physical(other)
    }

    /// Rapier panics on a huge collider, and silently disables a body that holds a NaN.
    pub(crate) fn check(&self) -> Result<(), SceneError> {
        within("each side of a size", &self.size, 0.05..=2048.0)?;
        within("density", &[self.density], 0.01..=100.0)?;
        within("friction", &[self.friction], 0.0..=10.0)?;
        within("elasticity", &[self.restitution], 0.0..=1.0)?;
        within("each channel of a colour", &self.color, 0.0..=1.0)?;
        within("transparency", &[self.transparency], 0.0..=1.0)?;
        if self.attributes.len().max(self.tags.len()) > MAX_LABELS {
            return Err(SceneError::TooManyLabels(MAX_LABELS));
        }
        let mut texts = vec![&self.name, &self.material];
        texts.extend(self.attributes.keys().chain(&self.tags));
        for value in self.attributes.values() {
            match value {
                Attribute::Text(text) => texts.push(text),
                Attribute::Number(number) if !number.is_finite() => {
                    return Err(SceneError::NotFinite("an attribute"));
                }
                _ => {}
            }
        }
        let too_long = texts.iter().any(|text| text.len() > MAX_TEXT_BYTES);
        if too_long { Err(SceneError::TextTooLong(MAX_TEXT_BYTES)) } else { Ok(()) }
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
