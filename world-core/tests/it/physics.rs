use playlab_world_core::*;

use crate::{at, cube, fixed, meadow, position, run};

#[test]
fn a_tower_of_forty_stands_while_kept_awake() {
    let mut scene = meadow();
    let mut tower = Vec::new();
    for level in 0..40 {
        // As a builder places them: one by one, a little high and never quite in line.
        let aside = 0.01 * (level % 3 - 1) as f32;
        tower.push(cube(&mut scene, at(aside, 0.385 + 0.75 * level as f32, -aside)));
        run(&mut scene, 20);
    }
    for _ in 0..3600 {
        let lowest = scene.get(tower[0]).unwrap();
        scene.set_motion(tower[0], lowest.velocity(), lowest.spin()).unwrap();
        scene.step();
        assert_eq!(scene.awake(), 40);
    }
    let top = position(&scene, tower[39]);
    assert!(top.y > 29.4 && top.x.hypot(top.z) < 0.3, "the top is at {top}");
}

#[test]
fn no_fast_cube_passes_through_a_thin_wall() {
    for shot in 0..1000 {
        let mut scene = Scene::default();
        fixed(&mut scene, [1.0, 100.0, 100.0], at(10.0, 0.0, 0.0));
        let bullet = cube(&mut scene, at(shot as f32 * 0.0037, 0.0, 0.0));
        let speed = 20.0 + (shot % 10) as f32 * 10.0;
        scene.set_motion(bullet, Vector::X * speed, Vector::Y * (shot % 2 * 8) as f32).unwrap();
        run(&mut scene, 40);
        assert!(position(&scene, bullet).x < 10.0, "shot {shot} passed");
    }
}

#[test]
fn a_sleeping_stack_falls_when_its_base_is_taken() {
    let takings: [fn(&mut Scene, PartId); 3] = [
        |scene, id| scene.remove(id),
        |scene, id| scene.set_pose(id, at(9.0, 0.375, 0.0)).unwrap(),
        |scene, id| scene.edit(id, |it| (it.anchored, it.can_collide) = (true, false)).unwrap(),
    ];
    for (take, anchored) in takings.into_iter().flat_map(|take| [(take, false), (take, true)]) {
        let mut scene = meadow();
        let base = cube(&mut scene, at(0.0, 0.375, 0.0));
        scene.edit(base, |part| part.anchored = anchored).unwrap();
        let top = cube(&mut scene, at(0.0, 1.125, 0.0));
        run(&mut scene, 120);
        assert_eq!((scene.awake(), scene.supports(top)), (0, vec![base]));
        take(&mut scene, base);
        run(&mut scene, 120);
        assert!(position(&scene, top).y < 0.4);
    }
}

#[test]
fn a_cube_falls_through_a_rings_hole_and_not_through_its_band() {
    for (x, height) in [(0.0, 0.375), (1.52, 5.655)] {
        let mut scene = meadow();
        let ring = fixed(&mut scene, [3.6, 0.56, 3.6], at(0.0, 5.0, 0.0));
        scene.edit(ring, |part| part.shape = Shape::Ring).unwrap();
        let dropped = cube(&mut scene, at(x, 6.0, 0.0));
        run(&mut scene, 180);
        assert!((position(&scene, dropped).y - height).abs() < 0.02);
    }
}

#[test]
fn a_rolling_ball_comes_to_rest() {
    let mut scene = meadow();
    let ball = cube(&mut scene, at(0.0, 0.375, 0.0));
    scene.edit(ball, |part| part.shape = Shape::Ball).unwrap();
    scene.set_motion(ball, Vector::X * 10.0, Vector::ZERO).unwrap();
    run(&mut scene, 1200);
    assert_eq!(scene.awake(), 0);
}

#[test]
fn numbers_that_would_poison_the_physics_are_refused() {
    let mut scene = meadow();
    let id = cube(&mut scene, at(0.0, 1.0, 0.0));
    for bad in [f32::NAN, f32::INFINITY, 1e30] {
        assert!(scene.add(Part::new("Bad", [bad, 1.0, 1.0]), Pose::IDENTITY).is_err());
        assert!(scene.set_pose(id, at(bad, 0.0, 0.0)).is_err());
        assert!(scene.set_motion(id, Vector::splat(bad), Vector::ZERO).is_err());
        assert!(scene.edit(id, |part| part.density = bad).is_err());
    }
    run(&mut scene, 60);
    assert!((position(&scene, id).y - 0.375).abs() < 0.01);
}

#[test]
fn a_full_scene_refuses_one_more_part() {
    let mut scene = Scene::default();
    let mut add = || scene.add(Part::new("Cube", [1.0; 3]), Pose::IDENTITY);
    assert!((0..MAX_PARTS).all(|_| add().is_ok()));
    assert_eq!(add(), Err(SceneError::Full));
}

#[test]
fn queries_see_a_part_before_any_step() {
    let mut scene = meadow();
    let (a, b) = (cube(&mut scene, at(0.0, 0.375, 0.0)), cube(&mut scene, at(5.0, 5.0, 5.0)));
    assert_eq!(scene.overlapping(b, at(0.75, 0.375, 0.0)).unwrap(), []);
    assert_eq!(scene.overlapping(b, at(0.749, 0.375, 0.0)).unwrap(), [a]);
    assert_eq!(scene.overlapping(b, at(0.0, 0.375, 0.0)).unwrap(), [a]);
    let hit = scene.raycast(Vector::Y * 3.0, Vector::NEG_Y * 10.0).unwrap();
    assert_eq!((hit.part, hit.distance), (a, 2.25));
}
