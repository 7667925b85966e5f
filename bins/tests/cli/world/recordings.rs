use std::fs;
use std::thread::sleep;
use std::time::Duration;

use playlab_world_core::Recording;
use playlab_world_lua::World;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Serving, replay, world};

fn walk_to(x: u32) -> Value {
    json!({ "type": "MoveTo", "data": { "position": [x, 0, 0] } })
}

#[test]
fn a_signal_closes_a_recording_that_verifies_scores_and_holds_no_token() {
    let here = tempfile::tempdir().unwrap();
    for (signal, file) in [("-INT", "a.rec"), ("-TERM", "b.rec")] {
        let serving = Serving::start(here.path(), &format!("--record {file}"));
        let (seen, token) = (serving.post("/input", &walk_to(9)), serving.token.clone());
        assert_eq!(serving.end(signal).0, Some(0));
        let replayed = replay(here.path(), file);
        assert!(replayed["verified"] == true && replayed["closed"] == true);
        assert!(replayed["ticks"].as_u64() >= seen["tick"].as_u64());
        assert!(
            !String::from_utf8_lossy(&fs::read(here.path().join(file)).unwrap()).contains(&token)
        );
    }
    let scores = world(here.path(), 0, "score a.rec --json").0;
    assert_eq!(
        scores.trim(),
        r#"{"many-5-towers":0,"objects-on-spire":0,"tallest-tower":0,"throw-on-spire":null}"#
    );
    assert!(world(here.path(), 2, "serve --port 0 --record a.rec").1.contains("exists already"));
}

#[test]
fn after_kill_9_the_recording_verifies_up_to_what_a_client_saw_a_second_earlier() {
    for clock in ["realtime", "stepped"] {
        let here = tempfile::tempdir().unwrap();
        let serving = Serving::start(here.path(), &format!("--clock {clock} --record a.rec"));
        serving.post("/input", &walk_to(9));
        let seen =
            serving.post("/wait", &json!({ "seconds": if clock == "stepped" { 600 } else { 1 } }));
        sleep(Duration::from_secs(1));
        serving.end("-KILL");
        let replayed = replay(here.path(), "a.rec");
        assert!(replayed["closed"] == false && replayed["ticks"].as_u64() >= seen["tick"].as_u64());
    }
}

#[test]
fn a_fork_goes_on_to_the_same_end_with_the_same_inputs() {
    let here = tempfile::tempdir().unwrap();
    let finish = |serving: Serving| {
        serving.post("/input", &walk_to(15));
        serving.post("/wait", &json!({ "ticks": 200 }));
        serving.end("-TERM");
    };
    let serving = Serving::start(here.path(), "wilds --seed 9 --clock stepped --record a.rec");
    serving.post("/wait", &json!({ "ticks": 50 }));
    finish(serving);
    world(here.path(), 0, "fork a.rec --at 50 --out b.rec");
    assert_eq!(replay(here.path(), "b.rec")["ticks"], 50);
    finish(Serving::start(here.path(), "--resume b.rec --clock stepped"));
    assert_eq!(replay(here.path(), "b.rec"), replay(here.path(), "a.rec"));
    assert!(
        world(here.path(), 2, "fork a.rec --at 999 --out c.rec").1.contains("ends at tick 252")
    );
}

#[test]
fn a_damaged_or_foreign_file_is_refused() {
    let here = tempfile::tempdir().unwrap();
    let path = here.path().join("a.rec");
    World::new(playlab_island::island(), 1).unwrap().recording().save(&path).unwrap();
    let mut bytes = fs::read(&path).unwrap();
    bytes[1000] ^= 1;
    fs::write(&path, bytes).unwrap();
    assert!(world(here.path(), 2, "replay a.rec").1.contains("a.rec is damaged at byte"));
    fs::write(&path, "notes").unwrap();
    assert!(world(here.path(), 2, "score a.rec").1.contains("not a playlab recording"));
}

/// Each step is an action, the part that it is aimed near, an offset, and the ticks after it.
fn play(steps: &[(&str, usize, [f32; 3], u32)]) -> Recording {
    let start = "for _, it in CollectionService:GetTagged('Carryable') do it.Position *= v(0.1, 1, 0.1) end";
    let island = playlab_island::island();
    let main = format!("{}\n{start}", island.files().find(|it| it.0 == "main.luau").unwrap().1);
    let folder = playlab_world_lua::Folder::new(island.files().chain([("main.luau", &*main)]));
    let mut world = World::new(folder.unwrap(), 1).unwrap();
    let ada = world.join("Ada").unwrap();
    for &(kind, part, offset, ticks) in steps {
        let near = world.scene().parts().nth(21 + part).map(|(_, it)| it.pose().translation);
        let position =
            (near.unwrap_or_default() + playlab_world_core::Vector::from(offset)).to_array();
        world
            .act(
                ada,
                kind,
                &json!({ "position": position, "direction": offset, "rotation": ticks }),
            )
            .unwrap();
        (0..=ticks).for_each(|_| world.tick().unwrap());
    }
    world.recording()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn any_inputs_give_the_same_hash_twice_and_again_in_another_process(
        steps in prop::collection::vec((
            prop::sample::select(&["MoveTo", "Jump", "Stop", "Pickup", "Pickup", "Place", "Throw", "Sing"][..]),
            0..15_usize,
            prop::array::uniform3(-1.0..1.5_f32),
            0..60_u32,
        ), 1..60),
    ) {
        let (recording, here) = (play(&steps), tempfile::tempdir().unwrap());
        prop_assert_eq!(play(&steps).hash(), recording.hash());
        recording.save(here.path().join("a.rec")).unwrap();
        let replayed = replay(here.path(), "a.rec");
        prop_assert_eq!(&replayed["verified"], true);
        prop_assert_eq!(&replayed["hash"], &format!("{:016x}", recording.hash()));
    }
}
