use serde_json::json;

use crate::island_with;
use crate::player::{Player, Point};

/// Stacks `Block_first` and the following cubes at a spot, from the west.
fn stack(player: &mut Player, first: u32, count: u32, [x, y, z]: Point) {
    for level in 0..count {
        player.walk(&[[x - 3.0, -1.0]]);
        player.fetch(&format!("Block_{}", first + level));
        player.walk(&[[x - 3.0, -1.0], [x - 3.0, z]]);
        player.place([x, y + 0.38 + 0.75 * f64::from(level), z]);
    }
}

/// The island with further cubes dropped at these places.
fn with_cubes(places: &[Point]) -> Player {
    let cubes: String = places.iter().map(|[x, y, z]| format!("v({x}, {y}, {z}),")).collect();
    Player::in_world(island_with("local CUBES = {", &format!("local CUBES = {{ {cubes}")), 1)
}

/// Stands south of the Spire and lobs `Block_1` at it from a jump.
fn lob(player: &mut Player, lean: f64) {
    player.fetch("Block_1");
    player.walk(&[[0.0, -10.0], [-15.0, -39.6], [-30.3, -39.6]]);
    player.act("Jump", json!({}));
    player.wait(12);
    player.act("Throw", json!({ "direction": [0, 1, lean] }));
    player.wait(600);
}

#[test]
fn an_untouched_island_scores_nothing() {
    let mut player = Player::new();
    player.wait(600);
    let scores = player.scores();
    assert_eq!([scores["many-5-towers"], scores["objects-on-spire"]], [Some(0.0); 2]);
    assert!(scores["throw-on-spire"].is_none() && scores["tallest-tower"] <= Some(2.0));
}

#[test]
fn a_tower_counts_once_it_has_stood_for_three_seconds_and_also_after_it_is_gone() {
    let mut player = Player::new();
    stack(&mut player, 1, 4, [3.0, 0.0, -8.0]);
    stack(&mut player, 5, 5, [3.0, 0.0, 6.0]);
    assert_eq!(player.scores()["many-5-towers"], Some(0.0));
    player.wait(180);
    player.pick_up("Block_5");
    player.wait(300);
    assert_eq!(
        [player.scores()["many-5-towers"], player.scores()["tallest-tower"]],
        [Some(1.0), Some(5.0)]
    );
}

#[test]
fn a_tower_on_a_mesa_is_no_tower() {
    let mut player = Player::new();
    stack(&mut player, 1, 5, [4.6, 2.0, 14.0]);
    player.wait(300);
    assert!((player.place_of("Block_5")[1] - 5.375).abs() < 0.02);
    assert_eq!(player.scores()["many-5-towers"], Some(0.0));
}

#[test]
fn a_wall_of_offset_cubes_is_no_tower_and_two_columns_side_by_side_are_two() {
    let row = |level: u32| {
        (0..5 - level).map(move |at| {
            [
                -10.0 + 0.8 * f64::from(at) + 0.4 * f64::from(level),
                0.375 + 0.75 * f64::from(level),
                10.0,
            ]
        })
    };
    let pyramid: Vec<Point> = (0..5).flat_map(row).collect();
    assert_eq!(with_cubes(&pyramid).scores()["many-5-towers"], Some(0.0));
    let columns: Vec<Point> = (0..10)
        .map(|at| [-10.0 + 0.75 * f64::from(at % 2), 0.375 + 0.75 * f64::from(at / 2), 10.0])
        .collect();
    assert_eq!(with_cubes(&columns).scores()["many-5-towers"], Some(2.0));
}

#[test]
fn objects_count_on_the_spire_and_on_each_other_but_not_at_its_foot() {
    let scores = with_cubes(&[
        [-30.0, 20.4, -33.0],
        [-30.0, 21.2, -33.0],
        [-31.2, 20.4, -34.0],
        [-27.6, 10.4, -32.0],
    ])
    .scores();
    assert_eq!([scores["objects-on-spire"], scores["throw-on-spire"]], [Some(3.0), None]);
}

#[test]
fn a_throw_scores_the_time_at_which_the_cube_came_to_rest() {
    let mut player = Player::new();
    lob(&mut player, 0.17);
    let (now, landed) =
        (player.seen["tick"].as_f64().unwrap() / 60.0, player.scores()["throw-on-spire"].unwrap());
    assert!((3.0..5.0).contains(&(landed - (now - 10.0))), "{landed} of {now}");
    player.walk(&[[-15.0, -39.0], [-12.0, -12.0]]);
    assert_eq!(player.leap([-18.0, -12.0]), 5.05);
    assert_eq!(player.scores()["throw-on-spire"], Some(landed));
}

#[test]
fn a_throw_after_climbing_does_not_count() {
    let mut player = Player::new();
    player.walk(&[[8.0, 11.0]]);
    assert_eq!(player.leap([8.0, 15.0]), 4.55);
    player.walk(&[[8.0, 5.0]]);
    lob(&mut player, 0.17);
    assert_eq!(
        [player.scores()["objects-on-spire"], player.scores()["throw-on-spire"]],
        [Some(1.0), None]
    );
}

#[test]
fn a_cube_that_bounces_off_the_spire_does_not_count() {
    let folder = island_with(
        "local CUBES = {",
        "
        local cube = things.cube('Bouncer', v(-33, 22, -33))
        cube:AddTag('Thrown')
        cube.AssemblyLinearVelocity = v(7, 0, 0)
        cube.Touched:Once(function(other) cube.Name = other.Name .. 'Toucher' end)
        local CUBES = {",
    );
    let mut player = Player::in_world(folder, 1);
    player.wait(600);
    assert!(player.place_of("SpireToucher")[1] < 19.0);
    assert_eq!(
        [player.scores()["objects-on-spire"], player.scores()["throw-on-spire"]],
        [Some(0.0), None]
    );
}
