//! What a player sees.

mod compact;
mod full;

use std::collections::BTreeMap;

use playlab_world_core::{Attribute, PartId, Placed, PlayerId, Scene, Vector};
use playlab_world_lua::World;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The form of an observation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum View {
    /// Every part with its bounding boxes.
    #[default]
    Full,
    /// Parts as short rows, in groups.
    Compact,
}

/// Writes observations. Most parts never change, so each one's text is kept until it does.
#[derive(Default)]
pub(crate) struct Observer {
    entities: Cache<Vec<u8>>,
    rows: compact::Rows,
}

impl Observer {
    pub fn observe(&mut self, world: &World, player: PlayerId, view: View) -> Option<Vec<u8>> {
        let (scene, me) = (world.scene(), world.players().iter().find(|it| it.id == player)?);
        match view {
            View::Full => full::observe(world, &scene, me, &mut self.entities),
            View::Compact => compact::observe(world, &scene, me, &mut self.rows),
        }
    }
}

/// One value for each part of the last observation, in the order of their ids.
struct Cache<T>(Vec<(PartId, u64, T)>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Cache<T> {
    /// `make` is also given the value that it replaces.
    fn refresh<'a>(
        &mut self,
        scene: &Scene,
        parts: impl Iterator<Item = (PartId, &'a Placed)>,
        mut make: impl FnMut(PartId, &Placed, Option<&T>) -> T,
    ) {
        // A new part has a higher id than all others, so only removals shift the entries.
        self.0.retain(|(id, ..)| scene.get(*id).is_ok());
        for (index, (id, placed)) in parts.enumerate() {
            match self.0.get_mut(index) {
                Some((_, revision, _)) if *revision == placed.revision() => {}
                Some(old) => *old = (id, placed.revision(), make(id, placed, Some(&old.2))),
                None => self.0.push((id, placed.revision(), make(id, placed, None))),
            }
        }
    }
}

/// Shaped like a UUID, which is what clients of this protocol expect.
pub(crate) fn agent_id(player: PlayerId) -> String {
    format!("00000000-0000-4000-8000-{:012}", player.0)
}

/// Two decimals, and no negative zero.
fn length(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0 + 0.0
}

fn lengths(vector: Vector) -> [f64; 3] {
    vector.to_array().map(length)
}

fn attributes(attributes: &BTreeMap<String, Attribute>) -> Map<String, Value> {
    let value = |attribute: &Attribute| match attribute {
        Attribute::Flag(flag) => Value::from(*flag),
        Attribute::Number(number) => Value::from(*number),
        Attribute::Text(text) => Value::from(&**text),
        _ => Value::Null,
    };
    attributes.iter().map(|(name, attribute)| (name.clone(), value(attribute))).collect()
}

fn write(text: &mut Vec<u8>, prefix: &str, value: &impl Serialize) {
    text.extend(prefix.as_bytes());
    serde_json::to_writer(text, value).expect("maps with string keys always serialise");
}
