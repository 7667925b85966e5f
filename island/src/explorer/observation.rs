//! The compact observation, as the explorer understands it.

use std::collections::VecDeque;
use std::fmt;

use playlab_world_core::Vector;
use serde::Deserialize;
use serde::de::{self, Deserializer, Error as _, SeqAccess};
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
        level_distance(self.nearest(point, 0.0), point)
    }

    /// Whether `other` is over its top.
    pub fn is_under(&self, other: &Self) -> bool {
        self.gap_to(other.at) == 0.0 && other.at.y > self.top()
    }
}

pub(super) fn level(vector: Vector) -> Vector {
    vector.with_y(0.0)
}

pub(super) fn level_distance(a: Vector, b: Vector) -> f32 {
    level(a - b).length()
}

#[derive(Default)]
pub(super) struct Observation {
    pub tick: u64,
    pub position: Vector,
    pub body_size: Vector,
    pub result: String,
    /// Each group's text and its things.
    groups: Vec<(String, Vec<Thing>)>,
}

impl Observation {
    /// Reads the next observation. Most groups repeat the last one's text, and are not parsed again.
    pub fn update(&mut self, text: &str) -> serde_json::Result<()> {
        let (head, mut rest) = text
            .split_once(r#","groups":["#)
            .ok_or_else(|| serde_json::Error::missing_field("groups"))?;
        let Head { tick, player } = serde_json::from_str(&[head, "}"].concat())?;
        (self.tick, self.position, self.body_size) =
            (tick, player.position.into(), player.size.into());
        self.result = player.attributes.result.as_str().unwrap_or_default().into();
        let room = Vec::with_capacity(self.groups.len() + 1);
        let mut old = VecDeque::from(std::mem::replace(&mut self.groups, room));
        while !rest.starts_with(']') {
            let same = old.iter().position(|(text, _)| rest.starts_with(text));
            let group = same.and_then(|at| old.remove(at)).map_or_else(|| read_group(rest), Ok)?;
            rest = rest[group.0.len()..].trim_start_matches(',');
            self.groups.push(group);
        }
        Ok(())
    }

    pub fn things(&self) -> impl Iterator<Item = &Thing> {
        self.groups.iter().flat_map(|(_, things)| things)
    }

    pub fn feet(&self) -> f32 {
        self.position.y - self.body_size.y / 2.0
    }

    pub fn find(&self, id: u32) -> Option<&Thing> {
        self.things().find(|thing| thing.id == id)
    }

    pub fn named(&self, name: &str) -> Option<&Thing> {
        self.things().find(|thing| thing.name == name)
    }

    pub fn loose(&self) -> impl Iterator<Item = &Thing> {
        self.things().filter(|thing| !thing.is_fixed)
    }

    /// Fixed things that are wide enough to stand on.
    pub fn platforms(&self) -> impl Iterator<Item = &Thing> {
        let is_wide = |thing: &Thing| thing.size.x.min(thing.size.z) >= self.body_size.x * 2.0;
        self.things().filter(move |thing| thing.is_fixed && is_wide(thing))
    }

    /// The highest platform under the body.
    pub fn floor(&self) -> Option<&Thing> {
        let is_under = |platform: &&Thing| {
            platform.gap_to(self.position) <= self.body_size.x / 2.0
                && platform.top() <= self.feet()
        };
        self.platforms().filter(is_under).max_by(|a, b| a.top().total_cmp(&b.top()))
    }
}

/// The text of the group that `text` starts with, and its things. Whatever can be seen through is
/// left out, since it may not bear weight.
fn read_group(text: &str) -> serde_json::Result<(String, Vec<Thing>)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Group>();
    let group = values.next().ok_or_else(|| serde_json::Error::custom("a group is missing"))??;
    let thing = |Row { id, name, numbers: [x, y, z, width, height, depth] }| {
        let size = Vector::from(group.size.unwrap_or([width, height, depth]));
        let is_cube = group.shape.is_none() && size.min_element() == size.max_element();
        Thing { id, name, at: Vector::new(x, y, z), size, is_fixed: group.anchored, is_cube }
    };
    let opaque = group.parts.into_iter().filter(|_| group.transparency == 0.0);
    Ok((text[..values.byte_offset()].into(), opaque.map(thing).collect()))
}

/// All of an observation but its groups.
#[derive(Deserialize)]
struct Head {
    tick: u64,
    player: Player,
}

#[derive(Deserialize)]
struct Player {
    position: [f32; 3],
    size: [f32; 3],
    attributes: Attributes,
}

#[derive(Deserialize)]
struct Attributes {
    #[serde(default, rename = "LastActionResult")]
    result: Value,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_update_gives_what_a_first_reading_gives() {
        let text = |groups: &[&str]| {
            let player = r#"{"size":[2,5,2],"position":[0,3,0],"attributes":{"groups":1}}"#;
            format!(r#"{{"tick":1,"player":{player},"groups":[{}]}}"#, groups.join(","))
        };
        let fixed = r#"{"anchored":true,"parts":[[1,"a]}",0,0,0,9,1,9]]}"#;
        let high = r#"{"size":[1,1,1],"parts":[[2,"b",0,7,0],[3,"c",2,1,0]]}"#;
        let low = high.replace('7', "1.5");
        let mut kept = Observation::default();
        for (groups, count) in
            [(&[fixed, high][..], 3), (&[&low, fixed], 3), (&[fixed], 1), (&[], 0)]
        {
            let mut fresh = Observation::default();
            fresh.update(&text(groups)).unwrap();
            kept.update(&text(groups)).unwrap();
            assert_eq!(format!("{:?}", kept.groups), format!("{:?}", fresh.groups));
            assert_eq!(kept.things().count(), count);
        }
        assert!(kept.update(text(&[fixed]).trim_end_matches("]}")).is_err());
    }
}
