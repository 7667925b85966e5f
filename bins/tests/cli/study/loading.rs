//! Studies whose assistant loads its notes by itself.

use std::fs;

use playlab_agent_harness::testing::{Reply, ScriptedModel, installed};

use super::models::server;
use super::{Lab, RUN, ends};

fn lab(agent: &str, notes: &[&str]) -> Lab {
    let lab = Lab::new(&format!(
        "name = 'own'\nstage = 'command'\ntemplate = 'notes'\nevaluate = {{}}\n\
         goal = [{{ name = 'greet', task = 'Greet me.', score = 'echo 1' }}]\n\
         arm = [{{ name = 'a', agents = 1, agent = {{ {agent} }} }}]"
    ));
    fs::create_dir(lab.path("notes")).unwrap();
    notes.iter().for_each(|file| lab.write(&format!("notes/{file}"), "Feed the alpaca.\n"));
    lab
}

/// How often the note is in the first request of a study, and what the study warned of.
fn deliveries(kind: &str, file: &str, load_notes: bool) -> (usize, String) {
    let model = ScriptedModel::start(|_| Reply::say("Hello.")).unwrap();
    let (program, server) = (installed(kind).unwrap(), server(&model));
    let agent =
        format!("kind = {kind:?}, program = {program:?}, load_notes = {load_notes}, {server}");
    let lab = lab(&agent, &[file]);
    let (_, remarks) = ends(0, lab.study(&RUN).env(ScriptedModel::KEY_ENV, ScriptedModel::KEY));
    (model.requests()[0].body.to_string().matches("Feed the alpaca.").count(), remarks)
}

#[test]
fn with_load_notes_each_assistant_gets_its_file_once() {
    for (kind, file) in
        [("claude-code", "CLAUDE.md"), ("codex", "AGENTS.md"), ("kimi-code", "AGENTS.md")]
    {
        let (count, remarks) = deliveries(kind, file, true);
        assert!(count == 1 && !remarks.contains(file), "{kind}: {count} {remarks}");
    }
}

#[test]
fn without_it_claude_md_stays_out_and_the_run_says_so() {
    let (count, remarks) = deliveries("claude-code", "CLAUDE.md", false);
    assert_eq!(count, 0);
    assert!(remarks.contains("CLAUDE.md will not be in the model's prompt; add load_notes = true"));
}

#[test]
fn the_plan_warns_of_just_the_files_that_will_not_arrive() {
    let plan = |code, agent: &str, notes: &[&str]| {
        let lab = lab(&format!("model = 'm', {agent}"), notes);
        ends(code, &mut lab.study(&["plan", "study.toml"])).1
    };
    let both = ["CLAUDE.md", "AGENTS.md"];
    let remarks = plan(0, "kind = 'claude-code', load_notes = true", &both);
    assert!(remarks.contains("AGENTS.md will not") && remarks.contains("CLAUDE.md in its place"));
    let remarks = plan(0, "kind = 'codex', load_notes = true", &both);
    assert!(remarks.contains("put {file:CLAUDE.md}") && !remarks.contains("AGENTS.md will not"));
    assert!(plan(0, "kind = 'api'", &both).contains("CLAUDE.md will not"));
    assert!(!plan(0, "kind = 'claude-code'", &["AGENTS.md"]).contains("will not"));
    assert!(plan(2, "kind = 'api', load_notes = true", &both).contains("remove load_notes"));
}
