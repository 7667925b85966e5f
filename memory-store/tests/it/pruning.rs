use std::collections::HashSet;

use playlab_memory_store::Assistant::{ClaudeCode, Codex};
use playlab_memory_store::{EntryId, Loading, NoteSet, When, decode, forbids};
use proptest::prelude::*;

use crate::note_set::ids;
use crate::{files, memory, savings};

/// `text` without the notes that hold the word "gone".
fn pruned(text: impl AsRef<[u8]>) -> Vec<u8> {
    let notes = NoteSet::with_headings(memory("N.md", text));
    let gone = notes.entries().iter().filter(|entry| entry.text.contains("gone"));
    notes.pruned(&gone.map(|entry| entry.id).collect()).snapshot().bytes("N.md").unwrap().into()
}

fn texts(notes: &NoteSet, ids: &HashSet<EntryId>) -> Vec<String> {
    let chosen = notes.entries().iter().filter(|entry| ids.contains(&entry.id));
    chosen.map(|entry| entry.text.clone()).collect()
}

#[test]
fn emptied_headings_tags_and_tables_go_with_their_notes() {
    for (before, after) in [
        ("# T\n\n## A\n\n- gone\n\n---\n\n## B\n\n- b\n- gone\n", "# T\n\n## B\n\n- b\n"),
        ("## A\n### A1\ngone\n### A2\ngone\n## Later\n## B\nb\n", "## Later\n## B\nb\n"),
        ("<a>\n- gone\n</a>\n\n<b x=\"1\">\n- gone\n- b\n</b>\n", "<b x=\"1\">\n- b\n</b>\n"),
        ("<a>\na\n\n## H\ngone\n</a>\n", "<a>\na\n\n</a>\n"),
        (
            "a\n\n| x |\n|---|\n| gone |\n\n| y |\n|---|\n| gone |\n| b |\n",
            "a\n\n| y |\n|---|\n| b |\n",
        ),
        ("## Never edit dist\n\ngone\n\n## B\nb\n", "## Never edit dist\n\n## B\nb\n"),
        ("a\n```\ngone\n```\nb\n", "a\n\nb\n"),
        ("---\nkey: 1\n---\n\n\na  \n\n\n\nb\n\ngone", "---\nkey: 1\n---\n\n\na  \n\n\n\nb\n"),
    ] {
        assert_eq!(String::from_utf8(pruned(before)).unwrap(), after);
    }
}

#[test]
fn a_pruned_file_keeps_its_encoding_and_line_ends() {
    let expected = savings("# B\nb\n");
    for (saved, expected) in savings("# A\n\ngone\n\n# B\nb\n").into_iter().zip(expected) {
        assert_eq!(pruned(saved), expected);
    }
}

#[test]
fn pruning_all_of_claude_md_does_not_switch_agents_md_on() {
    let notes = files(&[("CLAUDE.md", "# Title\n\n- One.\n"), ("AGENTS.md", "Other.")]);
    let notes = NoteSet::for_assistant(notes, ClaudeCode);
    let after = notes.pruned(&ids(&notes, &["One"]));
    assert!(after.entries().is_empty());
    assert_eq!(Loading::of(after.snapshot(), ClaudeCode).files[1].when, When::Never);
}

#[test]
fn a_marker_keeps_its_note_the_next_one_or_a_section() {
    let text = "- a <!-- playlab: keep -->\n- b\n<!-- Playlab:keep -->\n- c\n- d\n\n\
                ## S <!-- playlab: keep -->\ne\n### Sub\nf\n## T\ng\n";
    let notes = NoteSet::for_assistant(memory("AGENTS.md", text), Codex);
    assert_eq!(notes.entries().len(), 7);
    assert_eq!(texts(&notes, &notes.marked_to_keep()), ["a <!-- playlab: keep -->", "c", "e", "f"]);
}

#[test]
fn a_prohibition_counts_with_its_list_and_the_imports_that_lead_to_it() {
    let notes = files(&[
        (
            "CLAUDE.md",
            "@a.md\n@c.md\n\nDo not run these:\n\n- rm\n\nRun these:\n\n- ls\n\n## Don'ts\n\n- eval\n",
        ),
        ("a.md", "@b.md\n"),
        ("b.md", "No force-pushes.\n"),
        ("c.md", "Use tabs.\n"),
    ]);
    let notes = NoteSet::for_assistant(notes, ClaudeCode);
    let expected = ["@a.md", "Do not run these:", "rm", "eval", "@b.md", "No force-pushes."];
    assert_eq!(texts(&notes, &notes.prohibitions()), expected);
    assert!(
        ["**NEVER** commit keys", "Don’t push", "Use uv, NOT pip", "禁止使用 any"].map(forbids)
            == [true; 4]
    );
    assert!(
        ["Whenever you can, test.", "There is no cache.", "Note: use Node."].map(forbids)
            == [false; 3]
    );
}

proptest! {
    #[test]
    fn pruning_only_removes_lines_and_keeps_every_other_note(
        lines in prop::collection::vec(prop::sample::select(&[
            "", "", "# A", "## B", "- gone", "- a", "b", "gone", "<t>", "</t>", "---", "| x |", "|---|",
            "```", "  - c", "===", "<!-- playlab: keep -->",
        ][..]), 0..24),
    ) {
        let before = lines.join("\n");
        let after = decode(&pruned(&before)).unwrap();
        let mut original = before.lines();
        prop_assert!(after.lines().filter(|line| !line.is_empty()).all(|line| original.any(|own| own == line)));
        let notes = NoteSet::with_headings(memory("N.md", &before));
        notes.marked_to_keep();
        let mut left = after.lines();
        for entry in notes.entries().iter().filter(|entry| !entry.text.contains("gone")) {
            prop_assert!(left.any(|line| line == lines[entry.line - 1]), "{entry:?} in {after:?}");
        }
    }
}
