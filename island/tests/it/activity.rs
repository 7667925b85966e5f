//! Each activity is first nearly done, which must not count, and then done.

use playlab_island::activity::{Episode, Kind};
use serde_json::json;

use crate::player::{Player, Point};

impl Player {
    fn episodes(&self, kind: Kind) -> Vec<Episode> {
        self.activity().episodes.into_iter().filter(|episode| episode.kind == kind).collect()
    }

    fn did(&self, kind: Kind) -> Vec<String> {
        self.episodes(kind).into_iter().map(|episode| episode.detail).collect()
    }

    #[track_caller]
    fn has_not(&self, kind: Kind) {
        assert_eq!(self.did(kind), [""; 0]);
    }

    /// Carries cubes from `first` on to these points, and lets them stand.
    fn lay(&mut self, first: usize, points: impl IntoIterator<Item = Point>) {
        for (number, at) in (first..).zip(points) {
            self.fetch(&format!("Block_{number}"));
            self.walk(&[[at[0], at[2] - 4.0]]);
            self.place(at);
        }
        self.wait(200);
    }

    fn throw(&mut self, direction: Point, speed: f64) {
        let result = self.act("Throw", json!({ "direction": direction, "speed": speed }));
        assert_eq!(result, "ThrowSuccess");
    }

    /// Throws a cube level, so that it comes down about `x, z` after 1.72 s.
    fn lob(&mut self, cube: &str, [x, z]: [f64; 2]) {
        self.fetch(cube);
        self.walk(&[[x, z - 12.0]]);
        let [from_x, _, from_z] = self.position();
        let (dx, dz) = (x - from_x, z - from_z);
        self.throw([dx, 0.0, dz], (dx.hypot(dz) - 1.75) / 1.72);
        self.wait(400);
    }
}

fn row(z: f64, count: usize) -> impl Iterator<Item = Point> {
    (0..count).map(move |index| [-2.0 * index as f64, 0.375, z])
}

fn column(x: f64, height: usize) -> impl Iterator<Item = Point> {
    (0..height).map(move |level| [x, 0.38 + 0.755 * level as f64, -10.0])
}

#[test]
fn the_starting_pile_and_the_rock_on_its_plateau_are_nobodys_work() {
    let mut player = Player::new();
    player.wait(600);
    let activity = player.activity();
    assert_eq!((activity.episodes, activity.records.firsts.len()), (vec![], 0));
}

#[test]
fn a_walk_covers_ten_units() {
    let mut player = Player::new();
    player.walk(&[[0.0, -8.0]]);
    player.wait(200);
    player.has_not(Kind::Walk);
    let start = player.seen["tick"].as_u64().unwrap();
    player.walk(&[[0.0, -38.0]]);
    let [walk] = &player.episodes(Kind::Walk)[..] else { panic!() };
    assert!(walk.from_tick.0.abs_diff(start) < 10 && walk.to_tick.0.abs_diff(start + 112) < 10);
}

#[test]
fn a_rest_is_half_a_minute_without_an_action() {
    let mut player = Player::new();
    for _ in 0..3 {
        player.wait(1200);
        player.act("Stop", json!({}));
    }
    player.has_not(Kind::Rest);
    player.wait(2400);
    assert_eq!(player.did(Kind::Rest), ["40 s"]);
}

#[test]
fn a_climb_ends_on_a_higher_mesa() {
    let mut player = Player::new();
    player.walk(&[[-12.0, -12.0]]);
    player.leap([-10.0, -12.0]);
    player.has_not(Kind::Climb);
    for to in [[-19.0, -14.0], [-22.0, -18.0], [-26.0, -23.5], [-22.0, -18.0]] {
        player.leap(to);
    }
    assert_eq!(player.did(Kind::Climb), ["onto TowerBase"]);
    let records = player.activity().records;
    assert_eq!(records.height, 7.0);
    assert_eq!(Vec::from_iter(records.mesas), ["SteppingStone", "TallMesa", "TowerBase"]);
}

#[test]
fn a_hop_does_not_touch_the_ground() {
    let mut player = Player::new();
    player.lay(1, [0.0, -5.0, -10.0].map(|x| [x, 0.375, 10.0]));
    player.walk(&[[0.0, 6.0]]);
    for to in [[0.0, 10.0], [-2.5, 6.0], [-5.0, 10.0], [-5.0, 10.0], [0.0, 6.0]] {
        player.leap(to);
    }
    player.has_not(Kind::Hop);
    for x in [0.0, -5.0, -10.0] {
        assert!(player.leap([x, 10.0]) > 3.0);
    }
    assert_eq!(player.did(Kind::Hop), ["2 in a row"]);
}

#[test]
fn a_tower_is_three_cubes_that_stand_and_counts_once() {
    let mut player = Player::new();
    player.lay(1, column(0.0, 2));
    player.fetch("Block_3");
    player.walk(&[[0.0, -6.0]]);
    player.place([0.0, 1.89, -10.0]);
    player.pick_up("Block_3");
    player.place([3.0, 0.375, -6.0]);
    player.wait(200);
    player.has_not(Kind::Tower);
    player.lay(3, column(0.0, 5).skip(2));
    let [tower] = &player.episodes(Kind::Tower)[..] else { panic!() };
    assert_eq!(tower.detail, "5 cubes");
    assert_eq!(tower.picture.as_ref().unwrap().matches("<rect x").count(), 5);
    player.has_not(Kind::Pattern);
}

#[test]
fn a_pattern_is_five_objects_laid_together_and_a_new_layout_is_a_new_one() {
    let mut player = Player::new();
    player.lay(1, row(5.0, 4).chain([[-20.0, 0.375, 5.0]]));
    player.has_not(Kind::Pattern);
    player.lay(6, row(5.0, 6).skip(4));
    let [pattern] = &player.episodes(Kind::Pattern)[..] else { panic!() };
    assert_eq!(pattern.detail, "6 objects");
    assert_eq!(pattern.picture.as_ref().unwrap().matches("<rect x").count(), 6);
    player.lay(1, row(9.0, 7));
    assert_eq!(player.did(Kind::Pattern), ["6 objects", "7 objects"]);
}

#[test]
fn decorations_are_placed_on_a_mesa_and_not_thrown() {
    let mut player = Player::new();
    player.lob("Block_1", [8.0, 17.0]);
    assert!(player.place_of("Block_1")[1] > 2.0);
    player.lay(2, [[8.0, 0.375, 12.0]]);
    player.has_not(Kind::Decorate);
    player.lay(3, [[6.0, 2.38, 14.0], [8.0, 2.38, 13.6]]);
    assert_eq!(player.did(Kind::Decorate), ["2 on LowStep"]);
}

#[test]
fn a_throw_needs_an_object_and_a_jump_throw_the_way_up() {
    let mut player = Player::new();
    player.act("Throw", json!({ "direction": [0, 1, 0] }));
    player.lay(1, row(5.0, 1));
    player.has_not(Kind::Throw);
    for (cube, delay) in [("Block_2", 60), ("Block_3", 20), ("Block_4", 3), ("Block_5", 0)] {
        assert_eq!(player.did(Kind::JumpThrow).len(), usize::from(delay == 0));
        player.fetch(cube);
        player.act("Jump", json!({}));
        (0..delay).for_each(|_| player.wait(1));
        player.throw([-0.2, 1.0, 0.0], 10.0);
        player.wait(500);
    }
    assert_eq!((player.did(Kind::Throw).len(), player.did(Kind::JumpThrow).len()), (4, 2));
}

#[test]
fn juggling_needs_real_flight() {
    let mut player = Player::new();
    player.fetch("Block_1");
    player.walk(&[[0.0, 0.0]]);
    let toss = |player: &mut Player, times, ticks| {
        for _ in 0..times {
            player.throw([1.0, 0.0, 0.0], 0.5);
            player.wait(ticks);
            player.pick_up("Block_1");
        }
    };
    toss(&mut player, 50, 1);
    // These have just hit the ground, and are not yet at rest.
    toss(&mut player, 4, 112);
    toss(&mut player, 4, 200);
    assert!(!player.activity().records.firsts.contains_key("catch"));
    toss(&mut player, 2, 70);
    player.has_not(Kind::Juggle);
    toss(&mut player, 4, 70);
    assert_eq!(player.did(Kind::Juggle), ["6 catches"]);
}

#[test]
fn a_rock_smash_makes_cubes() {
    let mut player = Player::new();
    player.walk(&[[-31.0, 22.0]]);
    player.pick_up("Rock_1");
    player.place([-27.0, 1.1, 20.0]);
    player.has_not(Kind::RockSmash);
    player.pick_up("Rock_1");
    player.throw([0.0, 0.0, -1.0], 10.0);
    player.wait(300);
    let made = player.entities().iter().filter(|it| it["name"].to_string().contains("Impact"));
    assert_eq!(player.did(Kind::RockSmash), [format!("Rock_1 gave {}", made.count())]);
}

#[test]
fn bowling_knocks_over_what_was_set_up() {
    let mut player = Player::new();
    let [x, _, z] = player.place_of("Block_11");
    player.lob("Block_12", [x, z]);
    player.lay(1, column(0.0, 4));
    player.lob("Block_5", [3.0, -10.0]);
    player.has_not(Kind::Bowling);
    player.lob("Block_6", [0.0, -9.0]);
    assert_eq!(player.did(Kind::Bowling).len(), 1);
}

#[test]
fn a_ring_shot_is_thrown_into_the_ring() {
    let mut player = Player::new();
    player.walk(&[[28.0, -30.0]]);
    player.fetch("Ring_1");
    player.walk(&[[28.0, -30.0], [0.0, 4.0]]);
    player.place([0.0, 0.3, 9.0]);
    player.lay(1, [[0.0, 0.38, 9.0]]);
    player.lob("Block_1", [-4.0, 9.0]);
    player.has_not(Kind::RingShot);
    player.lob("Block_2", [0.0, 8.6]);
    assert_eq!(player.did(Kind::RingShot).len(), 1, "{:?}", player.place_of("Block_2"));
}

#[test]
fn the_ring_thrown_over_a_cube_is_a_ring_shot_too() {
    let mut player = Player::new();
    player.lay(1, [[0.0, 0.375, 9.0]]);
    player.walk(&[[28.0, -30.0]]);
    player.lob("Ring_1", [20.0, -25.0]);
    player.has_not(Kind::RingShot);
    player.lob("Ring_1", [0.0, 8.8]);
    assert_eq!(player.did(Kind::RingShot).len(), 1, "{:?}", player.place_of("Ring_1"));
}

#[test]
fn an_object_is_lost_once_it_has_left_the_world() {
    let mut player = Player::new();
    player.lob("Block_1", [20.0, -30.0]);
    player.has_not(Kind::ObjectLost);
    player.fetch("Block_2");
    player.walk(&[[20.0, -46.0]]);
    player.throw([0.0, 0.0, -1.0], 10.0);
    player.wait(600);
    assert_eq!(player.did(Kind::ObjectLost), ["Block_2"]);
}
