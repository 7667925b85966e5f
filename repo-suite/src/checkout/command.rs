//! Commands in a checkout: the task's check above all.

use std::collections::BTreeMap;

use playlab_agent_harness::{Errand, Finished, Halt, Status};
use playlab_memory_store::Snapshot;

use super::{Checkout, Checkouts};
use crate::overlay::{Content, Overlay};
use crate::{SuiteError, layout};

const ANSWER: &str = ".answer";
/// How much of the end of a command's output is kept, in bytes, and how many lines are quoted.
const MOST_KEPT: usize = 8000;
const MOST_QUOTED: usize = 20;

/// How `setup` or a check ended.
#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub code: Option<i32>,
    /// Such as `ended with exit code 1`.
    pub how: String,
    pub output: String,
}

impl Ending {
    pub(crate) fn new(finished: Result<Finished, Halt>) -> Self {
        let (code, how, output) = match finished {
            Ok(Finished { code: None, stdout, .. }) => (None, "ran out of time".into(), stdout),
            Ok(Finished { code: Some(code), stdout, .. }) => {
                (Some(code), format!("ended with exit code {code}"), stdout)
            }
            Err(halt) => (None, format!("was stopped: {halt}"), String::new()),
        };
        let end = &output[output.ceil_char_boundary(output.len().saturating_sub(MOST_KEPT))..];
        let is_unprintable = |sign: char| sign.is_control() && sign != '\n' && sign != '\t';
        Self { code, how, output: end.trim_end().replace(is_unprintable, "") }
    }

    pub(crate) fn passed(&self) -> bool {
        self.code == Some(0)
    }

    /// The last lines of its output, each after a line break.
    pub(crate) fn quoted(&self) -> String {
        let lines: Vec<&str> = self.output.lines().collect();
        let last = &lines[lines.len().saturating_sub(MOST_QUOTED)..];
        let mut quoted: String = last.iter().map(|line| format!("\n  | {line}")).collect();
        if self.code == Some(127) {
            quoted +=
                "\nThe sandbox has the system's programs, and those of toolchains and mounts.";
        }
        quoted
    }
}

impl Checkout<'_> {
    /// `line` in `sh`, with both of its streams on standard output.
    pub(crate) fn errand(&self, line: &str) -> Errand {
        let script = format!(r#"export ANSWER_FILE="$HOME/{ANSWER}"; exec sh -c "$1" 2>&1"#);
        let command = ["sh", "-c", &script, "sh", line].map(String::from);
        let mut errand = Errand::new(self.folder(), command.into());
        errand.work_dir = Some(self.work_dir.clone());
        errand.timeout = Some(self.checkouts.suite.timeout());
        errand.limits = self.checkouts.suite.limits;
        errand.stop = self.checkouts.options.stop.clone();
        errand
    }

    /// Adds the hidden tests and runs the task's check. `answer` is the agent's last message.
    pub(crate) fn check(&self, answer: &str, seed: u32) -> Result<Ending, SuiteError> {
        let content = Content::File { bytes: answer.into(), is_executable: false };
        let answer = Overlay { files: [(ANSWER.into(), content)].into(), ..Overlay::default() };
        self.lay(&answer, &self.work_dir.home())?;
        self.lay(&self.task.hidden, &self.folder())?;

        let task = &self.task.task;
        let is_folder = |path: &str| self.folder().join(path).is_dir();
        let tests = task.tests.iter().map(String::as_str);
        let mut tests: Vec<&str> =
            tests.filter(|path| layout::is_runnable_test(path) || is_folder(path)).collect();
        // The shell would split such a path, so all the tests run instead.
        if tests.iter().any(|path| path.contains(char::is_whitespace)) {
            tests.clear();
        }
        let mut errand = self.errand(&task.check);
        errand.env.insert("TASK".into(), task.name.clone());
        errand.env.insert("TESTS".into(), tests.join(" "));
        errand.env.insert("TRIAL_SEED".into(), seed.to_string());
        match self.checkouts.sandbox.run(&errand) {
            Err(halt) if halt.status != Status::OverLimit => Err(halt.into()),
            finished => Ok(Ending::new(finished)),
        }
    }
}

impl Checkouts {
    /// A check whose program is missing would fail every trial, whatever the agent did.
    pub(crate) fn find_check_programs(&self) -> Result<(), SuiteError> {
        let is_name = |word: &&str| word.chars().all(|sign| sign.is_alphanumeric() || sign == '-');
        let mut programs = BTreeMap::new();
        for task in self.tasks.iter().filter(|task| self.installed(task).is_ok()) {
            let first = task.task.check.split_whitespace().next().filter(is_name);
            programs.extend(first.map(|program| (program, task)));
        }
        for (program, task) in programs {
            let checkout = self.open(task.name(), &Snapshot::default())?;
            if self.sandbox.run(&checkout.errand(&format!("command -v {program}")))?.code != Some(0)
            {
                let fix = "install it in setup, or add it to toolchains, mounts or path";
                let message = format!("check runs {program}, which the sandbox lacks; {fix}");
                return Err(self.suite.error(None, "check", message));
            }
        }
        Ok(())
    }
}
