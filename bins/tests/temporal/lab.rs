//! A chess lab on a schedule.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use jiff::{Timestamp, ToSpan};
use playlab_agent_harness::testing::{Reply, Request, ScriptedModel};
use serde_json::Value;

use crate::site::{Site, ends, wait_until};

fn json(command: &mut std::process::Command) -> Value {
    ends(0, command.arg("--json")).parse().unwrap()
}

fn schedule(site: &Site) -> Value {
    let list = || json(&mut site.playlab_worker("schedule list"));
    wait_until("the schedule", || !list()[0].is_null());
    list()[0].take()
}

fn games(site: &Site, lab: &str) -> String {
    let pgn = ends(0, &mut site.here(&format!("chess export {lab}")));
    pgn.lines().filter(|line| !line.starts_with("[Date")).collect()
}

fn edit_lab(site: &Site, key: &str, value: impl std::fmt::Display) {
    let line = |line: &str| match line.starts_with(&format!("{key} =")) {
        true => format!("{key} = \"{value}\"\n"),
        false => format!("{line}\n"),
    };
    site.write(
        "home/lab/lab.toml",
        &site.read("home/lab/lab.toml").lines().map(line).collect::<String>(),
    );
}

#[test]
fn a_schedule_is_set_once_and_can_be_paused_triggered_and_deleted() {
    let site = Site::new();
    ends(0, &mut site.here("chess init lab --offline"));
    edit_lab(&site, "first_monday", "2999-01-07");
    let run = |line: &str| site.start(&mut site.playlab_worker(line)).ends(0);
    assert!(run("schedule set lab").contains("is set: daily at 18:00:00 Europe/Madrid"));
    let name = schedule(&site)["name"].as_str().unwrap().to_owned();
    let described = || {
        ends(
            0,
            &mut site.temporal_command(&format!("schedule describe -s playlab-lab-{name} -o json")),
        )
    };
    let first = described();
    assert!(first.contains("OVERLAP_POLICY_SKIP") && first.contains("\"3600s\""), "{first}");
    assert!(run("schedule set lab").contains("unchanged"));
    assert_eq!(described(), first);
    let next: Timestamp = schedule(&site)["next"].as_str().unwrap().parse().unwrap();
    assert_eq!(next.in_tz("Europe/Madrid").unwrap().hour(), 18);

    run("schedule pause lab");
    edit_lab(&site, "time", "09:30");
    let mut worker = site.start(&mut site.playlab_worker("lab lab"));
    worker.says("is set: daily at 09:30:00");
    assert!(run("schedule list").contains("09:30:00 Europe/Madrid  paused"));
    run(&format!("schedule resume {name}"));
    assert_eq!(schedule(&site)["paused"], false);

    run("schedule trigger lab");
    worker.says("game 1.1: ");
    wait_until("the day's end", || schedule(&site)["running"] == false);
    assert_eq!(games(&site, "lab").matches("[Result").count(), 1);
    worker.signal("TERM");
    worker.ends(0);
    run("schedule delete lab");
    wait_until("its end", || json(&mut site.playlab_worker("schedule list"))[0].is_null());
    assert!(
        ends(2, &mut site.playlab_worker("schedule pause none")).contains("no schedule \"none\"")
    );
}

#[test]
fn a_start_comes_on_time_and_weeks_of_backlog_are_no_flood() {
    let site = Site::new();
    ends(0, &mut site.here("chess init lab --offline"));
    let start = (Timestamp::now() + 15.seconds()).round(jiff::Unit::Second).unwrap();
    edit_lab(&site, "first_monday", "2020-01-06");
    edit_lab(&site, "time", start.in_tz("Europe/Madrid").unwrap().time());
    let worker = site.start(&mut site.playlab_worker("lab lab"));
    worker.says("game 1.2: ");
    wait_until("the day's end", || schedule(&site)["running"] == false);
    assert_eq!(games(&site, "lab").matches("[Result").count(), 2);
    let game = json(&mut site.here("chess game lab 1"));
    assert!(game["game"]["started_at"].as_str().unwrap().parse::<Timestamp>().unwrap() >= start);
}

/// Moves three pawns and resigns.
fn brief(request: &Request) -> Reply {
    let prompt = request.latest();
    let number = (1..=3).find(|number| prompt.contains(&format!(" {number}\n")));
    Reply::say(match number {
        _ if prompt.contains("Write notes") => "LESSON: develop a piece".into(),
        Some(number) => format!(r#"{{"move": "{}3"}}"#, ["a", "h", "b"][number - 1]),
        None => "I resign.".into(),
    })
}

#[test]
fn a_game_goes_on_after_a_kill_of_the_worker_and_of_the_server() {
    let (calls, open_up_to) =
        (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicUsize::new(usize::MAX)));
    let model = ScriptedModel::start({
        let (calls, open_up_to) = (calls.clone(), open_up_to.clone());
        move |request| {
            let call = calls.fetch_add(1, Ordering::Relaxed) + 1;
            wait_until("the gate", || call <= open_up_to.load(Ordering::Relaxed));
            brief(request)
        }
    });
    let (model, mut site) = (model.unwrap(), Site::new());
    let (name, url, key) = (ScriptedModel::MODEL, model.url(), ScriptedModel::KEY_ENV);
    for lab in ["calm", "lab"] {
        ends(0, &mut site.here(&format!("chess init {lab} --offline")));
        let settings = format!(
            "format = 1\nyardstick.kind = 'built-in'\n\
             calendar = {{ first_monday = '2999-01-07', time = '18:00', zone = 'Europe/Madrid' }}\n\
             [[player]]\nname = 'ada'\ntier = 'small'\none_call = true\n\
             agent = {{ kind = 'api', model = {name:?}, base_url = {url:?}, key_env = {key:?} }}"
        );
        site.write(&format!("home/{lab}/lab.toml"), &settings);
    }
    ends(0, &mut site.here("chess due calm --now 3000-01-01T00:00Z --most 1"));
    // Four moves and a lesson.
    assert_eq!(calls.swap(0, Ordering::Relaxed), 5);
    let hangs_in = |call: usize| {
        open_up_to.store(call - 1, Ordering::Relaxed);
        wait_until(&format!("call {call}"), || calls.load(Ordering::Relaxed) >= call);
    };

    open_up_to.store(0, Ordering::Relaxed);
    let start = |site: &Site| site.start(&mut site.playlab_worker("lab lab --lost-after 4s"));
    let mut worker = start(&site);
    worker.says("is set");
    ends(0, &mut site.playlab_worker("schedule trigger lab"));
    hangs_in(2);
    ends(0, &mut site.playlab_worker("schedule trigger lab"));
    wait_until("the second start to be skipped", || schedule(&site)["skipped"] == 1);
    worker.kill();
    worker = start(&site);

    hangs_in(4);
    site.temporal = None;
    worker.says("waiting for the Temporal server");
    hangs_in(6);
    worker.kill();
    open_up_to.store(usize::MAX, Ordering::Relaxed);
    site.start_temporal();
    let _worker = start(&site);
    wait_until("the day's end", || schedule(&site)["running"] == false);

    // Only the two calls that a kill cut off were made again.
    assert_eq!(calls.load(Ordering::Relaxed), 7);
    assert_eq!(games(&site, "lab"), games(&site, "calm"));
    let [calm, rough] = ["calm", "lab"].map(|lab| {
        let ratings = json(&mut site.here(&format!("chess ratings {lab}")));
        let ada = ratings.as_array().unwrap().iter().find(|it| it["player"] == "ada").unwrap();
        let log = json(&mut site.here(&format!("memory log {lab}/memory/ada")));
        (
            ada["rating"].clone(),
            ada["games"].clone(),
            log.as_array().unwrap().len(),
            log[0]["hash"].clone(),
        )
    });
    assert!(rough == calm && calm.1 == 1 && calm.2 == 1, "{rough:?} {calm:?}");
}
