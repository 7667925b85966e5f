//! The compact observation: what parts share is said once, and what can be derived not at all.

use std::collections::BTreeMap;

use playlab_world_core::{Part, PartId, Placed, Scene, Shape, Vector, orientation_of};
use playlab_world_lua::{Player, World};

use super::{Cache, attributes, lengths, write};

/// One part's text, in pieces.
pub(super) struct Row {
    /// The opening of its group.
    look: Vec<u8>,
    place: Vec<u8>,
    size: String,
    turn: String,
}

pub(super) fn observe(
    world: &World,
    scene: &Scene,
    me: &Player,
    cache: &mut Cache<Row>,
) -> Option<Vec<u8>> {
    let mut text = Vec::with_capacity(1000 + scene.count() * 60);
    write(&mut text, r#"{"tick":"#, &world.now());
    let body = scene.get(me.body).ok()?;
    text.extend(format!(r#","player":{{"size":[{}]"#, numbers(body.part().size.into())).bytes());
    person(&mut text, body);
    let mut opening = r#","other_players":[{"name":"#;
    for other in world.players().iter().filter(|other| other.id != me.id) {
        write(&mut text, std::mem::replace(&mut opening, r#",{"name":"#), &other.name);
        person(&mut text, scene.get(other.body).ok()?);
    }
    if world.players().len() > 1 {
        text.push(b']');
    }

    let shown = world.folder().settings().compact_attributes.as_deref();
    let parts = scene.parts().filter(|(id, _)| scene.walker(*id).is_none());
    let (mut groups, mut places) = (Vec::<Vec<&Row>>::new(), BTreeMap::new());
    for row in cache.refresh(parts, |id, placed| row(id, placed, shown)) {
        let place = *places.entry(&row.look).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(row);
    }
    text.extend(br#","groups":["#);
    groups.iter().for_each(|rows| group(&mut text, rows));
    text.pop_if(|last| *last == b',');
    text.extend(b"]}");
    Some(text)
}

fn person(text: &mut Vec<u8>, body: &Placed) {
    let position = format!(r#","position":[{}],"attributes":"#, numbers(body.pose().translation));
    write(text, &position, &attributes(&body.part().attributes));
    text.push(b'}');
}

fn group(text: &mut Vec<u8>, rows: &[&Row]) {
    let shares_size = rows.len() > 1 && rows.iter().all(|row| row.size == rows[0].size);
    text.extend(&rows[0].look);
    if shares_size {
        text.extend(format!(r#","size":[{}]"#, rows[0].size).bytes());
    }
    text.extend(br#","parts":["#);
    for row in rows {
        text.extend(&row.place);
        let size = if shares_size { "" } else { &row.size };
        for more in [size, &row.turn].into_iter().filter(|more| !more.is_empty()) {
            text.push(b',');
            text.extend(more.as_bytes());
        }
        text.extend(b"],");
    }
    text.pop();
    text.extend(b"]},");
}

fn row(id: PartId, placed: &Placed, shown: Option<&[String]>) -> Row {
    let (part, pose) = (placed.part(), placed.pose());
    let mut place = Vec::new();
    write(&mut place, &format!("[{id},"), &part.name);
    place.extend(format!(",{}", numbers(pose.translation)).bytes());
    let degrees = orientation_of(pose.rotation).round();
    let turn = if degrees == Vector::ZERO { String::new() } else { numbers(degrees) };
    Row { look: look(part, shown), place, size: numbers(part.size.into()), turn }
}

fn look(part: &Part, shown: Option<&[String]>) -> Vec<u8> {
    let [red, green, blue] = part.color.map(|channel| (channel * 255.0).round() as u8);
    let mut text = format!(r##"{{"color":"#{red:02x}{green:02x}{blue:02x}""##).into_bytes();
    if part.anchored {
        write(&mut text, r#","anchored":"#, &true);
    }
    if part.shape != Shape::Block {
        write(&mut text, r#","shape":"#, &part.shape.name());
    }
    if part.transparency > 0.0 {
        write(&mut text, r#","transparency":"#, &part.transparency);
    }
    let mut attributes = attributes(&part.attributes);
    attributes.retain(|name, _| shown.is_none_or(|shown| shown.contains(name)));
    if !attributes.is_empty() {
        write(&mut text, r#","attributes":"#, &attributes);
    }
    text
}

fn numbers(vector: Vector) -> String {
    let [x, y, z] = lengths(vector);
    format!("{x},{y},{z}")
}
