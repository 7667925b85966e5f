//! `playlab memory` at a repository's root, and `memory loaded`.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Command;

use playlab_memory_store::{History, Snapshot};
use serde_json::{Value, json};

use crate::study::ends;

/// A repository in a folder of its own.
pub struct Checkout(tempfile::TempDir);

impl Checkout {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let checkout = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(checkout.path(".git")).unwrap();
        for (path, text) in files {
            fs::create_dir_all(checkout.path(path).parent().unwrap()).unwrap();
            fs::write(checkout.path(path), text).unwrap();
        }
        checkout
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join("repo").join(path)
    }

    /// Runs `playlab memory` at the root, and gives its stdout and stderr.
    #[track_caller]
    pub fn memory(&self, code: i32, words: &str) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_playlab"));
        ends(code, command.arg("memory").args(words.split(' ')).current_dir(self.path("")))
    }

    #[track_caller]
    pub fn json(&self, code: i32, words: &str) -> Value {
        serde_json::from_str(&self.memory(code, &format!("{words} --json")).0).unwrap()
    }
}

fn with_a_key() -> Checkout {
    Checkout::with(&[
        (".gitignore", "node_modules\nCLAUDE.local.md\n"),
        (".env", "KEY=hunter2\n"),
        ("node_modules/left-pad/CLAUDE.md", "Not ours.\n"),
        ("CLAUDE.local.md", "I like tea.\n"),
        ("AGENTS.md", "Use tabs.\n"),
    ])
}

#[test]
fn no_command_stores_or_prints_a_key_or_what_git_ignores() {
    let repo = with_a_key();
    let (entries, remarks) = repo.memory(0, "entries .");
    assert!(entries.contains("I like tea.") && !entries.contains("Not ours."), "{entries}");
    assert!(remarks.contains(".env") && remarks.contains("node_modules: ignored"), "{remarks}");
    repo.memory(0, "snapshot .");
    fs::write(repo.path(".env"), "KEY=hunter3\n").unwrap();
    for call in ["entries .", "diff . --patch", "blame .", "search . KEY", "restore . 1"] {
        assert!(!format!("{:?}", repo.memory(0, call)).contains("hunter"), "{call}");
    }
    repo.memory(0, "erase . --matching tabs --out ../copy");
    let places = [repo.path(".playlab"), repo.path("../copy")];
    ends(1, Command::new("grep").args(["-rE", "hunter|Not ours"]).args(places));
    assert_eq!(fs::read_to_string(repo.path(".env")).unwrap(), "KEY=hunter3\n");
}

#[test]
fn a_key_that_a_version_already_holds_is_not_printed_and_not_lost() {
    let repo = with_a_key();
    let everything = Snapshot::read(repo.path("")).unwrap().snapshot;
    History::open_or_create(repo.path("")).unwrap().save(&everything, "").unwrap();
    for call in ["entries . --at 1", "diff . --patch", "blame . --at 1", "search . KEY"] {
        assert!(!format!("{:?}", repo.memory(0, call)).contains("hunter"), "{call}");
    }
    repo.memory(0, "restore . 1 --out ../copy");
    assert!(repo.path("../copy/.env").is_file());
}

#[test]
fn loaded_says_when_each_file_loads_and_counts_a_link_once() {
    let repo = Checkout::with(&[
        ("AGENTS.md", "Use tabs, @~/mine.md"),
        ("api/CLAUDE.md", "Use gRPC"),
        (".cursorrules", "Hush"),
    ]);
    symlink("AGENTS.md", repo.path("CLAUDE.md")).unwrap();
    let listed = repo.json(0, "loaded --assistant claude-code");
    let row = |file: &Value| json!([file["file"], file["when"], file["tokens"]]);
    assert_eq!(
        listed["files"].as_array().unwrap().iter().map(row).collect::<Value>(),
        json!([
            ["AGENTS.md", "always", 5],
            ["api/CLAUDE.md", "on-demand", 2],
            [".cursorrules", "never", 1]
        ])
    );
    let (table, remarks) = repo.memory(0, "loaded");
    assert!(table.contains("Codex sends about 5 tokens") && table.contains("written for Cursor"));
    assert!(remarks.contains("AGENTS.md:1: @~/mine.md is outside the folder"), "{remarks}");
}

#[test]
fn loaded_names_an_unknown_assistant_a_missing_folder_and_no_notes() {
    let repo = Checkout::with(&[]);
    assert!(repo.memory(2, "loaded --assistant cursor").1.contains("kimi-code"));
    assert!(repo.memory(2, "loaded absent").1.contains("absent"));
    assert_eq!(repo.memory(0, "loaded --assistant codex").0, "Codex loads no notes here.\n");
}
