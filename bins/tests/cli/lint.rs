//! `playlab memory lint`.

use serde_json::json;

use crate::loading::Checkout;

fn stale() -> Checkout {
    Checkout::with(&[
        ("Makefile", "check:\n"),
        ("CLAUDE.md", "# Rules\n\nRun `make test`.\n"),
        ("a,b/CLAUDE.md", "Use tabs.\n"),
    ])
}

#[test]
fn a_problem_has_its_place_and_gives_exit_3() {
    let repo = stale();
    let report = repo.json(3, "lint");
    let message = "no Makefile has the target test";
    assert_eq!(
        report["problems"][0],
        json!({"rule": "missing-command", "file": "CLAUDE.md", "line": 3, "message": message})
    );
    assert_eq!(report["files"], json!([{"file": "CLAUDE.md", "tokens": {"claude-code": 7}}]));
    let (text, remarks) = repo.memory(3, "lint");
    assert!(text.contains(&format!("\nCLAUDE.md:3: missing-command: {message}\n")), "{text}");
    assert!(text.contains("tokens on every call") && remarks.is_empty(), "{text}{remarks}");
}

#[test]
fn an_annotation_starts_at_the_repositorys_top_and_is_escaped() {
    let repo = Checkout::with(&[("a,b/CLAUDE.md", "\nRead [this](gone.md).\n")]);
    let (text, _) = repo.memory(3, "lint a,b --github");
    let annotation = "::error file=a%2Cb/CLAUDE.md,line=2,title=missing-path::the link to gone.md";
    assert!(text.lines().any(|line| line.starts_with(annotation)), "{text}");
}

#[test]
fn a_file_a_rule_or_an_assistant_can_be_left_out() {
    let repo = stale();
    for call in ["lint a,b/CLAUDE.md", "lint --skip missing-command"] {
        assert!(repo.memory(0, call).0.contains("No problem in "), "{call}");
    }
    assert_eq!(repo.json(3, "lint --assistant codex")["problems"][0]["rule"], "never-loaded");
}

#[test]
fn no_notes_is_said_and_a_bad_call_gives_exit_2() {
    let repo = Checkout::with(&[("README.md", "Run `make test`.")]);
    assert_eq!(repo.memory(0, "lint").0, "No notes were found, so nothing was checked.\n");
    assert!(repo.memory(2, "lint absent").1.contains("absent"));
    assert!(repo.memory(2, "lint --skip dupes").1.contains("duplicate"));
}
