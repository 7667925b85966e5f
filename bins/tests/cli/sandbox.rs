//! `playlab sandbox` and `playlab doctor`.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::Duration;
use std::{env, thread};

use serde_json::Value;
use tempfile::TempDir;

const PLAYLAB: &str = env!("CARGO_BIN_EXE_playlab");

fn bwrap() -> PathBuf {
    let path = env::var_os("PATH").unwrap();
    env::split_paths(&path).map(|folder| folder.join("bwrap")).find(|path| path.exists()).unwrap()
}

/// A workspace, and a `PATH` that holds only what a test puts there.
struct Machine(TempDir);

impl Machine {
    fn bare() -> Self {
        let machine = Self(tempfile::tempdir().unwrap());
        fs::create_dir(machine.path("bin")).unwrap();
        fs::create_dir(machine.path("secret-study")).unwrap();
        machine
    }

    fn new() -> Self {
        let machine = Self::bare();
        symlink(bwrap(), machine.path("bin/bwrap")).unwrap();
        machine
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.env_clear().env("PATH", self.path("bin")).current_dir(&self.0).stdin(Stdio::null());
        command
    }

    fn sandbox(&self, line: &str) -> Command {
        let mut command = self.command(PLAYLAB);
        command.args(["sandbox", "secret-study", "--", "sh", "-c", line]);
        command
    }

    /// The status and detail of each check of this name.
    fn doctor(&self, name: &str) -> Vec<String> {
        let mut doctor = self.command(PLAYLAB);
        let output = doctor
            .args(["doctor", "--json"])
            .env("OPENAI_API_KEY", "a-dummy-key")
            .output()
            .unwrap();
        assert!(
            output.status.success() && !text(&output.stdout).contains("a-dummy-key"),
            "{output:?}"
        );
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let checks =
            report["checks"].as_array().unwrap().iter().filter(|check| check["name"] == name);
        checks
            .map(|check| format!("{}: {}", check["status"], check["detail"]).replace('"', ""))
            .collect()
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

fn running(word: &str) -> usize {
    let arguments = |entry: fs::DirEntry| fs::read(entry.path().join("cmdline")).ok();
    let all = fs::read_dir("/proc").unwrap().flatten().filter_map(arguments);
    all.filter(|line| text(line).contains(word)).count()
}

fn comes_true(mut fact: impl FnMut() -> bool) -> bool {
    (0..1500).any(|_| {
        thread::sleep(Duration::from_millis(20));
        fact()
    })
}

#[test]
fn streams_pass_through_pipes_and_the_exit_code_and_changes_come_back() {
    let machine = Machine::new();
    fs::write(machine.path("secret-input"), "typed\n").unwrap();
    let mut command =
        machine.sandbox("cat; ls -l /proc/*/fd 2>&- | grep -c secret; touch made; exit 5");
    command.stdin(File::open(machine.path("secret-input")).unwrap());
    command.stdout(File::create(machine.path("secret-log")).unwrap());
    assert_eq!(command.status().unwrap().code(), Some(5));
    assert_eq!(fs::read_to_string(machine.path("secret-log")).unwrap(), "typed\n0\n");
    assert!(machine.path("secret-study/made").exists());
}

#[test]
fn a_descriptor_that_our_caller_left_open_stays_outside() {
    let machine = Machine::new();
    let line = format!("{PLAYLAB} sandbox secret-study -- ls -l /proc/self/fd 9>secret-log");
    let seen = text(&machine.command("/bin/sh").args(["-c", &line]).output().unwrap().stdout);
    assert!(seen.contains("pipe:") && !seen.contains("secret"), "{seen}");
}

#[test]
fn playlab_cannot_be_read_inside_when_it_is_installed_under_usr() {
    let machine = Machine::new();
    // An outer Bubblewrap makes a view of this machine in which it is installed there.
    for place in ["/usr/local/bin/playlab", "/usr/sbin/playlab", "/usr/sbin/renamed"] {
        let mut outer = machine.command(bwrap());
        outer.args(["--dev-bind", "/", "/", "--tmpfs", "/usr/local", "--tmpfs", "/usr/sbin"]);
        outer.args([
            "--ro-bind",
            PLAYLAB,
            place,
            place,
            "sandbox",
            "secret-study",
            "--",
            "sh",
            "-c",
        ]);
        let output = outer.arg(format!("cat {place} | wc -c")).output().unwrap();
        assert_eq!(text(&output.stdout), "0\n", "{output:?}");
    }
}

#[test]
fn a_disk_that_fills_up_is_the_hosts_fault() {
    let machine = Machine::new();
    let mut outer = machine.command(bwrap());
    outer.args(["--dev-bind", "/", "/", "--size", "4000000", "--tmpfs", "/tmp", "--dir", "/tmp/w"]);
    outer
        .args(["--ro-bind", PLAYLAB, "/tmp/playlab", "--setenv", "PATH"])
        .arg(bwrap().parent().unwrap());
    outer.args([
        "/tmp/playlab",
        "sandbox",
        "/tmp/w",
        "--",
        "sh",
        "-c",
        "cat /dev/zero >/tmp/x; true",
    ]);
    let output = outer.output().unwrap();
    assert!(text(&output.stderr).contains("the disk that holds /tmp is full"), "{output:?}");
}

#[test]
fn kill_9_at_any_moment_leaves_no_process() {
    let (machine, mark) = (Machine::new(), format!("600.{}9", std::process::id()));
    let line = format!("setsid sleep {mark} & exec sleep {mark}");
    for step in 0..=40 {
        let mut child = machine.sandbox(&line).spawn().unwrap();
        thread::sleep(Duration::from_millis(2 * step));
        assert!(step < 40 || comes_true(|| running(&format!("sleep\0{mark}")) == 2));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert!(comes_true(|| running(&mark) == 0));
}

#[test]
fn a_missing_folder_or_bubblewrap_is_named_and_nothing_runs() {
    let complaint = |output: Output| (output.status.code().unwrap(), text(&output.stderr));
    let (code, said) = complaint(
        Machine::new()
            .command(PLAYLAB)
            .args(["sandbox", "nowhere", "--", "true"])
            .output()
            .unwrap(),
    );
    assert!(code == 2 && said.contains("nowhere: no such folder"), "{said}");

    let machine = Machine::bare();
    let (code, said) = complaint(machine.sandbox(": >made").output().unwrap());
    assert!(code == 1 && said.contains("install the package bubblewrap"), "{said}");
    assert!(!machine.path("secret-study/made").exists());
    assert!(machine.doctor("bubblewrap")[0].starts_with("missing: "));
}

#[test]
fn a_bubblewrap_that_cannot_run_is_explained() {
    let machine = Machine::bare();
    symlink("/bin/false", machine.path("bin/bwrap")).unwrap();
    let said = text(&machine.sandbox("true").output().unwrap().stderr);
    assert!(
        said.contains("Bubblewrap cannot run here") && said.contains("sandbox = false"),
        "{said}"
    );
}

#[test]
fn doctor_tests_the_sandbox_and_says_how_to_get_what_is_missing() {
    let machine = Machine::new();
    let installed = Path::new(env!("CARGO_MANIFEST_DIR")).join("../.tools/assistants/bin/claude");
    symlink(installed, machine.path("bin/claude")).unwrap();
    let self_test = machine.doctor("sandbox");
    assert!(
        self_test.len() == 6 && self_test.iter().all(|line| line.starts_with("ok: ")),
        "{self_test:?}"
    );
    assert!(machine.doctor("claude-code")[0].starts_with("ok: 2."));
    assert!(machine.doctor("codex")[0].contains("npm install -g @openai/codex@"));
    assert_eq!(machine.doctor("codex key"), ["ok: OPENAI_API_KEY is set"]);
}
