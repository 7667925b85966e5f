//! `study verify` on the command stage, and the log of a run.

use std::fs;

use super::{Lab, RUN, ends};

const STUDY: &str = r#"
name = "small"
stage = "command"
play.sessions = 1
evaluate = {}
arm = [{ name = "played", agents = 1 }]
command = { play = 'echo "- Seen." > "$MEMORY_DIR/a.md"', score = "echo 7" }
"#;

#[test]
fn a_changed_output_or_memory_is_found_and_what_is_unchecked_is_said() {
    let lab = Lab::new(STUDY);
    ends(0, &mut lab.study(&RUN));
    let verify = |code| ends(code, &mut lab.study(&["verify", "out"])).0;
    assert!(verify(0).contains("not checked: The commands are not run again"));

    let output = "out/runs/played-01/trial-score-1/output.json";
    lab.write(output, &lab.read(output).replace("7\\n", "8\\n"));
    assert!(verify(1).contains("trial 1: it does not score what the run stored"));
    fs::remove_file(lab.path("out/runs/played-01/session-001/output.json")).unwrap();
    assert!(verify(1).contains("session 1: it has neither an output nor a transcript"));
    for memory in fs::read_dir(lab.path("out/memories")).unwrap().map(|item| item.unwrap().path()) {
        fs::write(&memory, fs::read_to_string(&memory).unwrap().replace("Seen", "Lies")).unwrap();
    }
    assert!(verify(1).contains("its files do not match its hash"));
}

#[test]
fn jobs_are_logged_only_with_verbose_or_rust_log() {
    let logs = |flags: &[&str], filter: &str| {
        let lab = Lab::new(STUDY);
        ends(0, lab.study(&RUN).args(flags).env("RUST_LOG", filter)).1.contains("job starts")
    };
    assert!(logs(&["--verbose"], "") && logs(&[], "playlab_eval_suite=debug"));
    assert!(!logs(&[], "") && !logs(&[], "playlab_viewer=debug") && !logs(&[], "a=b=c"));
}
