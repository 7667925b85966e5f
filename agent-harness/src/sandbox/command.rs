//! One command in the sandbox, with no world and no model.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::streams::pump;
use super::{Container, Launch, Limits, OptDir, Output, Process, Sandbox, WorkDir};
use crate::{Halt, Status};

/// A command to run as an agent would be run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SandboxCommand {
    /// The folder that it finds as `/workspace`, and may change.
    pub workspace: PathBuf,
    /// Where it works in place, instead of in a copy of `workspace`.
    pub work_dir: Option<WorkDir>,
    /// Whether it shares this machine's network, which an agent never does.
    pub network: bool,
    /// The program, as it is named inside, and its arguments.
    pub command: Vec<String>,
    /// Further variables.
    pub env: BTreeMap<String, String>,
    /// Files and folders of which it gets a read-only copy in `/opt/files`.
    pub files: Vec<PathBuf>,
    /// How long it may take.
    pub timeout: Option<Duration>,
    /// What it may use.
    pub limits: Limits,
    /// Set it to end the command as [`Status::Interrupted`].
    pub stop: Arc<AtomicBool>,
}

impl SandboxCommand {
    /// Runs a program with its arguments.
    pub fn new(workspace: impl Into<PathBuf>, command: Vec<String>) -> Self {
        Self {
            workspace: workspace.into(),
            work_dir: None,
            network: false,
            command,
            env: BTreeMap::new(),
            files: Vec::new(),
            timeout: None,
            limits: Limits::default(),
            stop: Arc::default(),
        }
    }

    /// Runs `line` in `sh`.
    pub fn shell(workspace: impl Into<PathBuf>, line: &str) -> Self {
        Self::new(workspace, vec!["sh".into(), "-c".into(), line.into()])
    }

    fn launch(&self) -> Launch {
        Launch { env: self.env.clone(), network: self.network, ..Launch::new(&self.command) }
    }
}

/// How a [`SandboxCommand`] ended, and what it printed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SandboxOutput {
    /// The exit code, as a shell gives it; `None` when the time ran out.
    pub code: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

impl Sandbox {
    /// Runs `command` with no input and collects what it prints. Its processes all end with it.
    ///
    /// # Errors
    ///
    /// If the sandbox cannot be set up, the workspace cannot be copied, a limit is exceeded or
    /// `stop` is set. A timeout and a non-zero exit code are not errors.
    pub fn run(&self, command: &SandboxCommand) -> Result<SandboxOutput, Halt> {
        let container = self.container_for(command)?;
        let finished = collect(&container, &command.launch(), command.timeout, &command.stop);
        let closed = container.close();
        finished.and_then(|finished| closed.map(|()| finished))
    }

    /// Runs `command` on this process's own standard streams, and gives its exit code.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run), or if the output cannot be written.
    pub fn run_attached(&self, command: &SandboxCommand) -> Result<Option<i32>, Halt> {
        let container = self.container_for(command)?;
        let launch = Launch { on_terminal: true, ..command.launch() };
        let code = container.start(&launch).and_then(|mut process| {
            if let Some(input) = process.take_input() {
                thread::spawn(move || pump(io::stdin(), |bytes| input.send(bytes).is_ok()));
            }
            follow(process, command.timeout, &command.stop, |output| match output {
                Output::Out(bytes) => io::stdout().write_all(&bytes).and(io::stdout().flush()),
                Output::Err(bytes) => io::stderr().write_all(&bytes),
            })
        });
        let closed = container.close();
        code.and_then(|code| closed.map(|()| code))
    }

    fn container_for(&self, command: &SandboxCommand) -> Result<Container, Halt> {
        let opt_dir = OptDir::new(self)?;
        opt_dir.add_files(&command.files)?;
        match &command.work_dir {
            Some(work_dir) => Container::in_place(self, &opt_dir, command.limits, work_dir),
            None => Container::new(self, &opt_dir, command.limits, &command.workspace),
        }
    }
}

/// Runs a program with no input to its end.
pub(crate) fn collect(
    container: &Container,
    launch: &Launch,
    timeout: Option<Duration>,
    stop: &AtomicBool,
) -> Result<SandboxOutput, Halt> {
    let mut process = container.start(launch)?;
    drop(process.take_input());
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let code = follow(process, timeout, stop, |output| match output {
        Output::Out(bytes) => stdout.write_all(&bytes),
        Output::Err(bytes) => stderr.write_all(&bytes),
    })?;
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
    Ok(SandboxOutput { code, stdout, stderr })
}

fn follow(
    mut process: Process<'_>,
    timeout: Option<Duration>,
    stop: &AtomicBool,
    mut take: impl FnMut(Output) -> io::Result<()>,
) -> Result<Option<i32>, Halt> {
    let began = Instant::now();
    while process.exit_code().is_none() && timeout.is_none_or(|max| began.elapsed() < max) {
        if stop.load(Ordering::Relaxed) {
            return Err(Halt::new(Status::Interrupted, "the command was interrupted"));
        }
        match process.poll()?.map_or(Ok(()), &mut take) {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                return Ok(Some(128 + libc::SIGPIPE));
            }
            taken => taken.map_err(|cause| Halt::host("pass on the command's output", cause))?,
        }
    }
    Ok(process.exit_code())
}
