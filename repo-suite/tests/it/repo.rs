//! A throw-away repository with a suite.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use playlab_agent_harness::testing::ScriptedModel;
use playlab_memory_store::Snapshot;
use playlab_notes_eval::{Evaluator, Outcome, Trial};
use playlab_repo_suite::{Options, Suite, SuiteError, SuiteEvaluator};
use tempfile::TempDir;

/// An agent that runs its task's prompt in `sh`.
pub const SHELL_AGENT: &str = r#"agent = { kind = "command", program = "sh", args = ["-c", 'eval "$AGENT_GOAL" 2>&1; true'] }"#;

pub struct Repo(TempDir);

impl Repo {
    pub fn new() -> Self {
        let repo = Self(tempfile::tempdir().unwrap());
        fs::create_dir(repo.root()).unwrap();
        repo.sh("git init -q -b main");
        repo
    }

    pub fn root(&self) -> PathBuf {
        self.beside("repo")
    }

    pub fn beside(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    #[track_caller]
    pub fn sh(&self, script: &str) -> String {
        let mut command = Command::new("sh");
        command.args(["-ec", script]).current_dir(self.root()).env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap());
        for role in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{role}_NAME"), "a").env(format!("GIT_{role}_EMAIL"), "a@b");
        }
        let output = command.output().unwrap();
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.root().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.root().join(name)).unwrap()
    }

    pub fn commit(&self, message: &str, files: &[(&str, &str)]) -> String {
        files.iter().for_each(|(name, text)| self.write(name, text));
        fs::write(self.beside("message"), message).unwrap();
        self.sh("git add -A; git commit -q -F ../message; git rev-parse HEAD")
    }

    pub fn suite(&self, text: &str) -> Suite {
        self.write(Suite::FILE, text);
        self.reread()
    }

    pub fn reread(&self) -> Suite {
        Suite::read(self.root().join(Suite::FILE)).unwrap()
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        (options.cache, options.key) =
            (Some(self.beside("cache")), Some(ScriptedModel::KEY.into()));
        options
    }

    /// The evaluator, and the events of making it.
    pub fn try_evaluator(
        &self,
        suite: &Suite,
    ) -> Result<(SuiteEvaluator, Vec<String>), SuiteError> {
        let (notes, mut events) = (suite.notes(suite.folder())?, Vec::new());
        let log = |event: playlab_repo_suite::Event| events.push(event.to_string());
        let evaluator = suite.evaluator(&notes, &self.beside("out"), &self.options(), log)?;
        Ok((evaluator, events))
    }

    pub fn evaluator(&self, suite: &Suite) -> SuiteEvaluator {
        self.try_evaluator(suite).unwrap().0
    }

    pub fn copy_example(&self) {
        let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/agents-md/.");
        self.sh(&format!("cp -R '{}' .", example.display()));
        self.commit("Open the shop", &[]);
    }
}

pub fn notes(files: &[(&str, &str)]) -> Snapshot {
    let mut notes = Snapshot::default();
    files.iter().for_each(|(path, text)| notes.insert(path, text).unwrap());
    notes
}

pub fn run(evaluator: &SuiteEvaluator, task: &str, notes: &Snapshot) -> Outcome {
    evaluator.evaluate(&Trial::new(1, notes, task, 1)).unwrap()
}

#[track_caller]
pub fn assert_score(outcome: &Outcome, score: f64) {
    assert_eq!(outcome.score, Ok(score), "{}", outcome.transcript.as_deref().unwrap_or_default());
}

/// The keys of an agent of `kind` that calls `model`, and the model's price.
pub fn scripted(kind: &str, model: &ScriptedModel, more: &str) -> String {
    let program = model.agent(kind).program.map(|path| format!(", program = {path:?}"));
    let (name, url, program) = (ScriptedModel::MODEL, model.url(), program.unwrap_or_default());
    format!(
        "agent = {{ kind = {kind:?}, model = {name:?}, base_url = {url:?}{program}{more} }}\n\
         prices.{name} = {{ input = 1, output = 5 }}"
    )
}
