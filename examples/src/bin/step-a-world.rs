//! Walks on the island with no server, and verifies the recording by simulating it again.

use playlab_world_lua::World;
use serde_json::json;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new(playlab_island::island(), 1)?;
    let ada = world.join("Ada")?;
    world.act(ada, "MoveTo", &json!({ "position": [-10, 0, 0] }))?;
    for _ in 0..120 {
        world.tick()?;
    }
    let at = world.scene().get(world.players()[0].body)?.pose().translation;
    println!("Ada stands at x {:.0}, y {:.2}", at.x, at.y);

    let again = World::resume(&world.recording())?;
    println!("{} ticks verified", again.now());
    Ok(())
}
