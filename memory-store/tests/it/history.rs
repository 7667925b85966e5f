use std::fs;

use playlab_memory_store::{Change, Error, History, Snapshot};
use proptest::prelude::*;

use crate::memory;

fn life(sessions: &[&str]) -> History {
    History::of_sessions(sessions.iter().map(|text| memory("N.md", text))).unwrap()
}

fn found(history: &History, query: &str) -> Vec<String> {
    history.search(query, 10).unwrap().into_iter().map(|revision| revision.text).collect()
}

#[test]
fn blame_follows_a_note_through_rewrites_and_a_move() {
    let history = History::of_sessions([
        Snapshot::default(),
        memory("N.md", "- The sea is cold.\n"),
        memory("N.md", "- The sea is cold.\n- The rock makes cubes.\n"),
        memory("N.md", "* The grey rock makes new cubes.\n* The sea\n  is cold.\n* Jump first.\n"),
        memory("M.md", "- The grey rock makes new cubes.\n- The sea is cold.\n- Ring: no use.\n"),
    ])
    .unwrap();
    let ages = |number| -> Vec<_> {
        history.blame(number).unwrap().iter().map(|blame| (blame.born, blame.changed)).collect()
    };
    assert_eq!(ages(3), [(2, 3), (1, 1), (3, 3)]);
    assert_eq!(ages(4), [(2, 4), (1, 4), (4, 4)]);
    assert_eq!(history.blame(4).unwrap()[0].earlier[0].text, "The rock makes cubes.");
    let last = history.latest().unwrap().unwrap();
    assert_eq!(last.label, "session 4");
    assert_eq!((last.entries, last.added, last.rewritten, last.removed), (3, 1, 2, 1));
}

#[test]
fn the_closest_note_is_the_forerunner_and_a_script_stays_itself() {
    let mut old = memory("N.md", "- Throw red cubes far.\n- Throw blue cubes high.\n");
    let mut new = memory("N.md", "- Throw blue cubes very high.\n");
    old.insert("go.py", "print(1)").unwrap();
    new.insert("go.py", "exit()").unwrap();
    let told = |change| match change {
        Change::Added { new } => format!("+{}", new.text),
        Change::Removed { old } => format!("-{}", old.text),
        Change::Rewritten { old, .. } => format!("~{}", old.text),
    };
    let changes: Vec<_> = old.changes_to(&new).into_iter().map(told).collect();
    assert_eq!(changes, ["~Throw blue cubes high.", "~print(1)", "-Throw red cubes far."]);
}

#[test]
fn a_shared_template_makes_no_rewrite() {
    let notes = |numbers: std::ops::Range<u32>| {
        memory(
            "N.md",
            numbers.map(|at| format!("- I walked past cube {at} today.\n")).collect::<String>(),
        )
    };
    let changes = notes(0..40).changes_to(&notes(40..80));
    assert!(!changes.iter().any(|change| matches!(change, Change::Rewritten { .. })));
}

#[test]
fn search_finds_inflections_accents_symbols_and_erased_notes() {
    let history =
        life(&["Throwing cubes is fun.", "Café -> NOT \"open\"\n\n岩は立方体を作る\n\nOne cube."]);
    assert_eq!(found(&history, "CUBE"), ["One cube.", "Throwing cubes is fun."]);
    assert_eq!(history.search("throws cube", 1).unwrap()[0].until, Some(1));
    for query in ["cafe", "->", "NOT \"open", "(open*", "立方体"] {
        assert_eq!(found(&history, query).len(), 1, "{query}");
    }
    assert!(found(&history, " ").is_empty());
}

#[test]
fn restoring_keeps_unsaved_work_and_a_notes_age() {
    let folder = tempfile::tempdir().unwrap();
    let (root, first) = (folder.path(), memory("a/N.md", "The sea is cold.\r\n"));
    first.write(root).unwrap();
    assert!(matches!(History::open(root), Err(Error::NoHistory { .. })));
    let mut history = History::open_or_create(root).unwrap();
    assert_eq!(history.save(&first, "one").unwrap().unwrap().number, 1);
    assert_eq!(history.save(&Snapshot::read(root).unwrap().snapshot, "again").unwrap(), None);

    fs::remove_dir_all(root.join("a")).unwrap();
    fs::write(root.join("a"), "Now a file.").unwrap();
    let unsaved = Snapshot::read(root).unwrap().snapshot;
    assert_eq!(history.with_unsaved(&unsaved, |it| it.search("file", 9)).unwrap().len(), 1);
    assert_eq!(history.log().unwrap().len(), 1);

    assert_eq!(history.restore(root, 1).unwrap().len(), 2);
    assert_eq!(Snapshot::read(root).unwrap().snapshot, first);
    let mut history = History::open(root).unwrap();
    assert_eq!(history.blame(3).unwrap()[0].born, 1);
    history.restore(root, 2).unwrap();
    assert_eq!(Snapshot::read(root).unwrap().snapshot, unsaved);
    let error = history.restore(root, 9).unwrap_err().to_string();
    assert_eq!(error, "there is no version 9; the versions run from 1 to 4");
}

#[test]
fn one_file_has_a_history_that_leaves_its_neighbours_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (file, other) = (folder.path().join("AGENTS.md"), folder.path().join("main.rs"));
    fs::write(&file, "Old.").unwrap();
    let mut history = History::open_or_create(&file).unwrap();
    history.save(&Snapshot::read(&file).unwrap().snapshot, "").unwrap();
    fs::write(&file, "New.").unwrap();
    fs::write(&other, "").unwrap();
    history.restore(&file, 1).unwrap();
    assert_eq!((fs::read(file).unwrap(), other.exists()), (b"Old.".to_vec(), true));
}

#[cfg(unix)]
#[test]
fn restoring_never_writes_through_a_link() {
    let (folder, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut history = History::open_or_create(folder.path()).unwrap();
    history.save(&memory("a/N.md", "A note."), "").unwrap();
    std::os::unix::fs::symlink(outside.path(), folder.path().join("a")).unwrap();
    assert!(matches!(history.restore(folder.path(), 1), Err(Error::InTheWay { .. })));
    assert_eq!(fs::read_dir(outside.path()).unwrap().count(), 0);
}

#[test]
fn writers_at_the_same_time_each_get_a_version() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for writer in 0..4 {
            let (root, notes) = (folder.path(), memory("N.md", format!("Writer {writer}.")));
            scope.spawn(move || History::open_or_create(root).unwrap().save(&notes, "").unwrap());
        }
    });
    assert_eq!(History::open(folder.path()).unwrap().log().unwrap().len(), 4);
}

#[test]
fn a_history_that_is_no_database_is_named() {
    let folder = tempfile::tempdir().unwrap();
    memory(".playlab/history.sqlite", [7; 500]).write(folder.path()).unwrap();
    assert!(History::open(folder.path()).unwrap_err().to_string().contains("history.sqlite"));
}

#[cfg(unix)]
#[test]
fn the_patch_program_applies_a_patch_to_any_saving() {
    for saved in crate::savings("# Notes\n- One.\n- Bad two.\n- Three.\n- Bad four.\n") {
        let mut notes = memory("my \"notes\"/N é.md", saved);
        notes.insert("run.sh", "Bad\n").unwrap();
        notes.insert("kept.md", "Fine.\n").unwrap();
        let erased = notes.erase(|entry| entry.text.contains("Bad")).snapshot;
        let folder = tempfile::tempdir().unwrap();
        let (root, patch) = (folder.path().join("notes"), folder.path().join("patch"));
        notes.write(&root).unwrap();
        fs::write(&patch, notes.patch_to(&erased)).unwrap();
        let mut command = std::process::Command::new("patch");
        let run = command.args(["-p1", "-t", "-i"]).arg(patch).current_dir(&root).output().unwrap();
        assert_eq!(Snapshot::read(root).unwrap().snapshot, erased, "{run:?}");
    }
}

proptest! {
    #[test]
    fn any_text_is_a_valid_query(query in "([\"*^:(){}+\\-\0 ]|AND|NEAR|cube|(?s:.)){0,12}") {
        prop_assert!(life(&["A cube."]).search(&query, 5).is_ok());
    }

    #[test]
    fn every_version_comes_back_with_its_count_of_entries(
        texts in prop::collection::vec("(- (rock|sea|ring) (makes|hides) (cubes|fish)\n){0,6}", 1..6),
    ) {
        let history = life(&texts.iter().map(String::as_str).collect::<Vec<_>>());
        for (version, text) in history.log().unwrap().iter().zip(&texts) {
            prop_assert_eq!(history.snapshot(version.number).unwrap(), memory("N.md", text));
            let blame = history.blame(version.number).unwrap();
            prop_assert_eq!(blame.len(), version.entries as usize);
            let fresh = blame.iter().filter(|blame| blame.changed == version.number).count();
            prop_assert_eq!(fresh as u32, version.added + version.rewritten);
        }
    }
}
