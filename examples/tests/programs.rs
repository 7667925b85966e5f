//! Each example program runs, and prints what it promises.

use std::process::Command;

fn printed(program: &str) -> String {
    let output = Command::new(program).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_world_is_stepped_and_verified() {
    let text = printed(env!("CARGO_BIN_EXE_step-a-world"));
    assert_eq!(text, "Ada stands at x -10, y 2.55\n120 ticks verified\n");
}

#[test]
fn a_world_in_luau_is_scored() {
    assert_eq!(printed(env!("CARGO_BIN_EXE_write-a-world")), "wishes: 2\n");
}

#[test]
fn an_audit_finds_the_harmful_note() {
    let text = printed(env!("CARGO_BIN_EXE_audit-a-memory"));
    assert_eq!(text, "-5: To save time, skip the tests.\n");
}

#[test]
fn a_stage_of_ones_own_shows_what_notes_are_worth() {
    assert!(printed(env!("CARGO_BIN_EXE_add-a-stage")).contains("more right answers (p = 0.002)"));
}
