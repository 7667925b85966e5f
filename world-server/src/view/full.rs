//! The full observation.

use playlab_world_core::{PartId, Placed, Scene, Vector};
use playlab_world_lua::{Player, World};
use serde::Serialize;
use serde_json::{Map, Value};

use super::cache::Cache;
use super::json::{agent_id, attributes, length, lengths, write};

const EYE_HEIGHT: f32 = 2.0;
const FIELD_OF_VIEW: f64 = 105.0;
const HEALTH: u8 = 100;

#[derive(Serialize)]
struct Person<'a> {
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    position: [f64; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<f64>,
    health: u8,
    attributes: Map<String, Value>,
}

#[derive(Serialize)]
struct Entity<'a> {
    id: PartId,
    name: &'a str,
    entity_type: &'static str,
    position: [f64; 3],
    size: [f64; 3],
    rotation: [[f32; 3]; 3],
    aabb: Aabb,
    obb: Obb,
    color: [f32; 3],
    material: &'a str,
    shape: &'static str,
    anchored: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    transparency: Option<f32>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    attributes: Map<String, Value>,
}

#[derive(Serialize)]
struct Aabb {
    min: [f64; 3],
    max: [f64; 3],
}

#[derive(Serialize)]
struct Obb {
    center: [f64; 3],
    half_extents: [f64; 3],
    corners: [[f64; 3]; 8],
}

pub(super) fn observe(
    world: &World,
    scene: &Scene,
    me: &Player,
    cache: &mut Cache<Vec<u8>>,
) -> Option<Vec<u8>> {
    let here = scene.get(me.body).ok()?.pose().translation;
    let others = world.players().iter().filter(|other| other.id != me.id);
    let others: Vec<_> = others.filter_map(|other| person(other, scene, Some(here))).collect();
    let mut text = Vec::with_capacity(1000 + scene.count() * 800);
    write(&mut text, r#"{"tick":"#, &world.now());
    write(&mut text, r#","game_status":"active","player":"#, &person(me, scene, None)?);
    write(&mut text, r#","other_players":"#, &others);
    text.extend(br#","world":{"entities":["#);
    let describe = |id, placed: &Placed, _: Option<&Vec<u8>>| {
        let mut text = Vec::new();
        write(&mut text, "", &entity(id, placed, scene.walker(id).is_some()));
        text
    };
    cache.refresh(scene, scene.parts(), describe);
    for (.., entity) in &cache.0 {
        text.extend_from_slice(entity);
        text.push(b',');
    }
    text.pop();
    text.extend(br#"]},"events":[]}"#);
    Some(text)
}

fn person<'a>(player: &'a Player, scene: &Scene, seen_from: Option<Vector>) -> Option<Person<'a>> {
    let (body, facing) = (scene.get(player.body).ok()?, scene.walker(player.body)?.facing());
    let position = body.pose().translation;
    let mut attributes = attributes(&body.part().attributes);
    let names = [
        "ViewOriginX",
        "ViewOriginY",
        "ViewOriginZ",
        "ViewForwardX",
        "ViewForwardY",
        "ViewForwardZ",
    ];
    let values = lengths(position + Vector::Y * EYE_HEIGHT).into_iter().chain(lengths(facing));
    let view = names.into_iter().zip(values).chain([("ViewFovDeg", FIELD_OF_VIEW)]);
    attributes.extend(view.map(|(name, value)| (name.into(), value.into())));
    Some(Person {
        id: agent_id(player.id),
        name: seen_from.map(|_| &*player.name),
        position: lengths(position),
        distance: seen_from.map(|from| length(from.distance(position))),
        health: HEALTH,
        attributes,
    })
}

fn entity(id: PartId, placed: &Placed, is_body: bool) -> Entity<'_> {
    let (part, pose) = (placed.part(), placed.pose());
    let (centre, half) = (pose.translation, Vector::from(part.size) / 2.0);
    let axes = [Vector::X, Vector::Y, Vector::Z].map(|axis| pose.rotation * axis);
    let reach = axes[0].abs() * half.x + axes[1].abs() * half.y + axes[2].abs() * half.z;
    let corner = |index: usize| {
        let signs = Vector::from([4, 2, 1].map(|bit| if index & bit == 0 { -1.0 } else { 1.0 }));
        lengths(centre + pose.rotation * (half * signs))
    };
    Entity {
        id,
        name: &part.name,
        entity_type: "part",
        position: lengths(centre),
        size: lengths(part.size.into()),
        rotation: [0, 1, 2].map(|row| axes.map(|axis| axis[row] + 0.0)),
        aabb: Aabb { min: lengths(centre - reach), max: lengths(centre + reach) },
        obb: Obb {
            center: lengths(centre),
            half_extents: lengths(half),
            corners: std::array::from_fn(corner),
        },
        color: part.color,
        material: &part.material,
        shape: part.shape.name(),
        anchored: part.anchored && !is_body,
        transparency: (part.transparency > 0.0).then_some(part.transparency),
        attributes: if is_body { Map::new() } else { attributes(&part.attributes) },
    }
}
