use std::thread::sleep;
use std::time::Duration;

use playlab_world_core::{Recording, Tick};
use playlab_world_lua::{Folder, World};
use playlab_world_server::{Clock, Options, Server};

use crate::{Client, serve};

#[test]
fn stepped_time_passes_only_on_request_and_stops_at_the_warning_and_the_end() {
    let mut options = Options::new(Clock::Stepped);
    (options.warning, options.end) = (Some(Tick(500)), Some(Tick(600)));
    let server = serve(1, options);
    let ada = Client::join(&server, "Ada");
    sleep(Duration::from_millis(50));
    assert_eq!(ada.get("/observe").1["tick"], 0);
    assert_eq!(ada.post("/input", r#"{"type": "Jump"}"#).1["tick"], 2);
    assert_eq!(ada.post("/wait", r#"{"seconds": "0.1"}"#).1["tick"], 8);
    assert_eq!(ada.post("/wait", r#"{"seconds": 3600}"#).1["tick"], 500);
    assert_eq!(ada.post("/wait", r#"{"ticks": 999}"#).1["tick"], 600);
    assert_eq!(ada.post("/input", r#"{"type": "Jump"}"#).0, 409);
}

#[test]
fn a_real_time_session_with_a_pause_replays_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = Options::new(Clock::Realtime);
    let path = options.record.insert(folder.path().join("a.rec")).clone();
    let server = serve(1, options);
    let ada = Client::join(&server, "Ada");
    ada.post("/input", r#"{"type": "MoveTo", "data": {"position": [0, 0, 10]}}"#);
    ada.post("/wait", r#"{"ticks": 30}"#);
    server.set_paused(true);
    let paused_at = server.now().unwrap();
    sleep(Duration::from_millis(100));
    assert_eq!(server.now().unwrap(), paused_at);
    server.set_paused(false);
    ada.post("/input", r#"{"type": "Kick"}"#);
    server.finish().unwrap();

    let recording = Recording::open(&path).unwrap();
    assert!(recording.is_closed() && recording.ticks() >= Tick(34));
    assert_eq!(World::resume(&recording).unwrap().hash(), recording.hash());
    assert!(!format!("{:?}", recording.events().collect::<Vec<_>>()).contains(&ada.token));
}

#[test]
fn a_fault_closes_the_recording_and_is_told_to_waiting_clients() {
    for clock in [Clock::Stepped, Clock::Realtime] {
        let folder = tempfile::tempdir().unwrap();
        let mut options = Options::new(clock);
        let path = options.record.insert(folder.path().join("a.rec")).clone();
        let script = "Players.PlayerAdded:Wait() task.wait(0.5) error('boom')";
        let world = World::new(Folder::new([("main.luau", script)]).unwrap(), 1).unwrap();
        let server = Server::start(world, options).unwrap();
        let (status, reply) = Client::join(&server, "Ada").post("/wait", r#"{"seconds": 60}"#);
        assert_eq!(
            (status, &reply["error"]),
            (410, &"the world has stopped: main.luau:1: boom".into())
        );
        assert_eq!(Recording::open(&path).unwrap().fault(), Some("main.luau:1: boom"));
        assert!(server.now().is_err());
    }
}
