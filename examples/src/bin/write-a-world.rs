//! A world and its goal in a few lines of Luau.

use playlab_world_lua::{Folder, Goals, World};

const RULES: &str = r#"
local floor = Instance.new("Part")
floor.Anchored, floor.Size, floor.Position = true, Vector3.new(40, 2, 40), -Vector3.yAxis

Actions:Bind("Wish", function(player: Player): string?
    Instance.new("Part").Position = player.Character.Position + Vector3.new(3, 0, 0)
    return "WishGranted"
end)
"#;

const GOALS: &str = r#"
local function count(moment: Moment): number?
    return #moment.Standing
end
return { { Name = "wishes", Task = "Have many things standing.", Score = count } }
"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new(Folder::new([("main.luau", RULES), ("goals.luau", GOALS)])?, 1)?;
    let ada = world.join("Ada")?;
    for tick in 0..600 {
        if [60, 180].contains(&tick) {
            world.act(ada, "Wish", &serde_json::Value::Null)?;
        }
        world.tick()?;
    }
    for (goal, score) in Goals::score(&world.recording())? {
        println!("{}: {}", goal.name, score.unwrap_or_default());
    }
    Ok(())
}
