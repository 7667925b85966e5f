use playlab_world_lua::{Folder, Refusal, World};
use serde_json::json;

use crate::{GROUND, build, fault, printed, run};

#[test]
fn timers_run_by_world_time_and_in_the_order_of_their_making() {
    let script = "
        task.delay(1, print, 'b'); task.delay(0.5, print, 'a'); task.delay(1, print, 'c')
        task.cancel(task.delay(0.1, print, 'never'))
        print(task.wait(1.5), time())
        print(RunService.Heartbeat:Wait() == 1 / 60, time() * 60)";
    assert_eq!(printed(script), ["a", "b", "c", "1.5 1.5", "true 90"]);
}

#[test]
fn a_touch_tells_the_speed_before_it_and_a_fall_destroys() {
    let script = format!(
        "{GROUND} local cube = Instance.new('Part'); cube.Position = Vector3.new(0, 5.5, 0)
        cube.Touched:Once(function(other, speed) print(other, math.round(speed)) end)
        local lost = Instance.new('Part'); lost.Position = Vector3.new(0, -199.9, 0)
        lost.Destroying:Connect(function() task.wait(); print(lost.Parent) end)"
    );
    assert_eq!(printed(&script), ["nil", "Ground 10"]);
}

#[test]
fn parts_keep_their_properties_and_answer_queries() {
    let script = format!(
        "{GROUND} local p = Instance.new('Part'); p.Orientation = Vector3.new(0, 30, 0)
        p:SetAttribute('Age', 3); p:AddTag('Old')
        local q = p:Clone(); q.Position = Vector3.new(5, 3, 0)
        print(math.round(q.Orientation.Y), q:GetAttribute('Age'), #CollectionService:GetTagged('Old'))
        print(#workspace:GetPartsInPart(p), #workspace:GetPartsInPart(q), workspace:GetPartCount())
        print(workspace:Raycast(Vector3.new(5, 9, 0), Vector3.yAxis * -20).Distance)
        print(game:GetService('Workspace'):FindFirstChild('Ground') == ground, Vector3.new(3, 4).Magnitude)"
    );
    assert_eq!(printed(&script), ["30 3 2", "1 0 3", "5.5", "true 5"]);
}

#[test]
fn an_error_names_its_file_and_line() {
    let cases = [
        ("\nlocal = 1", "main.luau:2: Expected identifier"),
        ("\nfor k in do end", "main.luau:2: Expected identifier when parsing expression, got 'do'"),
        ("\n\nlocal x = nil; x.y = 1", "main.luau:3: attempt to index nil"),
        ("task.delay(1, function()\nerror('late') end)", "main.luau:2: late"),
        ("\nInstance.new('Part').Sise = 1", "main.luau:2: \"Sise\" cannot be set"),
        ("\nInstance.new('Part').Size = Vector3.one * 1e30", "main.luau:2: each side of a size"),
        ("\nInstance.new('Part').Position = 3", "main.luau:2: expected a Vector3"),
        ("\nrequire('./absent')", "main.luau:2: the world's folder has no absent.luau"),
        ("\nerror({})", "main.luau:2: an error was raised with a table"),
        (
            "\nfor _ = 1, 6000 do Instance.new('Part') end",
            "main.luau:2: a world may hold at most 5000",
        ),
    ];
    for (script, start) in cases {
        assert!(fault(script).starts_with(start), "{}", fault(script));
    }
    let files =
        [("main.luau", "require('./rule')()"), ("rule.luau", "return function()\nboom() end")];
    let fault = World::new(Folder::new(files).unwrap(), 1).err().unwrap();
    assert_eq!((&*fault.file, fault.line), ("rule.luau", Some(2)));
}

#[test]
fn whoever_joined_first_acts_first() {
    let script = "Actions:Bind('Wave', function(player, data) print(player.Name, data.n) end)";
    let mut world = World::with_seats(Folder::new([("main.luau", script)]).unwrap(), 1, 2).unwrap();
    let (ada, bo) = (world.join("Ada").unwrap(), world.join("Bo").unwrap());
    assert_eq!(world.join("Cy"), Err(Refusal::Full));
    for (player, n) in [(bo, 1), (ada, 2), (bo, 3)] {
        world.act(player, "Wave", &json!({ "n": n })).unwrap();
    }
    world.tick().unwrap();
    assert_eq!(world.take_printed(), ["Ada 2", "Bo 1", "Bo 3"]);
    world.leave(ada).unwrap();
    assert_eq!(world.act(ada, "Wave", &json!({})), Err(Refusal::Stranger));
    assert!(world.join("Cy").is_ok());
}

#[test]
fn a_body_that_falls_respawns() {
    let script = "Players.PlayerAdded:Connect(function(player)
        player.CharacterAdded:Connect(function(body) print(body.Position.Y, time() > 1) end) end)";
    let mut world = build(script).unwrap();
    world.join("Ada").unwrap();
    run(&mut world, 120).unwrap();
    assert_eq!(world.take_printed(), ["5 false", "5 true"]);
}

#[test]
fn inputs_and_chat_have_limits() {
    let mut world = build(GROUND).unwrap();
    let ada = world.join("Ada").unwrap();
    assert!((0..64).all(|_| world.act(ada, "Jump", &json!(null)).is_ok()));
    assert_eq!(world.act(ada, "Jump", &json!(null)), Err(Refusal::QueueFull(64)));
    assert!(world.say(ada, &"é".repeat(501)).is_err() && world.say(ada, "").is_err());
    assert!((0..10_000).all(|_| world.say(ada, &"é".repeat(500)).is_ok()));
    assert_eq!(world.say(ada, "more"), Err(Refusal::ChatFull(10_000)));
    assert_eq!(world.tick(), Ok(()));
}

#[test]
fn only_the_start_of_the_last_printed_lines_is_kept() {
    let lines = printed("for n = 1, 1001 do print(n, ('x'):rep(2000)) end");
    assert_eq!((lines.len(), lines[0].len(), &lines[0][..3]), (1000, 1000, "2 x"));
}
