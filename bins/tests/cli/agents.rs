//! The Python example on the real island.

use std::fs;
use std::path::Path;
use std::process::Command;

use playlab_agent_harness::{Event, read_transcript};

/// What the transcripts below `folder` say that the agent walked to.
fn walks(folder: &Path) -> Vec<String> {
    let of_entry = |entry: fs::DirEntry| match entry.path() {
        path if path.is_dir() => walks(&path),
        path if path.ends_with("transcript.jsonl") => {
            let place = |event| match event {
                Event::ToolCall { input, .. } => Some(input["to"].to_string()),
                _ => None,
            };
            read_transcript(&path)
                .unwrap()
                .into_iter()
                .filter_map(|entry| place(entry.event))
                .collect()
        }
        _ => Vec::new(),
    };
    fs::read_dir(folder).unwrap().flatten().flat_map(of_entry).collect()
}

#[test]
fn the_wanderer_walks_nowhere_twice_in_two_sessions() {
    let folder = tempfile::tempdir().unwrap();
    let program = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/wanderer.py");
    let study = format!(
        "name = 'walk'\nstage = 'island'\nclock = 'stepped'\n[play]\nsessions = 2\nlength = '2m'\n\
         [[arm]]\nname = 'a'\nagents = 1\nagent = {{ kind = 'command', program = {program:?} }}"
    );
    fs::write(folder.path().join("study.toml"), study).unwrap();
    let mut playlab = Command::new(env!("CARGO_BIN_EXE_playlab"));
    let output = playlab
        .args(["study", "run", "study.toml", "--out", "out"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");

    let mut places = walks(&folder.path().join("out"));
    let count = places.len();
    places.sort();
    places.dedup();
    assert!(count >= 26 && places.len() == count, "{count} walks to {places:?}");
}
