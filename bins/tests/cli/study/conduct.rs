//! What agents did all day: activities, the profile and imported logs.

use std::fs;

use serde_json::{Value, json};

use super::{Lab, RUN, ends};

pub const EXPLORERS: &str = r#"name = "small"
stage = "island"
clock = "stepped"
play = { sessions = 2, length = "3m" }
arm = [{ name = "early", agents = 3, agent = { kind = "explorer" } },
       { name = "late", agents = 3, agent = { kind = "explorer" } }]
"#;

impl Lab {
    pub(super) fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&ends(0, self.study(args).arg("--json")).0).unwrap()
    }
}

#[test]
fn a_study_gets_a_profile_and_its_discoveries_lead_to_notes() {
    let lab = Lab::new(EXPLORERS);
    ends(0, &mut lab.study(&RUN));
    let profile = lab.json(&["profile", "out"]);
    assert!(profile["equal_hours"].is_null());
    let measures = &profile["whole"]["arms"][0]["measures"];
    let mean = |name: &str| measures[name]["mean"].as_f64().unwrap();
    assert!((mean("world") + mean("workspace") + mean("rest") - 100.0).abs() < 1e-6);
    assert!(
        mean("world") > 50.0 && mean("ground") > 5.0 && mean("repertoire") >= 3.0,
        "{measures}"
    );
    assert!(mean("divergence") > 0.0 && measures["divergence"]["interval"].is_array());

    let lives = profile["records"].as_array().unwrap();
    let mut finds = lives.iter().flat_map(|life| life["discoveries"].as_array().unwrap());
    let climb = finds.find(|find| find["name"] == "climb").unwrap();
    let note = climb["note"]["text"].as_str().unwrap();
    let page = lab.read("out/report.html");
    assert!(note.contains("jump onto") && page.contains(&format!("<td>{note} <small")), "{note}");
    assert_eq!(page.matches("aria-label=\"Timeline of").count(), 6);

    let mut activity = lab.command(env!("CARGO_BIN_EXE_playlab"));
    activity.args(["world", "activity", "out/runs/early-01/session-001/world.rec", "--json"]);
    let activity: Value = serde_json::from_str(&ends(0, &mut activity).0).unwrap();
    let episodes = activity["episodes"].as_array().unwrap();
    assert!(
        episodes
            .iter()
            .all(|it| it["from_tick"].as_u64().unwrap() <= it["to_tick"].as_u64().unwrap())
    );
    let walks = episodes.iter().filter(|episode| episode["kind"] == "walk").count();
    let first_session = &lab.json(&["profile", "out", "--hours", "0.05"])["equal_hours"];
    assert!(walks > 0 && first_session["agents"][0]["episodes"]["walk"] == walks);

    for agent in 1..=3 {
        fs::remove_dir_all(lab.path(&format!("out/runs/late-0{agent}/session-002"))).unwrap();
    }
    let uneven = lab.json(&["profile", "out"]);
    assert_eq!(uneven["equal_hours"], *first_session);
    assert_ne!(uneven["whole"]["arms"][0], first_session["arms"][0]);

    lab.write("out/runs/early-01/session-001/world.rec", "torn");
    let (_, warning) = ends(0, &mut lab.study(&["profile", "out"]));
    assert!(warning.contains("leaves out 1 session"), "{warning}");
    assert!(warning.contains("early-01 session 1: ") && !warning.contains("out/"), "{warning}");
}

/// A log in Claude Code's format: a minute on `command`, and then a minute of `sleep`.
pub fn log(day: u32, command: &str) -> String {
    let call = |command| json!([{"type": "tool_use", "id": "1", "name": "Bash", "input": {"command": command}}]);
    let result = json!([{"type": "tool_result", "tool_use_id": "1", "content": "ok"}]);
    let lines = [
        ("00:00", "user", json!("Begin")),
        ("00:10", "assistant", call(command)),
        ("01:00", "user", result.clone()),
        ("50:00", "user", json!("Back from lunch.")),
        ("50:10", "assistant", call("sleep 50")),
        ("51:00", "user", result),
    ];
    let line = |(time, kind, content)| {
        let (at, message) = (format!("2026-01-{day:02}T12:{time}Z"), json!({"content": content}));
        format!("{}\n", json!({"type": kind, "timestamp": at, "message": message}))
    };
    lines.map(line).concat()
}

#[test]
fn imported_logs_get_a_time_profile() {
    let lab = Lab::new("");
    lab.write(
        "tmp/a.jsonl",
        &(log(1, "curl localhost:8080/observe") + "{\"type\":\"new\"}\n{\"ty"),
    );
    lab.write("tmp/b.jsonl", &log(2, "cat NOTES.md"));
    lab.write("tmp/other.jsonl", "{}");
    for _ in 0..2 {
        let imported = lab.json(&["import", "tmp", "--out", "logs", "--agent", "ada"]);
        assert_eq!(imported["passed_over"], json!({"new": 1, "cut last line": 1}));
        assert!(imported["sessions"] == 2 && imported["skipped"][0].to_string().contains("other"));
    }
    let agents = &lab.json(&["profile", "logs"])["whole"]["agents"];
    assert_eq!(agents[0]["measures"], json!({"world": 25.0, "workspace": 25.0, "rest": 50.0}));
    assert!(agents[0]["seconds"] == 240.0 && agents[1].is_null());
    let page = lab.read("logs/report.html");
    assert!(page.contains("Timeline of claude-code-ada"));
    fs::remove_file(lab.path("logs/report.html")).unwrap();
    assert_eq!(lab.json(&["report", "logs"]), json!({"report": "logs/report.html"}));
    assert_eq!(lab.read("logs/report.html"), page);

    for (source, out, message) in [
        ("tmp/other.jsonl", "new", "no message of an assistant"),
        ("absent", "new", "absent: No such file"),
        ("logs", "new", "holds no session log"),
        ("tmp/a.jsonl", "tmp", "in the way"),
    ] {
        let (_, error) = ends(2, &mut lab.study(&["import", source, "--out", out]));
        assert!(error.contains(message) && !lab.path("new").exists(), "{error}");
    }
}
