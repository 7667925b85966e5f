use std::collections::HashSet;

use playlab_memory_store::Assistant::{ClaudeCode, Codex};
use playlab_memory_store::{EntryId, EntryKind, NoteSet};

use crate::{files, memory};

pub fn ids(notes: &NoteSet, words: &[&str]) -> HashSet<EntryId> {
    let holding =
        |word: &&str| notes.entries().iter().find(|entry| entry.text.contains(word)).unwrap().id;
    words.iter().map(holding).collect()
}

fn tested(notes: &NoteSet) -> Vec<(EntryKind, &str)> {
    notes.entries().iter().map(|entry| (entry.kind, entry.text.as_str())).collect()
}

#[test]
fn an_import_a_skill_and_a_heading_with_a_rule_can_each_be_removed() {
    let notes = files(&[
        ("CLAUDE.md", "# Style\n@a.md\n@b.md\n\n## Never edit dist\n\nIt is built.\n"),
        ("a.md", "Use tabs.\n"),
        ("b.md", "Be brief.\n"),
        (".claude/skills/ship/SKILL.md", "---\ndescription: Ships.\n---\nTag it.\n"),
        (".claude/commands/ship.md", "An older way to ship.\n"),
    ]);
    let notes = NoteSet::for_assistant(notes, ClaudeCode);
    use EntryKind::{Heading, Import, Paragraph, Skill};
    assert_eq!(
        tested(&notes)[..4],
        [
            (Skill, "ship: Ships."),
            (Import, "@a.md"),
            (Import, "@b.md"),
            (Heading, "Never edit dist")
        ]
    );
    assert_eq!(tested(&notes)[5], (Paragraph, "Use tabs."));
    assert_eq!(notes.brought_in_by(notes.entries()[1].id), [notes.entries()[5].id]);

    let trial = notes.without(&ids(&notes, &["@a.md", "Never", "Ships"]));
    assert_eq!(trial.text("CLAUDE.md").unwrap(), "# Style\n@b.md\n\n\nIt is built.\n");
    assert!(!trial.paths().any(|path| path.contains("ship")), "the command would take its place");
}

#[test]
fn a_link_counts_once_stays_a_link_and_is_patched_at_its_target() {
    let mut notes = memory("AGENTS.md", "- Use tabs.\n- Be brief.\n");
    notes.insert_link("CLAUDE.md", "AGENTS.md").unwrap();
    let notes = NoteSet::for_assistant(notes, ClaudeCode);
    let removed = ids(&notes, &["tabs"]);
    assert_eq!(notes.entries().len(), 2);
    assert!(notes.without(&removed).links().eq([("CLAUDE.md", "AGENTS.md")]));
    assert_eq!(
        String::from_utf8(notes.patch_without(&removed)).unwrap(),
        "--- a/AGENTS.md\n+++ b/AGENTS.md\n@@ -1,2 +1 @@\n-- Use tabs.\n - Be brief.\n"
    );
}

#[test]
fn an_import_through_which_all_else_loads_is_not_tested() {
    let notes = files(&[("CLAUDE.md", "@AGENTS.md\n"), ("AGENTS.md", "- One.\n- Two.\n")]);
    let notes = NoteSet::for_assistant(notes, ClaudeCode);
    assert_eq!(tested(&notes), [(EntryKind::Bullet, "One."), (EntryKind::Bullet, "Two.")]);
    assert!(notes.left_out()[0].starts_with("CLAUDE.md:1 is not tested"));
}

#[test]
fn text_past_a_limit_is_in_no_trial_and_stays_in_the_users_file() {
    let long: String = (1..=2000).map(|line| format!("- Fact {line:023}.\n")).collect();
    let notes = NoteSet::for_assistant(memory("AGENTS.md", long), Codex);
    assert_eq!(notes.entries().len(), 1024);
    assert!(notes.left_out()[0].starts_with("AGENTS.md from line 1025 never loads"));
    let removed = [notes.entries()[0].id].into();
    assert_eq!(notes.without(&removed).size(), 32768 - 32);
    assert_eq!(notes.patch_without(&removed).split(|&byte| byte == b'\n').count(), 8);
}

#[test]
fn the_digest_changes_only_with_what_can_load() {
    let digest = |claude: &str, agents: &str| {
        NoteSet::for_assistant(files(&[("CLAUDE.md", claude), ("AGENTS.md", agents)]), ClaudeCode)
            .digest()
    };
    assert_eq!(digest("Use tabs.\n", "a"), digest("<!-- ours -->\r\nUse tabs.\r\n", "b"));
    assert_ne!(digest("Use tabs.\n", "a"), digest("Use spaces.\n", "a"));
}

#[test]
fn an_undelivered_note_is_named_by_its_place_in_the_users_file() {
    let notes = NoteSet::for_assistant(memory("AGENTS.md", "- One.\n- Two.\n- Three.\n"), Codex);
    let trial = notes.without(&ids(&notes, &["One"]));
    let missing = notes.undelivered(&trial, "<notes>\n  - Two.\n</notes>");
    assert_eq!(missing, notes.entries()[2..]);
}
