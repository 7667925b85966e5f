//! The values that both views write.

use std::collections::BTreeMap;

use playlab_world_core::{Attribute, PlayerId, Vector};
use serde::Serialize;
use serde_json::{Map, Value};

/// Shaped like a UUID, which is what clients of this protocol expect.
pub(crate) fn agent_id(player: PlayerId) -> String {
    format!("00000000-0000-4000-8000-{:012}", player.0)
}

/// Two decimals, and no negative zero.
pub(super) fn length(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0 + 0.0
}

pub(super) fn lengths(vector: Vector) -> [f64; 3] {
    vector.to_array().map(length)
}

pub(super) fn attributes(attributes: &BTreeMap<String, Attribute>) -> Map<String, Value> {
    let value = |attribute: &Attribute| match attribute {
        Attribute::Flag(flag) => Value::from(*flag),
        Attribute::Number(number) => Value::from(*number),
        Attribute::Text(text) => Value::from(&**text),
        _ => Value::Null,
    };
    attributes.iter().map(|(name, attribute)| (name.clone(), value(attribute))).collect()
}

pub(super) fn write(text: &mut Vec<u8>, prefix: &str, value: &impl Serialize) {
    text.extend(prefix.as_bytes());
    serde_json::to_writer(text, value).expect("maps with string keys always serialise");
}
