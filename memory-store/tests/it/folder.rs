#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use playlab_memory_store::{Error, MAX_BYTES, SkipReason, Snapshot};
use tempfile::tempdir;

use crate::memory;

#[test]
fn links_pipes_and_repositories_are_passed_over() {
    let (folder, outside) = (tempdir().unwrap(), tempdir().unwrap());
    fs::write(outside.path().join("other.md"), "outside").unwrap();
    fs::write(folder.path().join("N.md"), "inside").unwrap();
    fs::create_dir(folder.path().join(".git")).unwrap();
    symlink(outside.path(), folder.path().join("folder")).unwrap();
    symlink(outside.path().join("other.md"), folder.path().join("link.md")).unwrap();
    assert!(Command::new("mkfifo").arg(folder.path().join("pipe.md")).status().unwrap().success());

    let reading = Snapshot::read(&folder).unwrap();
    assert_eq!(reading.snapshot, memory("N.md", "inside"));
    let reasons: Vec<_> = reading.skipped.iter().map(|skipped| skipped.reason).collect();
    use SkipReason::{Link, Repository, Special};
    assert_eq!(reasons, [Repository, Link, Link, Special]);
}

#[test]
fn a_folder_survives_storing_and_writing() {
    let (folder, copy) = (tempdir().unwrap(), tempdir().unwrap());
    memory("tools/run.sh", b"\xff\0binary").write(&folder).unwrap();
    let plain = Snapshot::read(&folder).unwrap().snapshot;
    fs::set_permissions(folder.path().join("tools/run.sh"), PermissionsExt::from_mode(0o755))
        .unwrap();
    let executable = Snapshot::read(&folder).unwrap().snapshot;
    assert_ne!(plain.hash(), executable.hash());

    Snapshot::from_bytes(&executable.to_bytes()).unwrap().write(&copy).unwrap();
    assert_eq!(Snapshot::read(&copy).unwrap().snapshot, executable);
    assert!(matches!(plain.write(&copy), Err(Error::NotEmpty { .. })));
}

#[test]
fn a_folder_past_the_limit_is_refused_or_loses_its_largest_file() {
    let folder = tempdir().unwrap();
    memory("N.md", "note").write(&folder).unwrap();
    fs::File::create(folder.path().join("A.bin")).unwrap().set_len(MAX_BYTES).unwrap();
    assert!(matches!(Snapshot::read(&folder), Err(Error::TooLarge { .. })));
    let reading = Snapshot::read_what_fits(&folder).unwrap();
    assert_eq!(reading.snapshot, memory("N.md", "note"));
    assert_eq!(reading.skipped[0].reason, SkipReason::TooLarge);
}

#[test]
fn a_folder_of_too_many_files_is_refused() {
    let folder = tempdir().unwrap();
    let create = |number: usize| fs::write(folder.path().join(number.to_string()), "").unwrap();
    (0..=20_000).for_each(create);
    assert!(matches!(Snapshot::read(&folder), Err(Error::TooLarge { .. })));
    assert_eq!(Snapshot::read_what_fits(&folder).unwrap().skipped.len(), 1);
}

#[test]
fn a_damaged_or_newer_snapshot_is_refused() {
    let stored = String::from_utf8(memory("N.md", "note").to_bytes()).unwrap();
    let read = |text: String| Snapshot::from_bytes(text.as_bytes()).unwrap_err();
    assert!(matches!(read(stored.replace("note", "nope")), Error::Damaged { .. }));
    assert!(matches!(read(stored.replace("N.md", "../N.md")), Error::BadPath { .. }));
    assert!(matches!(read(r#"{"format":2}"#.into()), Error::NewerFormat { found: 2, .. }));
}

#[test]
fn a_path_stays_inside_and_is_a_file_or_a_folder() {
    for path in ["", "/etc/x", "a/../../x", "a", "a/b/c"] {
        assert!(matches!(memory("a/b", "").insert(path, ""), Err(Error::BadPath { .. })), "{path}");
    }
}
