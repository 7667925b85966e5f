use std::collections::BTreeSet;

use playlab_world_lua::{Goals, World};

#[test]
fn every_seed_gives_a_sound_world_of_its_own() {
    let mut layouts = BTreeSet::new();
    for seed in 0..40 {
        let mut world = World::new(playlab_island::wilds(), seed).unwrap();
        world.join("Ada").unwrap();
        let parts = world.scene().count();
        (0..600).for_each(|_| world.tick().unwrap());
        assert_eq!(world.scene().count(), parts, "seed {seed} lost or gained a part by itself");
        let scores: Vec<_> =
            Goals::score(&world.recording()).unwrap().into_iter().map(|it| it.1).collect();
        assert_eq!(scores[1..], [Some(0.0), None]);
        let places: Vec<_> = world.scene().parts().map(|(_, it)| it.pose().translation).collect();
        layouts.insert(format!("{places:?}"));
    }
    assert_eq!(layouts.len(), 40);
}
