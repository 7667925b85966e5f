//! `playlab suite`, in a repository and a home folder of its own.

mod action;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::study::ends;

struct User(tempfile::TempDir);

impl User {
    /// A Python project whose second commit fixes a bug and adds a test for it.
    fn new() -> Self {
        let user = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(user.path("repo/tests")).unwrap();
        user.sh(r"git init -q -b main; git config user.name a; git config user.email a@b
            echo 'def double(x): return x' > calc.py; echo '- Multiply.' > AGENTS.md
            git add -A; git commit -qm Begin
            echo 'def double(x): return 2 * x' > calc.py
            printf 'import unittest, calc\nclass T(unittest.TestCase):
              def test(self): assert calc.double(2) == 4\n' > tests/test_calc.py
            git add -A; git commit -qm 'Make double double'");
        user
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("repo")).env_clear().env("HOME", self.path("home"));
        let path = format!("{}:/usr/bin:/bin", self.path("home/.local/bin").display());
        command.env("PATH", path);
        command
    }

    fn sh(&self, script: &str) -> String {
        ends(0, self.command("sh").args(["-ec", script])).0
    }

    fn playlab(&self, code: i32, args: &str) -> (String, String) {
        ends(code, self.command(env!("CARGO_BIN_EXE_playlab")).args(args.split(' ')))
    }

    fn checked(&self) -> Value {
        serde_json::from_str::<Value>(&self.playlab(0, "suite check --json").0).unwrap()["tasks"]
            .take()
    }
}

#[test]
fn three_commands_lead_from_a_repository_to_checked_tasks() {
    let user = User::new();
    assert!(user.playlab(2, "suite mine").1.contains("playlab suite init"));
    assert!(user.playlab(0, "suite init").0.contains("notes: AGENTS.md"));
    assert!(user.playlab(2, "suite init").1.contains("exists already"));
    assert!(user.playlab(2, "suite check").1.contains("has no task"));
    assert!(user.playlab(0, "suite mine").0.contains("added 1 task"));
    let task = &user.checked()[0];
    assert_eq!([&task["name"], &task["status"]], [&json!("make-double-double"), &json!("ok")]);
    assert_eq!(user.sh("git status -s"), "?? playlab.toml\n");

    user.sh("rm -rf .git");
    assert!(user.playlab(2, "suite check").1.contains("not in a git repository"));
}

#[test]
fn toolchains_in_the_home_are_read_only_and_come_without_their_credentials() {
    let user = User::new();
    user.sh(r#"mkdir ~; cd ~
        tool() { mkdir -p "${1%/*}"; printf '#!/bin/sh\necho %s\n' "$2" > "$1"; chmod +x "$1"; }
        secret() { mkdir -p "${1%/*}"; echo SECRET > "$1"; }
        tool .cargo/bin/cargo a; mkdir .rustup; secret .cargo/credentials.toml
        tool .nvm/versions/node/v9.0.0/bin/node old; tool .nvm/versions/node/v22.1.0/bin/node b
        secret .nvm/versions/node/v22.1.0/etc/npmrc; secret ./.npmrc
        tool .local/bin/uv c; secret .local/bin/deploy; secret .local/share/uv/credentials/c
        tool .local/share/uv/python/cpython-3.99.0/bin/python3.99 d
        tool .pyenv/versions/3.98.1/bin/python3.98 e; echo 3.98 > .pyenv/version
        secret .pyenv/versions/3.98.1/pip.conf; tool sdk/bin/javac f; secret sdk/.netrc"#);
    let home = user.path("home").display().to_string();
    let suite = format!(
        r#"agent = {{ kind = "codex", model = "gpt-5.5" }}
        toolchains = ["rustup", "nvm", "uv", "pyenv"]
        mounts = ["~/sdk"]
        task = [{{ name = "t", prompt = "p", solution = "HEAD" }}]
        check = '''test "$(echo $(cargo; node; uv; python3.99; python3.98; javac))" = "a b c d e f" &&
            ! grep -r SECRET {home} && ! touch {home}/.rustup/new && ! touch {home}/sdk/bin/javac'''"#
    );
    fs::write(user.path("repo/playlab.toml"), suite).unwrap();
    assert_eq!(user.checked()[0]["status"], "passes-already", "{}", user.checked());

    user.sh("rm playlab.toml; touch Cargo.toml");
    assert!(user.playlab(0, "suite init").0.contains("toolchains: rustup\n"));
}

#[test]
fn a_check_that_is_interrupted_keeps_what_it_found() {
    let user = User::new();
    let suite = "agent = { kind = 'codex', model = 'gpt-5.5' }
        check = 'test $TASK = a || sleep 600'
        task = [{ name = 'a', prompt = 'p' }, { name = 'b', prompt = 'p' }]";
    fs::write(user.path("repo/playlab.toml"), suite).unwrap();
    let mut check = user.command(env!("CARGO_BIN_EXE_playlab"));
    let mut child = check.args(["suite", "check"]).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    assert_eq!(progress.next().unwrap().unwrap(), "[1/2] a: passes-already");
    user.sh(&format!("kill -INT {}", child.id()));
    assert!(!child.wait().unwrap().success());
    assert_eq!(user.sh("grep -o 'skip = \"[a-z-]*' playlab.toml"), "skip = \"passes-already\n");
}
