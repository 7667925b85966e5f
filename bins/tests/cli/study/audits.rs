//! Audits of a study's agent, and of a command.

use std::fs;

use serde_json::Value;

use super::{Lab, RUN, ends};

/// A trial fails while the file `broken` is there, or `flaky` and its seed is a multiple of three.
const STUDY: &str = r#"
name = "audited"
stage = "command"
play.sessions = 1
evaluate = {}
arm = [{ name = "played", agents = 1 }]
command.play = 'printf -- "- Cubes are red.\n- Never jump.\n- The sea is wide.\n" > "$MEMORY_DIR/a.md"'
command.score = """echo >> calls; [ ! -e broken ] && { [ ! -e flaky ] || [ $((TRIAL_SEED % 3)) != 0 ]; } &&
    cat "$MEMORY_DIR"/* | grep jump | wc -l"""
"#;

fn audit(lab: &Lab, code: i32, flags: &str) -> Value {
    let line = format!("memory audit out --agent played-01 --trials 30 --json {flags}");
    let (found, _) =
        ends(code, lab.command(env!("CARGO_BIN_EXE_playlab")).args(line.split_whitespace()));
    serde_json::from_str(&found).unwrap_or_default()
}

#[test]
fn an_agents_failed_trials_run_again_when_asked_or_when_all_have_failed() {
    for flags in ["", "--sequential --out sequential"] {
        let lab = Lab::new(STUDY);
        ends(0, &mut lab.study(&RUN));
        lab.write("broken", "");
        audit(&lab, 1, flags);
        fs::rename(lab.path("broken"), lab.path("flaky")).unwrap();
        let failed = |report: Value| report["failed"].as_array().unwrap().len();
        let first = failed(audit(&lab, 0, flags));
        assert!((1..25).contains(&first), "{first}");

        fs::remove_file(lab.path("flaky")).unwrap();
        let calls = lab.read("calls");
        assert_eq!((failed(audit(&lab, 0, flags)), lab.read("calls")), (first, calls));
        assert_eq!(failed(audit(&lab, 0, &format!("{flags} --retry-failed"))), 0);
    }
}

#[test]
fn an_agents_trials_are_stored_in_the_study_alone() {
    let lab = Lab::new(STUDY);
    ends(0, &mut lab.study(&RUN));
    let (found, calls) = (audit(&lab, 0, ""), lab.read("calls"));
    assert_eq!(found["findings"][0]["entries"][0]["text"], "Never jump.");
    let folder = lab.path("out/audits/played-01-on-score-1");
    assert!(folder.join("findings.json").exists() && !folder.join("trials").exists());
    assert_eq!((audit(&lab, 0, "--out another"), lab.read("calls")), (found, calls));
}

#[test]
fn a_command_keeps_its_users_variable_named_task() {
    let lab = Lab::new(STUDY);
    lab.write("notes.md", "- Cubes are red.\n- Never jump.\n");
    let mut audit = lab.command(env!("CARGO_BIN_EXE_playlab"));
    audit.args(["memory", "audit", "notes.md", "--trials", "16", "--run"]);
    ends(0, audit.arg("echo $TASK >> seen; echo 1").env("TASK", "mine"));
    assert_eq!(lab.read("seen"), "mine\n".repeat(16));
}
