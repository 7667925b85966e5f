//! Values that third parties measured on the paper's engine.

use serde_json::json;

use crate::player::Player;

/// From the open ground to the Summit, giving the height after each jump.
fn climb_to_the_summit(player: &mut Player) -> [f64; 4] {
    player.walk(&[[-12.0, -12.0]]);
    [[-19.0, -14.0], [-22.0, -18.0], [-26.0, -23.5], [-27.0, -28.0]].map(|to| player.leap(to))
}

#[test]
fn a_body_stands_at_2_55_and_jumps_to_9_22() {
    let mut player = Player::new();
    assert_eq!(player.position(), [0.0, 2.55, 0.0]);
    player.act("Jump", json!({}));
    assert_eq!(player.peak(40, |it| it.position()[1]), 9.22);
    assert_eq!(player.position(), [0.0, 2.55, 0.0]);
}

#[test]
fn four_jumps_lead_to_the_summit() {
    assert_eq!(climb_to_the_summit(&mut Player::new()), [5.05, 8.55, 9.55, 12.55]);
}

#[test]
fn a_cube_thrown_straight_up_peaks_at_19_57_and_from_a_jump_at_51_92() {
    for (jumps, peak) in [(false, 19.57), (true, 51.92)] {
        let mut player = Player::new();
        player.fetch("Block_1");
        player.walk(&[[0.0, 0.0]]);
        if jumps {
            player.act("Jump", json!({}));
            player.wait(3);
        }
        player.act("Throw", json!({ "direction": [0, 1, 0], "speed": 10 }));
        assert_eq!(player.peak(200, |it| it.place_of("Block_1")[1]), peak);
    }
}

#[test]
fn the_spire_is_reached_from_the_summit_only_by_a_step_of_rock_and_cubes() {
    let mut player = Player::new();
    let step = [("Rock_1", 11.06), ("Block_1", 12.5), ("Block_2", 13.25)];
    for (name, height) in step {
        if name == "Rock_1" {
            player.walk(&[[-31.0, 22.0]]);
            player.pick_up(name);
        } else {
            player.fetch(name);
        }
        player.walk(&[[0.0, 0.0]]);
        player.walk(&[[-12.0, -12.0]]);
        for to in [[-19.0, -14.0], [-22.0, -18.0], [-26.0, -23.5], [-25.2, -27.2]] {
            player.leap(to);
        }
        player.place([-28.6, height, -29.4]);
        player.walk(&[[-15.0, -30.0], [0.0, 0.0]]);
    }
    climb_to_the_summit(&mut player);
    player.walk(&[[-25.5, -32.5]]);
    assert_eq!(player.leap([-30.0, -33.0]), 12.55);
    player.walk(&[[-25.5, -32.5]]);
    assert!((player.leap([-28.6, -29.4]) - 16.15).abs() < 0.02, "{:?}", player.position());
    assert_eq!(player.leap([-30.0, -33.0]), 22.55);
}

#[test]
fn the_rock_thrown_off_its_plateau_gives_five_cubes() {
    let mut player = Player::new();
    player.walk(&[[-28.0, 22.0]]);
    assert_eq!(player.leap([-28.0, 25.5]), 4.55);
    player.pick_up("Rock_1");
    player.act("Throw", json!({ "direction": [0, -0.2, -1], "speed": 10 }));
    player.wait(600);
    let names = player.entities()[36..].iter().map(|entity| entity["name"].as_str().unwrap());
    assert_eq!(
        names.collect::<Vec<_>>(),
        (13..=17).map(|n| format!("ImpactBlock_{n}")).collect::<Vec<_>>()
    );
}

#[test]
fn a_cube_may_be_placed_flush_with_the_ground_and_no_lower() {
    for number in 1..=12 {
        let mut player = Player::new();
        player.fetch(&format!("Block_{number}"));
        player.walk(&[[0.0, 0.0]]);
        let mut place = |y: f64| player.act("Place", json!({ "position": [3, y, 0] }));
        assert_eq!([place(0.374), place(0.375)], ["PlaceFailed:Occupied", "PlaceSuccess"]);
    }
}

#[test]
fn a_jump_is_swallowed_while_the_body_walks_against_a_wall() {
    let mut player = Player::new();
    player.walk(&[[8.0, 5.0], [8.0, 18.0]]);
    player.act("Jump", json!({}));
    assert_eq!(player.peak(40, |it| it.position()[1]), 2.55);
    player.act("Stop", json!({}));
    assert_eq!(player.leap([8.0, 18.0]), 4.55);
}
