use std::fs;

use serde_json::json;

use super::{Serving, replay, world};

#[test]
fn a_new_world_passes_its_check_and_is_never_written_over() {
    let here = tempfile::tempdir().unwrap();
    for (name, from, goal) in [
        ("a", "", "balls-on-pad"),
        ("b", " --from island", "many-5-towers"),
        ("c", " --from wilds", "reach-lookout"),
    ] {
        world(here.path(), 0, &format!("new {name}{from}"));
        assert!(world(here.path(), 0, &format!("check {name}")).0.contains(goal));
        assert!(world(here.path(), 2, &format!("new {name}")).1.contains("is in use"));
    }
    assert!(world(here.path(), 2, "check absent").1.contains("absent: no world folder"));
}

#[test]
fn a_faulty_script_ends_the_check_with_its_file_and_line() {
    let here = tempfile::tempdir().unwrap();
    world(here.path(), 0, "new mine");
    for script in [
        "local = 1",
        "task.wait(9) error('late')",
        "while true do pcall(print) end",
        "local function f() f() end f()",
    ] {
        fs::write(here.path().join("mine/main.luau"), format!("\n{script}")).unwrap();
        assert!(
            world(here.path(), 2, "check mine").1.contains("error: mine/main.luau:2: "),
            "{script}"
        );
    }
}

#[test]
fn a_served_world_that_faults_tells_its_client_closes_its_recording_and_exits_2() {
    let here = tempfile::tempdir().unwrap();
    world(here.path(), 0, "new mine");
    fs::write(here.path().join("mine/main.luau"), "task.wait(1) while true do end").unwrap();
    let serving = Serving::start(here.path(), "mine --clock stepped --record a.rec");
    let error = serving.post("/wait", &json!({ "seconds": 5 }))["error"].to_string();
    assert!(error.contains("main.luau:1: scripts ran for over a second"), "{error}");
    assert_eq!(serving.wait().0, Some(2));
    let replayed = replay(here.path(), "a.rec");
    assert_eq!((&replayed["ticks"], &replayed["closed"]), (&json!(59), &json!(true)));
}
