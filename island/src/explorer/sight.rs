//! The compact observation, as the explorer understands it.

use std::collections::BTreeMap;
use std::fmt;

use playlab_world_core::Vector;
use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess};
use serde_json::Value;

#[derive(Clone, Debug)]
pub(super) struct Thing {
    pub id: u32,
    pub name: String,
    pub at: Vector,
    pub size: Vector,
    pub is_fixed: bool,
    pub is_cube: bool,
}

impl Thing {
    pub fn top(&self) -> f32 {
        self.at.y + self.size.y / 2.0
    }

    pub fn bottom(&self) -> f32 {
        self.at.y - self.size.y / 2.0
    }

    /// The point of its top that is nearest to `point` and at least `inset` from the edge.
    pub fn nearest(&self, point: Vector, inset: f32) -> Vector {
        let half = (self.size / 2.0 - inset).max(Vector::ZERO);
        point.clamp(self.at - half, self.at + half).with_y(self.top())
    }

    /// The point of its top, `inset` from the edge, that lies in a level direction from its centre.
    pub fn rim(&self, bearing: Vector, inset: f32) -> Vector {
        let reach =
            (self.size / 2.0 - inset).max(Vector::ZERO) / bearing.abs().max(Vector::splat(1e-6));
        (self.at + bearing * reach.x.min(reach.z)).with_y(self.top())
    }

    /// How far `point` is from it, seen from above.
    pub fn gap_to(&self, point: Vector) -> f32 {
        apart(self.nearest(point, 0.0), point)
    }

    /// Whether `other` is over its top.
    pub fn bears(&self, other: &Self) -> bool {
        self.gap_to(other.at) == 0.0 && other.at.y > self.top()
    }
}

pub(super) fn level(vector: Vector) -> Vector {
    vector.with_y(0.0)
}

pub(super) fn apart(a: Vector, b: Vector) -> f32 {
    level(a - b).length()
}

#[derive(Default)]
pub(super) struct Sight {
    pub tick: u64,
    pub me: Vector,
    pub my_size: Vector,
    pub result: String,
    /// Whatever can be seen through is left out, since it may not bear weight.
    pub things: Vec<Thing>,
}

impl Sight {
    pub fn read(text: &str) -> serde_json::Result<Self> {
        let Observation { tick, player, groups } = serde_json::from_str(text)?;
        let mut things = Vec::new();
        for group in groups.into_iter().filter(|group| group.transparency == 0.0) {
            for Row { id, name, numbers: [x, y, z, width, height, depth] } in group.parts {
                let size = Vector::from(group.size.unwrap_or([width, height, depth]));
                let is_cube = group.shape.is_none() && size.min_element() == size.max_element();
                things.push(Thing {
                    id,
                    name,
                    at: Vector::new(x, y, z),
                    size,
                    is_fixed: group.anchored,
                    is_cube,
                });
            }
        }
        let result = player.attributes.get("LastActionResult").and_then(Value::as_str);
        let result = result.unwrap_or_default().into();
        Ok(Self { tick, me: player.position.into(), my_size: player.size.into(), result, things })
    }

    pub fn feet(&self) -> f32 {
        self.me.y - self.my_size.y / 2.0
    }

    pub fn find(&self, id: u32) -> Option<&Thing> {
        self.things.iter().find(|thing| thing.id == id)
    }

    pub fn named(&self, name: &str) -> Option<&Thing> {
        self.things.iter().find(|thing| thing.name == name)
    }

    pub fn loose(&self) -> impl Iterator<Item = &Thing> {
        self.things.iter().filter(|thing| !thing.is_fixed)
    }

    /// Fixed things that are wide enough to stand on.
    pub fn platforms(&self) -> impl Iterator<Item = &Thing> {
        let is_wide = |thing: &Thing| thing.size.x.min(thing.size.z) >= self.my_size.x * 2.0;
        self.things.iter().filter(move |thing| thing.is_fixed && is_wide(thing))
    }

    /// The highest platform under the body.
    pub fn floor(&self) -> Option<&Thing> {
        let is_under =
            |it: &&Thing| it.gap_to(self.me) <= self.my_size.x / 2.0 && it.top() <= self.feet();
        self.platforms().filter(is_under).max_by(|a, b| a.top().total_cmp(&b.top()))
    }
}

#[derive(Deserialize)]
struct Observation {
    tick: u64,
    player: Player,
    groups: Vec<Group>,
}

#[derive(Deserialize)]
struct Player {
    position: [f32; 3],
    size: [f32; 3],
    attributes: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
struct Group {
    #[serde(default)]
    anchored: bool,
    #[serde(default)]
    transparency: f32,
    shape: Option<String>,
    size: Option<[f32; 3]>,
    parts: Vec<Row>,
}

#[derive(Default)]
struct Row {
    id: u32,
    name: String,
    numbers: [f32; 6],
}

impl<'de> Deserialize<'de> for Row {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> de::Visitor<'de> for Row {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an id, a name and numbers")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut cells: A) -> Result<Self, A::Error> {
        self.id = cells.next_element()?.unwrap_or_default();
        self.name = cells.next_element()?.unwrap_or_default();
        let mut slots = self.numbers.iter_mut();
        while let Some(number) = cells.next_element()? {
            slots.next().into_iter().for_each(|slot| *slot = number);
        }
        Ok(self)
    }
}
