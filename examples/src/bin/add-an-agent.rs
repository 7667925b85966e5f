//! An agent of one's own, which runs for a minute on the island and writes down where it got.

use std::error::Error;
use std::fs;
use std::time::Duration;

use playlab_agent_harness::{
    Access, Agent, Cue, Event, Fault, Halt, Schedule, Session, SessionPlan, run_session,
};
use playlab_island::{ServedWorld, island};
use playlab_world_server::{Clock, Options};
use serde_json::{Value, json};

struct Walker;

impl Agent for Walker {
    fn run(&mut self, session: &mut Session<'_>) -> Result<(), Halt> {
        let world = session.access().cloned().ok_or(Fault::new("there is no world"))?;
        let (mut places, mut notes) = ([-10, -20].into_iter(), String::new());
        while session.next_cue()? != Cue::End {
            let Some(x) = places.next() else { continue };
            let text = format!("I walked to x {:.0}.", walk(&world, x).map_err(Fault::new)?);
            notes += &format!("- {text}\n");
            fs::write(session.workspace().join("NOTES.md"), &notes).map_err(Fault::new)?;
            session.log(Event::Say { text })?;
        }
        Ok(())
    }
}

/// Walks along the x axis for five seconds, and gives the x that was reached.
fn walk(world: &Access, x: i32) -> Result<f64, Box<dyn Error>> {
    let call = |route: &str, body: Value| {
        let request = ureq::post(format!("http://{}/{route}", world.address));
        let request = request.header("X-Session", &world.token).config().proxy(None).build();
        request.send(body.to_string())?.body_mut().read_to_string()
    };
    call("input", json!({"type": "MoveTo", "data": {"position": [x, 0, 0]}}))?;
    let seen: Value = call("wait", json!({"seconds": 5}))?.parse()?;
    Ok(seen["player"]["position"][0].as_f64().ok_or("the world told no position")?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (folder, minute) = (tempfile::tempdir()?, Duration::from_mins(1));
    let (workspace, transcript) = (folder.path(), folder.path().join("transcript.jsonl"));
    let plan =
        SessionPlan::new("Ada", workspace, transcript, Schedule::new(minute, Duration::ZERO));
    let mut world = ServedWorld::new(island(), 1, "Ada", Options::new(Clock::Stepped));

    let outcome = run_session(&mut Walker, &mut world, &plan);
    println!("{} after {:?}", outcome.status, outcome.elapsed);
    print!("{}", fs::read_to_string(workspace.join("NOTES.md"))?);
    Ok(())
}
