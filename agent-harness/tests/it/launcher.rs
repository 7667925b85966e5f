//! What is found wanting before the first job.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use playlab_agent_harness::testing::{Reply, installed};
use playlab_agent_harness::*;

use crate::assistants::in_order;
use crate::lab::Lab;

fn assistant(kind: &str, program: &Path) -> AgentSpec {
    let mut spec = AgentSpec::new(kind);
    (spec.model, spec.program) = (Some("some-model".into()), Some(program.into()));
    spec.key_env = Some("A_VARIABLE_THAT_IS_NOT_SET".into());
    spec
}

fn write_program(path: &Path, text: &str) {
    fs::write(path, format!("#!/bin/sh\n{text}")).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o700)).unwrap();
}

#[test]
fn a_missing_program_is_named_with_the_way_to_get_it() {
    let error = Launcher::new(&assistant("codex", "/nowhere/codex".as_ref())).unwrap_err();
    assert!(
        matches!(&error, NotReady::Program(text) if text.contains("/nowhere/codex") && text.contains("npm install -g @openai/codex@"))
    );
}

#[test]
fn a_missing_key_is_named() {
    let error =
        Launcher::new(&assistant("claude-code", &installed("claude-code").unwrap())).unwrap_err();
    assert!(
        matches!(&error, NotReady::Key(text) if text.contains("set A_VARIABLE_THAT_IS_NOT_SET")),
        "{error}"
    );
}

#[test]
fn an_untested_version_gets_a_warning_and_a_broken_program_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let spec = assistant("claude-code", &folder.path().join("claude"));
    write_program(&folder.path().join("claude"), "echo '9.9.9 (Claude Code)'");
    assert!(
        Launcher::with_key(&spec, "key").unwrap().warnings()[0]
            .starts_with("claude 9.9.9 is untested")
    );
    write_program(&folder.path().join("claude"), "echo no such library >&2; exit 1");
    assert!(Launcher::with_key(&spec, "key").unwrap_err().to_string().ends_with("no such library"));
}

#[test]
fn the_starters_that_npm_links_lead_to_the_real_programs() {
    for kind in ["claude-code", "codex"] {
        let program = installed(kind).unwrap();
        let starter =
            program.with_file_name("../node_modules/.bin").join(program.file_name().unwrap());
        let launcher = Launcher::with_key(&assistant(kind, &starter), "key").unwrap();
        assert!(!launcher.warnings().concat().contains("untested"));
    }
}

#[test]
fn a_users_own_program_and_files_are_given_under_neutral_names() {
    let mut lab = Lab::new();
    let folder = lab.folder.path().join("secret-study");
    fs::create_dir(&folder).unwrap();
    write_program(
        &folder.join("agent"),
        "echo $0; cat $AGENT_FILES/words; grep -c secret /proc/self/mountinfo; true",
    );
    fs::write(folder.join("words"), "given\n").unwrap();
    let mut spec = AgentSpec::new("command");
    (spec.program, spec.files) = (Some("agent".into()), vec!["words".into()]);
    lab.run_ok(&spec.relative_to(&folder));
    assert_eq!(lab.said(), ["/opt/bin/agent", "given", "0"]);
}

#[test]
fn running_without_the_sandbox_is_warned_of_and_recorded() {
    let (model, mut lab) =
        (in_order(vec![Reply::shell("touch made"), Reply::say("Made.")]), Lab::one_turn());
    let mut spec = model.agent("api");
    spec.sandbox = Some(false);
    assert!(
        Launcher::with_key(&spec, "key").unwrap().warnings()[0].contains("without the sandbox")
    );
    assert!(lab.run_ok(&spec).unsandboxed && lab.file("made").exists());
}

#[test]
fn an_assistant_that_ends_its_turns_without_calling_its_model_is_not_scored() {
    let mut lab = Lab::new();
    let program = lab.folder.path().join("claude");
    let answers = r#"read _ || exit 0; echo '{"type":"control_response"}'
        while read -r line; do echo "${line%\}},\"isReplay\":true}"; echo '{"type":"result"}'; done"#;
    write_program(&program, answers);
    let (model, patience) = (in_order(vec![Reply::say("Unheard.")]), &mut lab.plan.patience);
    patience.restarts = 0;
    let mut spec = model.agent("claude-code");
    spec.program = Some(program);
    let outcome = lab.run(&spec);
    assert_eq!((outcome.status, outcome.elapsed.as_secs()), (Status::Crashed, 0));
    assert!(outcome.detail.ends_with("it never called the model"), "{}", outcome.detail);
}
