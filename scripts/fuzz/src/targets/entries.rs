//! Any bytes split into entries that do not overlap, and erasing some loses only their lines.

use std::collections::BTreeSet;

use playlab_memory_store::{EntryKind, Snapshot};

pub fn seeds() -> Vec<Vec<u8>> {
    let notes = "---\ntitle: Notes\n---\n# Island\n\nIt is small,\nand cold.\n\nRock\n---\n\
        - It makes cubes.\n  - Only on grass.\n• Très lourd.\n1. First\n> Quoted\n\n\
        | Goal | Best |\n|---|---|\n| towers | 6 |\n\n```sh\nls\n```\n<p>x</p>\n\n[a]: slow\n";
    let mut seeds = super::texts(&[notes, &notes.replace('\n', "\r\n"), "{\"a\":1}\n\n[2"]);
    seeds.push("\u{feff}- a\n- é\n".encode_utf16().flat_map(u16::to_le_bytes).collect());
    seeds
}

pub fn check(input: &[u8]) -> bool {
    ["N.md", "N.txt", "N.jsonl"].map(|name| check_as(name, input)).contains(&true)
}

fn check_as(name: &str, input: &[u8]) -> bool {
    let mut notes = Snapshot::default();
    notes.insert(name, input).unwrap();
    assert_eq!(Snapshot::from_bytes(&notes.to_bytes()).unwrap(), notes);
    assert_eq!(notes.erase(|_| false).snapshot, notes);

    let entries = notes.entries();
    assert!(entries.iter().all(|entry| (1..=entry.last_line).contains(&entry.line)));
    assert!(entries.windows(2).all(|pair| pair[0].last_line < pair[1].line));
    assert_eq!(entries.iter().map(|entry| entry.id).collect::<BTreeSet<_>>().len(), entries.len());

    let erased = notes.erase(|entry| entry.line % 2 == 0 && entry.kind != EntryKind::File);
    notes.patch_to(&erased.snapshot);
    notes.changes_to(&notes.replace(|entry| entry.line % 3 == 1, "Another é.").snapshot);
    // Without some of its lines, a file in no certain encoding may be taken for another.
    if str::from_utf8(input).is_ok_and(|text| !text.contains(['\0', '\u{feff}']))
        && let (Some(before), Some(after)) = (notes.text(name), erased.snapshot.text(name))
    {
        let gone =
            |at| erased.entries.iter().any(|entry| (entry.line..=entry.last_line).contains(&at));
        let kept = before.lines().zip(1..).filter(|(line, at)| !line.is_empty() && !gone(*at));
        assert!(kept.map(|(line, _)| line).eq(after.lines().filter(|line| !line.is_empty())));
    }
    !entries.is_empty()
}
