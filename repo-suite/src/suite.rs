//! The suite file, read and checked.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use playlab_agent_harness::{AgentSpec, Caps, Limits, Prices, Usd};
use playlab_runner::settings::{FileError, Keys};
use serde::Serialize;

use crate::SuiteError;
use crate::toolchain::Toolchain;

const MAX_BYTES: u64 = 4 << 20;
const COMMON_KEYS: [&str; 6] = ["agent", "run", "notes", "timeout", "budget", "task"];
const AGENT_KEYS: [&str; 11] = [
    "setup",
    "check",
    "hidden",
    "toolchains",
    "mounts",
    "path",
    "env",
    "setup_env",
    "lock_files",
    "limits",
    "prices",
];
const COMMON_TASK_KEYS: [&str; 2] = ["name", "skip"];
const AGENT_TASK_KEYS: [&str; 5] = ["prompt", "commit", "solution", "tests", "check"];

/// A suite file: some tasks, and the agent or the command that runs them.
#[derive(Clone, Debug)]
pub struct Suite {
    pub(crate) file: PathBuf,
    folder: PathBuf,
    pub(crate) text: String,
    pub(crate) runner: Runner,
    pub(crate) notes: Vec<String>,
    pub(crate) hidden: Vec<String>,
    pub(crate) environment: Environment,
    pub(crate) limits: Limits,
    pub(crate) tasks: Vec<Task>,
    /// Whether a task may go without a check of its own.
    pub(crate) has_check: bool,
    /// Whether its toolchains were named, and not inferred from its commands.
    pub(crate) names_toolchains: bool,
    timeout: Duration,
    budget: Option<Usd>,
    prices: Prices,
}

#[derive(Clone, Debug)]
pub(crate) enum Runner {
    Agent(Box<AgentSpec>),
    Command(String),
}

/// What `setup`, the agent and the check find around the checkout.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Environment {
    pub setup: Option<String>,
    pub toolchains: Vec<Toolchain>,
    pub mounts: Vec<String>,
    pub path: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub setup_env: Vec<String>,
    pub lock_files: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Task {
    pub name: String,
    pub prompt: String,
    pub commit: String,
    pub solution: Option<String>,
    pub tests: Vec<String>,
    pub check: String,
    pub skip: Option<String>,
}

impl Suite {
    /// The usual name of a suite file.
    pub const FILE: &str = "playlab.toml";

    /// Reads a suite file. It does not look at the repository yet.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or has a mistake, which is given with its line.
    pub fn read(file: impl AsRef<Path>) -> Result<Self, SuiteError> {
        let (file, mut bytes) = (file.as_ref(), Vec::new());
        let read = File::open(file).and_then(|it| it.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(|cause| FileError::new(file, format!("cannot read the suite file: {cause}")))?;
        let text = playlab_memory_store::decode(&bytes).filter(|_| bytes.len() as u64 <= MAX_BYTES);
        let unfit = "this is not a suite file, which is TOML text of at most 4 MiB";
        Ok(Self::parse(&text.ok_or_else(|| FileError::new(file, unfit))?, file)?)
    }

    pub(crate) fn parse(text: &str, file: &Path) -> Result<Self, FileError> {
        let keys = Keys::parse(text, file)?;
        keys.only(&[&COMMON_KEYS[..], &AGENT_KEYS].concat())?;
        let budget = keys.table("budget")?;
        budget.only(&["usd"])?;
        let (budget, prices) = (budget.get("usd")?, keys.get("prices")?.unwrap_or_default());
        let runner = match keys.text("run")? {
            Some(command) => {
                refuse_beside_run(&keys, &[&["agent"], &AGENT_KEYS[..]].concat())?;
                Runner::Command(command)
            }
            None => Runner::Agent(agent(&keys, &prices, budget)?.into()),
        };
        let timeout = keys.duration("timeout")?.unwrap_or(Duration::from_mins(15));
        if timeout.is_zero() {
            return Err(keys.error("timeout", r#"timeout must be more than zero, such as "15m""#));
        }
        let tasks = tasks(&keys, &runner)?;
        Ok(Self {
            file: file.into(),
            folder: keys.folder().into(),
            text: text.into(),
            notes: paths(&keys, "notes")?.unwrap_or_default(),
            hidden: paths(&keys, "hidden")?.unwrap_or_default(),
            environment: environment(&keys, &tasks)?,
            limits: limits(&keys.table("limits")?)?,
            has_check: keys.has("check"),
            names_toolchains: keys.has("toolchains"),
            runner,
            tasks,
            timeout,
            budget,
            prices,
        })
    }

    /// The folder that holds the suite file, where its paths start.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The names of the tasks that are not skipped, in the file's order.
    pub fn task_names(&self) -> Vec<String> {
        self.active_tasks().map(|task| task.name.clone()).collect()
    }

    /// The name of each task that is skipped, and the reason.
    pub fn skipped(&self) -> Vec<(&str, &str)> {
        self.tasks.iter().filter_map(|task| Some((&*task.name, task.skip.as_deref()?))).collect()
    }

    /// The most that may be spent, in dollars.
    pub fn budget_usd(&self) -> Option<f64> {
        self.budget.map(Usd::dollars)
    }

    /// How long the agent may work on a task. The check then has as long again.
    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    /// The agent, unless a command runs the trials.
    pub fn agent(&self) -> Option<&AgentSpec> {
        match &self.runner {
            Runner::Agent(spec) => Some(spec),
            Runner::Command(_) => None,
        }
    }

    /// The built-in prices, with the suite's own.
    pub fn prices(&self) -> &Prices {
        &self.prices
    }

    pub(crate) fn active_tasks(&self) -> impl Iterator<Item = &Task> {
        self.tasks.iter().filter(|task| task.skip.is_none())
    }

    /// The agent, for work that a `run` suite has no use for.
    pub(crate) fn require_agent(&self, trying_to: &str) -> Result<&AgentSpec, SuiteError> {
        let message = format!("cannot {trying_to}: with run, your command defines the tasks");
        self.agent().ok_or_else(|| self.error(None, "run", message))
    }

    /// An error on the line of `key`, in a task or at the top.
    pub(crate) fn error(&self, task: Option<&Task>, key: &str, text: impl Display) -> SuiteError {
        let place = task.and_then(|task| self.tasks.iter().position(|own| own.name == task.name));
        let table = Keys::parse(&self.text, &self.file).and_then(|keys| match place {
            Some(place) => Ok(keys.tables("task")?.swap_remove(place)),
            None => Ok(keys),
        });
        table.map_or_else(|error| error, |table| table.error(key, text)).into()
    }
}

fn refuse_beside_run(keys: &Keys<'_>, unused: &[&str]) -> Result<(), FileError> {
    match unused.iter().find(|key| keys.has(key)) {
        Some(key) => {
            Err(keys.error(key, format!("{key} has no effect beside run; remove one of the two")))
        }
        None => Ok(()),
    }
}

fn agent(keys: &Keys<'_>, prices: &Prices, budget: Option<Usd>) -> Result<AgentSpec, FileError> {
    let example = r#"{ kind = "claude-code", model = "…" }, or run = "COMMAND""#;
    let mut spec = keys.require::<AgentSpec>("agent", example)?.relative_to(keys.folder());
    let table = keys.table("agent")?;
    table.choose("kind", "kind", &spec.kind, AgentSpec::KINDS)?;
    if table.get("load_notes")? == Some(false) {
        let message = "in a suite an assistant always loads the notes; remove load_notes";
        return Err(table.error("load_notes", message));
    }
    spec.load_notes |= spec.assistant().is_some();
    let checked = spec.check(prices, Caps::new(budget, None));
    checked.map_err(|error| table.error(error.key, error.message))?;
    Ok(spec)
}

fn environment(keys: &Keys<'_>, tasks: &[Task]) -> Result<Environment, FileError> {
    let setup = keys.text("setup")?;
    let known = Toolchain::ALL.map(Toolchain::name);
    let choose = |name: &String| {
        keys.choose("toolchains", "toolchain", name, &known).map(|at| Toolchain::ALL[at])
    };
    let toolchains = match keys.get::<Vec<String>>("toolchains")? {
        Some(names) => names.iter().map(choose).collect::<Result<_, _>>()?,
        None => {
            let checks = tasks.iter().map(|task| &task.check);
            Toolchain::used_by(setup.iter().chain(checks).map(String::as_str))
        }
    };
    let env: BTreeMap<String, String> = keys.get("env")?.unwrap_or_default();
    if env.contains_key("PATH") {
        return Err(keys.error("env", r#"add folders to PATH with path = ["…"], not in env"#));
    }
    let is_variable = |name: &String| !name.is_empty() && !name.contains(['=', '\0']);
    let setup_env: Vec<String> = keys.get("setup_env")?.unwrap_or_default();
    for (key, is_right) in
        [("env", env.keys().all(is_variable)), ("setup_env", setup_env.iter().all(is_variable))]
    {
        if !is_right {
            return Err(keys.error(key, format!("{key} takes names of variables, without =")));
        }
    }
    Ok(Environment {
        setup,
        toolchains,
        mounts: keys.get("mounts")?.unwrap_or_default(),
        path: keys.get("path")?.unwrap_or_default(),
        env,
        setup_env,
        lock_files: paths(keys, "lock_files")?,
    })
}

/// A build needs more than an agent with a few notes does.
fn limits(keys: &Keys<'_>) -> Result<Limits, FileError> {
    keys.only(&["memory_mb", "processes", "workspace_mb", "output_mb"])?;
    let count = |key: &str, usual: u32| Ok(keys.count(key, u32::MAX)?.unwrap_or(usual));
    let mut limits = Limits::default();
    limits.memory_mb = count("memory_mb", 16_384)?;
    limits.processes = count("processes", 4096)?;
    limits.workspace_mb = count("workspace_mb", 32_768)?;
    limits.output_mb = count("output_mb", limits.output_mb)?;
    Ok(limits)
}

fn tasks(keys: &Keys<'_>, runner: &Runner) -> Result<Vec<Task>, FileError> {
    let (check, mut names, mut tasks) = (keys.text("check")?, HashSet::new(), Vec::new());
    for table in keys.tables("task")? {
        table.only(&[&COMMON_TASK_KEYS[..], &AGENT_TASK_KEYS].concat())?;
        let task = task(&table, runner, check.as_deref())?;
        if !names.insert(task.name.clone()) {
            let message = format!("two tasks are named {:?}; rename one", task.name);
            return Err(table.error("name", message));
        }
        tasks.push(task);
    }
    Ok(tasks)
}

fn task(keys: &Keys<'_>, runner: &Runner, check: Option<&str>) -> Result<Task, FileError> {
    let name = keys.require::<String>("name", r#""my-task""#)?.trim().to_owned();
    if name.is_empty() || name.chars().count() > 100 || name.contains(char::is_control) {
        return Err(keys.error("name", "name must be one line of 1 to 100 characters"));
    }
    let needed = |key: &str, usual: Option<&str>, line: &str| match runner {
        Runner::Command(_) => refuse_beside_run(keys, &AGENT_TASK_KEYS).map(|()| String::new()),
        Runner::Agent(_) => {
            keys.text(key)?.or(usual.map(Into::into)).ok_or_else(|| keys.missing(key, line))
        }
    };
    let revision = |key: &str| Ok(keys.text(key)?.map(|text| text.trim().to_owned()));
    let task = Task {
        name,
        prompt: needed("prompt", None, r#"prompt = "Fix the failing test.""#)?,
        check: needed("check", check, r#"check = "make test", here or above the first table"#)?,
        commit: revision("commit")?.unwrap_or_else(|| "HEAD".into()),
        solution: revision("solution")?,
        tests: paths(keys, "tests")?.unwrap_or_default(),
        skip: keys.text("skip")?,
    };
    if task.solution.is_none() && !task.tests.is_empty() {
        let fix = "add solution, or name files of your working folder in hidden";
        return Err(keys.error("tests", format!("tests are taken from the solution; {fix}")));
    }
    Ok(task)
}

/// A list of paths inside the suite's folder, each in the form that git uses.
fn paths(keys: &Keys<'_>, key: &str) -> Result<Option<Vec<String>>, FileError> {
    let Some(written) = keys.get::<Vec<String>>(key)? else { return Ok(None) };
    let clean = |path: &String| {
        let parts = Path::new(path).components().filter(|part| *part != Component::CurDir);
        let name = |part| match part {
            Component::Normal(name) if name != ".git" => name.to_str(),
            _ => None,
        };
        let parts: Option<Vec<&str>> = parts.map(name).collect();
        let parts = parts.filter(|parts| !parts.is_empty() || key == "notes");
        parts.map(|parts| parts.join("/")).ok_or_else(|| {
            keys.error(key, format!("{key}: {path:?} is not a path inside the suite's folder"))
        })
    };
    written.iter().map(clean).collect::<Result<_, _>>().map(Some)
}
