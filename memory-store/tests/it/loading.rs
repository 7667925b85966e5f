//! The harness's tests hold these rules against the real programs.

use playlab_memory_store::Assistant::{ClaudeCode, Codex, KimiCode};
use playlab_memory_store::{Assistant, Loading, Snapshot, When};

use crate::{files, memory};

fn listed(notes: &Snapshot, assistant: Assistant) -> Vec<String> {
    let loading = Loading::of(notes, assistant);
    loading.files.iter().map(|file| format!("{} {}", file.when, file.file)).collect()
}

#[test]
fn each_assistant_has_its_own_files() {
    let notes = files(&[
        ("CLAUDE.md", "a"),
        ("AGENTS.md", "b"),
        ("sub/AGENTS.md", "c"),
        ("README.md", "d"),
    ]);
    assert_eq!(
        listed(&notes, ClaudeCode),
        ["always CLAUDE.md", "never AGENTS.md", "never sub/AGENTS.md"]
    );
    assert_eq!(
        listed(&notes, Codex),
        ["always AGENTS.md", "never sub/AGENTS.md", "never CLAUDE.md"]
    );
    assert_eq!(
        listed(&notes, KimiCode),
        ["always AGENTS.md", "on-demand sub/AGENTS.md", "never CLAUDE.md"]
    );
}

#[test]
fn imports_that_form_a_circle_load_once() {
    let notes =
        files(&[("CLAUDE.md", "@a.md mail@b.md"), ("a.md", "@CLAUDE.md @a.md"), ("b.md", "b")]);
    assert_eq!(listed(&notes, ClaudeCode), ["always CLAUDE.md", "always a.md"]);
}

#[test]
fn a_file_in_utf_16_never_loads_and_says_why() {
    let wide: Vec<u8> = "\u{feff}Use tabs.".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let file = &Loading::of(&memory("AGENTS.md", wide), Codex).files[0];
    assert!(file.when == When::Never && file.reason.contains("save it as UTF-8"));
}

#[test]
fn a_skill_costs_its_description_in_every_prompt() {
    let text = format!("---\ndescription: >\n  Ships a\n  release.\n---\n{}", "Step. ".repeat(100));
    let file = &Loading::of(&memory(".claude/skills/ship/SKILL.md", text), ClaudeCode).files[0];
    assert_eq!((file.when, file.skill_name()), (When::OnDemand, Some("ship")));
    assert_eq!(file.always_tokens, "ship: Ships a release.".len().div_ceil(4));
    assert!(file.tokens > 150);
}
