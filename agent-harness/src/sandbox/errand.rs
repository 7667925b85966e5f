//! One command in the sandbox, with no world and no model.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::streams::pump;
use super::{Cell, Kit, Launch, Limits, Output, Process, Sandbox, WorkDir};
use crate::{Halt, Status};

/// A command to run as an agent would be run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Errand {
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

impl Errand {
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

/// What an [`Errand`] came to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finished {
    /// The exit code, as a shell gives it; `None` when the time ran out.
    pub code: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

impl Sandbox {
    /// Runs `errand` with no input and collects what it prints. Its processes all end with it.
    pub fn run(&self, errand: &Errand) -> Result<Finished, Halt> {
        let cell = self.cell_for(errand)?;
        let finished = collect(&cell, &errand.launch(), errand.timeout, &errand.stop);
        let closed = cell.close();
        finished.and_then(|finished| closed.map(|()| finished))
    }

    /// Runs `errand` on this process's own standard streams, and gives its exit code.
    pub fn run_attached(&self, errand: &Errand) -> Result<Option<i32>, Halt> {
        let cell = self.cell_for(errand)?;
        let launch = Launch { on_terminal: true, ..errand.launch() };
        let code = cell.start(&launch).and_then(|mut process| {
            if let Some(input) = process.take_input() {
                thread::spawn(move || pump(io::stdin(), |bytes| input.send(bytes).is_ok()));
            }
            follow(process, errand.timeout, &errand.stop, |output| match output {
                Output::Out(bytes) => io::stdout().write_all(&bytes).and(io::stdout().flush()),
                Output::Err(bytes) => io::stderr().write_all(&bytes),
            })
        });
        let closed = cell.close();
        code.and_then(|code| closed.map(|()| code))
    }

    fn cell_for(&self, errand: &Errand) -> Result<Cell, Halt> {
        let kit = Kit::new(self)?;
        kit.add_files(&errand.files)?;
        match &errand.work_dir {
            Some(work_dir) => Cell::in_place(self, &kit, errand.limits, work_dir),
            None => Cell::new(self, &kit, errand.limits, &errand.workspace),
        }
    }
}

/// Runs a program with no input to its end.
pub(crate) fn collect(
    cell: &Cell,
    launch: &Launch,
    timeout: Option<Duration>,
    stop: &AtomicBool,
) -> Result<Finished, Halt> {
    let mut process = cell.start(launch)?;
    drop(process.take_input());
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let code = follow(process, timeout, stop, |output| match output {
        Output::Out(bytes) => stdout.write_all(&bytes),
        Output::Err(bytes) => stderr.write_all(&bytes),
    })?;
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
    Ok(Finished { code, stdout, stderr })
}

fn follow(
    mut process: Process<'_>,
    timeout: Option<Duration>,
    stop: &AtomicBool,
    mut take: impl FnMut(Output) -> io::Result<()>,
) -> Result<Option<i32>, Halt> {
    let began = Instant::now();
    while process.exit_code().is_none() && timeout.is_none_or(|most| began.elapsed() < most) {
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
