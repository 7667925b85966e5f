use playlab_world_core::PlayerId;
use playlab_world_lua::World;
use serde_json::json;

/// The size of an hour's recording, in which `play` may act before each tick.
fn hour(mut play: impl FnMut(&mut World, PlayerId, u64)) -> u64 {
    let mut world = World::new(playlab_island::island(), 1).unwrap();
    let ada = world.join("Ada").unwrap();
    for tick in 0..216_000 {
        play(&mut world, ada, tick);
        world.tick().unwrap();
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    world.recording().save(file.path()).unwrap();
    file.path().metadata().unwrap().len()
}

#[test]
fn an_hour_of_rest_takes_under_50_kb() {
    assert!(hour(|_, _, _| {}) < 50_000);
}

#[test]
fn an_hour_of_fetching_and_throwing_without_a_break_takes_under_2_mb() {
    let mut throws = 0;
    let size = hour(|world, ada, tick| {
        let name = format!("Block_{}", tick / 120 % 12 + 1);
        let cube =
            world.scene().parts().find(|(_, it)| it.part().name == name).map(|(_, it)| it.pose());
        let at = cube.unwrap().translation;
        let (kind, data) = match tick % 120 {
            0 | 40 => ("MoveTo", json!({ "position": at.to_array() })),
            100 => ("Pickup", json!({ "position": at.to_array() })),
            110 => ("Throw", json!({ "direction": [-at.x, 20.0, -at.z] })),
            _ => return,
        };
        throws += usize::from(kind == "Throw" && at.y > 6.0);
        world.act(ada, kind, &data).unwrap();
    });
    assert!(throws > 1000 && size < 2_000_000, "{throws} throws in {size} bytes");
}
