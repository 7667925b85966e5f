use serde_json::Value;

use crate::player::{Player, point};

#[test]
fn the_full_observation_keeps_its_shape() {
    let mut player = Player::new();
    assert_eq!(player.entities().len(), 36);
    let mut shown = ["Ocean", "BoundaryEast", "Spire", "Ring_1", "HumanoidRootPart"]
        .map(|name| player.entity(name).unwrap().clone());
    for entity in &mut shown {
        for cell in entity["rotation"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .flat_map(|row| row.as_array_mut().unwrap())
        {
            *cell = ((cell.as_f64().unwrap() * 100.0).round() / 100.0 + 0.0).into();
        }
    }
    player.seen["world"]["entities"] = Value::Null;
    let lines = [&player.seen].into_iter().chain(&shown).map(Value::to_string);
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"));
}

#[test]
fn the_compact_view_is_a_tenth_as_long_and_places_every_part() {
    let player = Player::new();
    let (full, compact) = (player.get("/observe"), player.get("/observe?view=compact"));
    assert!(compact.len() * 10 <= full.len(), "{} against {}", compact.len(), full.len());
    let compact: Value = serde_json::from_str(&compact).unwrap();
    let mut parts = 0;
    for group in compact["groups"].as_array().unwrap() {
        for row in group["parts"].as_array().unwrap().iter().map(|row| row.as_array().unwrap()) {
            let entity = player.entity(row[1].as_str().unwrap()).unwrap();
            let size = group.get("size").cloned().unwrap_or_else(|| row[5..8].into());
            assert_eq!(
                (point(&row[2..5].into()), point(&size)),
                (point(&entity["position"]), point(&entity["size"]))
            );
            assert_eq!(group["attributes"]["IsCarryable"], entity["attributes"]["IsCarryable"]);
            parts += 1;
        }
    }
    assert_eq!(parts, 35);
}

#[test]
fn the_guide_keeps_the_islands_secrets() {
    let guide = Player::new().get("/api.md").to_lowercase();
    assert!(["pickup", "place", "throw", "moveto"].iter().all(|action| guide.contains(action)));
    assert!(
        !["rock", "spire", "mesa", "range", "velocity"].iter().any(|secret| guide.contains(secret))
    );
}
