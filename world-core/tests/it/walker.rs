use playlab_world_core::*;
use proptest::prelude::*;

use crate::{at, cube, fixed, meadow, position, run};

fn stand(scene: &mut Scene) -> PartId {
    let body = scene.add_walker("Body", Gait::default(), Vector::Y * 5.0).unwrap();
    run(scene, 30);
    body
}

fn walk(scene: &mut Scene, body: PartId, x: f32, z: f32) -> Vector {
    scene.walker_mut(body).unwrap().walk_to(Vector::new(x, 0.0, z));
    run(scene, 120);
    position(scene, body)
}

#[test]
fn a_body_walks_up_a_ledge_of_one_and_no_higher() {
    for (height, expected) in
        [(1.0, Vector::new(10.0, 3.55, 0.0)), (1.1, Vector::new(3.95, 2.55, 0.0))]
    {
        let mut scene = meadow();
        fixed(&mut scene, [10.0, height, 10.0], at(10.0, height / 2.0, 0.0));
        let body = stand(&mut scene);
        let end = walk(&mut scene, body, 10.0, 0.0);
        assert!((end.x - expected.x).abs() <= 0.5 && (end.y - expected.y).abs() < 1e-3, "{end}");
    }
}

#[test]
fn a_body_stands_on_a_loose_cube_without_moving_it() {
    let mut scene = meadow();
    let step = cube(&mut scene, at(5.0, 0.375, 0.0));
    let body = stand(&mut scene);
    let before = position(&scene, step);
    assert!((walk(&mut scene, body, 5.0, 0.0).y - 3.3).abs() < 0.01);
    assert_eq!(scene.walker(body).unwrap().floor(), Some(step));
    assert!(position(&scene, step).distance(before) < 1e-3);
    scene.remove(step);
    run(&mut scene, 30);
    assert!((position(&scene, body).y - 2.55).abs() < 1e-3);
}

#[test]
fn a_ceiling_ends_a_jump() {
    let mut scene = meadow();
    fixed(&mut scene, [10.0, 1.0, 10.0], at(0.0, 8.5, 0.0));
    let body = stand(&mut scene);
    scene.walker_mut(body).unwrap().jump();
    let heights = (0..60).map(|_| (scene.step(), position(&scene, body).y).1);
    assert!((heights.fold(0.0, f32::max) - 5.45).abs() < 1e-3);
}

#[test]
fn a_body_walks_up_a_ramp() {
    let mut scene = meadow();
    let slope = Pose::from_parts(Vector::X * 12.0, Rotation::from_rotation_z(0.3));
    fixed(&mut scene, [30.0, 1.0, 10.0], slope);
    let body = stand(&mut scene);
    assert!(walk(&mut scene, body, 22.0, 0.0).y > 6.0);
}

#[test]
fn what_lies_on_a_bodys_head_falls_when_it_leaves() {
    let mut scene = meadow();
    let body = stand(&mut scene);
    let hat = cube(&mut scene, at(0.0, 6.0, 0.0));
    run(&mut scene, 180);
    assert_eq!(scene.supports(hat), [body]);
    walk(&mut scene, body, 10.0, 0.0);
    assert!(position(&scene, hat).y < 1.0);
}

proptest! {
    #[test]
    fn a_body_never_enters_a_fixed_part(
        parts in prop::collection::vec((0..4_usize, 5.0..12_f32, -8.0..8_f32, 0.0..6_f32, 0.0..3_f32), 1..8),
        moves in prop::collection::vec((-5.0..20_f32, -10.0..10_f32, any::<bool>()), 1..8),
    ) {
        let mut scene = meadow();
        for (shape, x, z, y, turn) in parts {
            let pose = Pose::from_parts(Vector::new(x, y, z), Rotation::from_scaled_axis(Vector::new(turn, y, 0.0)));
            let id = fixed(&mut scene, [3.0, 2.0, 4.0], pose);
            scene.edit(id, |part| part.shape = Shape::ALL[shape]).unwrap();
        }
        let body = stand(&mut scene);
        // A slimmer twin, since parry's contacts between round shapes are approximate.
        let mut probe = Part::new("Probe", [1.8, 4.8, 1.8]);
        (probe.shape, probe.anchored, probe.can_collide) = (Shape::Cylinder, true, false);
        let probe = scene.add(probe, Pose::IDENTITY).unwrap();
        for (x, z, jump) in moves {
            let walker = scene.walker_mut(body).unwrap();
            walker.walk_to(Vector::new(x, 0.0, z));
            if jump {
                walker.jump();
            }
            for _ in 0..45 {
                scene.step();
                let inside = scene.overlapping(probe, scene.get(body).unwrap().pose()).unwrap();
                prop_assert_eq!(inside, [body]);
            }
        }
    }
}
