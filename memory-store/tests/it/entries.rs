use playlab_memory_store::{EntryId, EntryKind, Snapshot};

use crate::{memory, savings, texts};

const NOTES: &str = "\
# Island

The island is small,
and the sea is cold.

## Rock
- It makes cubes.
  - Only on grass.
- It is heavy – très lourd.

| Goal | Best |
|---|---|
| towers | 6 |
| spire | 2 |

# Scripts
```sh
curl /observe

- not a bullet
```
[warning]: slow
";

fn ids_and_texts(snapshot: &Snapshot) -> Vec<(EntryId, String)> {
    snapshot.entries().into_iter().map(|entry| (entry.id, entry.text)).collect()
}

#[test]
fn markdown_splits_into_blocks_that_know_their_headings() {
    let entries = memory("N.md", NOTES).entries();
    let seen: Vec<_> =
        entries.iter().map(|e| (e.kind, e.line, e.headings.join("/"), &*e.text)).collect();
    let expected = [
        (EntryKind::Paragraph, 3, "Island", "The island is small,\nand the sea is cold."),
        (EntryKind::Bullet, 7, "Island/Rock", "It makes cubes.\n- Only on grass."),
        (EntryKind::Bullet, 9, "Island/Rock", "It is heavy – très lourd."),
        (EntryKind::TableRow, 13, "Island/Rock", "| towers | 6 |"),
        (EntryKind::TableRow, 14, "Island/Rock", "| spire | 2 |"),
        (EntryKind::Code, 17, "Scripts", "```sh\ncurl /observe\n\n- not a bullet\n```"),
        (EntryKind::Paragraph, 22, "Scripts", "[warning]: slow"),
    ];
    assert_eq!(seen, expected.map(|(kind, line, under, text)| (kind, line, under.into(), text)));
}

#[test]
fn notes_as_people_save_them_give_the_same_entries() {
    let mut forms = savings(NOTES);
    forms.push(NOTES.encode_utf16().flat_map(u16::to_le_bytes).collect());
    forms.push(NOTES.replace('–', "\u{96}").chars().map(|c| c as u8).collect());
    forms.push(format!("---\ntitle: Notes\ntags:\n- a\n---\n{NOTES}").into());
    forms.push(format!("+++\ntitle = 'Notes'\n+++\n\n{NOTES}").into());
    for sign in ["*", "+", "•", "–"] {
        let signed = NOTES.replace("- It", &format!("{sign} It"));
        forms.push(signed.replace("- Only", &format!("{sign} Only")).into());
    }
    forms.push(NOTES.replace("- It", "-\u{a0}It").replace("- Only", "-\u{a0}Only").into());
    for form in forms {
        assert_eq!(ids_and_texts(&memory("N.md", form)), ids_and_texts(&memory("N.md", NOTES)));
    }
}

#[test]
fn notes_between_two_rules_are_not_front_matter() {
    assert_eq!(texts(&memory("N.md", "---\n\nKeep this.\n\n---\n- And this.")).len(), 2);
}

#[test]
fn a_broken_json_line_is_an_entry() {
    let episodes = memory("E.jsonl", "{\"a\":1}\n\n{\"a\":\n[2]");
    assert_eq!(texts(&episodes), ["{\"a\":1}", "{\"a\":", "[2]"]);
}

#[test]
fn plain_text_splits_into_lines_unless_they_wrap() {
    let notes = memory("n.TXT", "Use tabs\nA long one that\nwraps.\nNext.\n\n* a\n  * b\n* c\n");
    assert_eq!(texts(&notes), ["Use tabs", "A long one that\nwraps.", "Next.", "a\n- b", "c"]);
}

#[test]
fn a_script_is_one_entry_and_a_binary_file_is_none() {
    let mut notes = memory("walk.py", "import os\n\nprint(1)\n");
    notes.insert("run", "#!/bin/sh\n\nls\n").unwrap();
    notes.insert("map.png", b"\x89PNG\r\n\x1a\n\0\0").unwrap();
    assert_eq!(texts(&notes), ["#!/bin/sh\n\nls", "import os\n\nprint(1)"]);
    assert_eq!(notes.binary_files().collect::<Vec<_>>(), ["map.png"]);
}

#[test]
fn an_id_ignores_position_and_tells_copies_apart() {
    let before = memory("N.md", "- a b\n- a b\n").entries();
    let after = memory("N.md", "New.\n\n1. a\n   b\n").entries();
    assert_ne!(before[0].id, before[1].id);
    assert_eq!(before[0].id, after[1].id);
    assert_ne!(before[0].id, memory("M.md", "- a b\n").entries()[0].id);
    assert_eq!(before[0].id.to_string().parse::<EntryId>().unwrap(), before[0].id);
}

#[test]
fn an_entry_knows_only_the_start_of_a_long_heading() {
    let entries = memory("N.md", format!("# {}\nA note.", "é".repeat(201))).entries();
    assert_eq!(entries[0].headings, ["é".repeat(200)]);
}
