//! What `playlab view` refuses. Its pages are tested in a browser, from `viewer/browser`.

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

#[track_caller]
fn playlab(folder: &Path, code: i32, args: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_playlab"));
    crate::study::ends(code, command.current_dir(folder).args(args.split(' '))).1
}

fn lab_with_study() -> tempfile::TempDir {
    let lab = tempfile::tempdir().unwrap();
    let study = "name = 'x'\nstage = 'command'\ncommand.score = 'echo 1'\nevaluate = {}\n\
                 arm = [{ name = 'a', agents = 1, play = false }]";
    fs::write(lab.path().join("study.toml"), study).unwrap();
    playlab(lab.path(), 0, "study run study.toml --out results");
    lab
}

#[test]
fn a_bad_call_gets_an_error_that_names_the_cause() {
    let lab = lab_with_study();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let on_taken_port = format!("results --port {}", taken.local_addr().unwrap().port());
    for (code, args, cause) in [
        (2, "missing", "cannot read missing"),
        (2, ".", "is neither a study's folder"),
        (2, "study.toml", "is neither a study's folder"),
        (2, "results --port 0 --public-name https://lab.example.org/", "is not a host name"),
        (2, "results --export results/site", "is within"),
        (2, "results --export .", "holds something other than an export"),
        (1, &on_taken_port, "cannot listen on 127.0.0.1"),
    ] {
        let error = playlab(lab.path(), code, &format!("view {args}"));
        assert!(error.contains(cause), "{args}: {error}");
    }
}

#[test]
fn a_second_export_drops_its_stale_files_and_keeps_those_of_others() {
    let lab = lab_with_study();
    playlab(lab.path(), 0, "view results --export site");
    assert!(lab.path().join("site/scores.csv").exists());
    fs::write(lab.path().join("site/CNAME"), "lab.example.org").unwrap();
    fs::remove_file(lab.path().join("results/scores.csv")).unwrap();
    playlab(lab.path(), 0, "view results --export site");
    assert!(lab.path().join("site/CNAME").exists() && !lab.path().join("site/scores.csv").exists());
}
