//! Commands in a checkout: the task's check above all.

use std::collections::BTreeMap;

use playlab_agent_harness::{Halt, SandboxCommand, SandboxOutput, Status};
use playlab_memory_store::Snapshot;

use super::{Checkout, Checkouts};
use crate::overlay::{Content, Overlay};
use crate::{SuiteError, layout};

const ANSWER: &str = ".answer";
/// How much of the end of a command's output is kept, in bytes, and how many lines are quoted.
const MAX_OUTPUT_BYTES: usize = 8000;
const MAX_QUOTED_LINES: usize = 20;

/// How `setup` or a check ended.
#[derive(Clone, Debug)]
pub(crate) struct CommandResult {
    pub code: Option<i32>,
    /// Such as `ended with exit code 1`.
    pub how: String,
    pub output: String,
}

impl CommandResult {
    pub(crate) fn new(finished: Result<SandboxOutput, Halt>) -> Self {
        let (code, how, output) = match finished {
            Ok(SandboxOutput { code: None, stdout, .. }) => {
                (None, "ran out of time".into(), stdout)
            }
            Ok(SandboxOutput { code: Some(code), stdout, .. }) => {
                (Some(code), format!("ended with exit code {code}"), stdout)
            }
            Err(halt) => (None, format!("was stopped: {halt}"), String::new()),
        };
        let end =
            &output[output.ceil_char_boundary(output.len().saturating_sub(MAX_OUTPUT_BYTES))..];
        let is_unprintable = |c: char| c.is_control() && c != '\n' && c != '\t';
        Self { code, how, output: end.trim_end().replace(is_unprintable, "") }
    }

    pub(crate) fn passed(&self) -> bool {
        self.code == Some(0)
    }

    /// The last lines of its output, each after a line break.
    pub(crate) fn quoted(&self) -> String {
        let lines: Vec<&str> = self.output.lines().collect();
        let last = &lines[lines.len().saturating_sub(MAX_QUOTED_LINES)..];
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
    pub(crate) fn command(&self, line: &str) -> SandboxCommand {
        let script = format!(r#"export ANSWER_FILE="$HOME/{ANSWER}"; exec sh -c "$1" 2>&1"#);
        let words = ["sh", "-c", &script, "sh", line].map(String::from);
        let mut command = SandboxCommand::new(self.folder(), words.into());
        command.work_dir = Some(self.work_dir.clone());
        command.timeout = Some(self.checkouts.suite.timeout());
        command.limits = self.checkouts.suite.limits;
        command.stop = self.checkouts.options.stop.clone();
        command
    }

    /// Adds the hidden tests and runs the task's check. `answer` is the agent's last message.
    pub(crate) fn check(&self, answer: &str, seed: u32) -> Result<CommandResult, SuiteError> {
        let content = Content::File { bytes: answer.into(), is_executable: false };
        let answer = Overlay { files: [(ANSWER.into(), content)].into(), ..Overlay::default() };
        self.apply_overlay(&answer, &self.work_dir.home())?;
        self.apply_overlay(&self.task.hidden, &self.folder())?;

        let task = &self.task.task;
        let is_folder = |path: &str| self.folder().join(path).is_dir();
        let tests = task.tests.iter().map(String::as_str);
        let mut tests: Vec<&str> =
            tests.filter(|path| layout::is_runnable_test(path) || is_folder(path)).collect();
        // The shell would split such a path, so all the tests run instead.
        if tests.iter().any(|path| path.contains(char::is_whitespace)) {
            tests.clear();
        }
        let mut command = self.command(&task.check);
        command.env.insert("TASK".into(), task.name.clone());
        command.env.insert("TESTS".into(), tests.join(" "));
        command.env.insert("TRIAL_SEED".into(), seed.to_string());
        match self.checkouts.sandbox.run(&command) {
            Err(halt) if halt.status != Status::OverLimit => Err(halt.into()),
            finished => Ok(CommandResult::new(finished)),
        }
    }
}

impl Checkouts {
    /// A check whose program is missing would fail every trial, whatever the agent did.
    pub(crate) fn find_check_programs(&self) -> Result<(), SuiteError> {
        let is_name = |word: &&str| word.chars().all(|c| c.is_alphanumeric() || c == '-');
        let mut programs = BTreeMap::new();
        for task in self.tasks.iter().filter(|task| self.installed(task).is_ok()) {
            let first = task.task.check.split_whitespace().next().filter(is_name);
            programs.extend(first.map(|program| (program, task)));
        }
        for (program, task) in programs {
            let checkout = self.open(task.name(), &Snapshot::default())?;
            if self.sandbox.run(&checkout.command(&format!("command -v {program}")))?.code
                != Some(0)
            {
                let fix = "install it in setup, or add it to toolchains, mounts or path";
                let message = format!("check runs {program}, which the sandbox lacks; {fix}");
                return Err(self.suite.error(None, "check", message));
            }
        }
        Ok(())
    }
}
