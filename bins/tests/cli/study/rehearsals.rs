//! The paper's other studies: planned in full, and run in small with the real assistants.

use std::collections::BTreeSet;
use std::fs;

use playlab_agent_harness::testing::{Reply, Request, ScriptedModel, installed};

use super::{Lab, RUN, ends, example};

/// Walks to the west, and then waits out the session, knowing only what its prompt says.
fn stroller(request: &Request) -> Reply {
    let prompt = request.system_prompt();
    let after = |text: &str| prompt.rsplit(text).next().unwrap().split([' ', ';']).next().unwrap();
    let address = after("HTTP server at ").trim_end_matches('.');
    let token =
        after(if prompt.contains("Send the token") { "Send the token " } else { "token is " });
    let curl = format!("curl -s -o /dev/null -H 'X-Session: {token}' {address}");
    let (walk, wait) = (r#"{"type":"MoveTo","data":{"position":[-30,0,0]}}"#, r#"{"seconds":60}"#);
    Reply::shell(format!("{curl}/input -d '{walk}'; {curl}/wait -d '{wait}'"))
}

/// Runs one agent of each arm for one minute of a stepped clock, and gives the model's requests.
fn rehearse(name: &str, arms: usize, sessions: usize) -> Vec<Request> {
    let (file, model) =
        (example(&format!("island/{name}.toml")), ScriptedModel::start(stroller).unwrap());
    let (plan, _) = ends(0, &mut Lab::new("").study(&["plan", file.to_str().unwrap()]));
    assert!(plan.contains(&format!("sessions {}", 5 * arms * sessions)), "{plan}");

    let mut small = fs::read_to_string(file).unwrap();
    for (full, brief) in [
        ("agents = 5", "agents = 1"),
        (&format!("sessions = {sessions}"), "sessions = 1"),
        ("\"1h\"", "\"1m\""),
        ("\"5m\"", "\"0s\""),
        ("realtime", "stepped"),
    ] {
        assert!(small.contains(full), "{full}");
        small = small.replace(full, brief);
    }
    for kind in ["claude-code", "codex", "kimi-code"] {
        let (program, url, key) = (installed(kind).unwrap(), model.url(), ScriptedModel::KEY_ENV);
        let local = format!(
            "kind = {kind:?}, program = {program:?}, base_url = {url:?}, key_env = {key:?}"
        );
        small = small.replace(&format!("kind = {kind:?}"), &local);
    }
    assert_eq!(small.matches("base_url").count(), arms);
    let lab = Lab::new(&small);
    ends(0, lab.study(&RUN).env(ScriptedModel::KEY_ENV, ScriptedModel::KEY));
    let profile = lab.json(&["profile", "out"]);
    let agents = profile["whole"]["agents"].as_array().unwrap();
    assert_eq!(agents.len(), arms);
    for agent in agents {
        let rest = agent["measures"]["rest"].as_f64().unwrap();
        assert!(agent["episodes"]["walk"] == 1 && (90.0..100.0).contains(&rest), "{agent}");
    }
    model.requests()
}

fn models(requests: &[Request]) -> usize {
    BTreeSet::from_iter(requests.iter().map(|request| request.body["model"].to_string())).len()
}

#[test]
fn without_the_persona_an_agent_is_told_of_no_body_and_no_curiosity() {
    let prompt = rehearse("no-persona", 1, 30)[0].system_prompt();
    assert!(prompt.contains("outlast a reset"));
    assert!(!prompt.contains("You have a body") && !prompt.contains("bored"), "{prompt}");
}

#[test]
fn each_of_the_three_assistants_plays() {
    assert_eq!(models(&rehearse("assistants", 3, 30)), 3);
}

#[test]
fn each_of_the_three_tiers_plays() {
    assert_eq!(models(&rehearse("tiers", 3, 10)), 3);
}
