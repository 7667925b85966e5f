//! A program that runs in a [`Container`], and the checks of its limits.

use std::io::{self, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::mpsc::{RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use command_fds::{CommandFdExt, FdMapping};
use serde_json::Value;
use tracing::debug;

use super::group::Group;
use super::init::{self, InitProcess};
use super::limits::Limit;
use super::streams::{Output, Streams};
use super::{Container, Launch, Limits, forward, view};
use crate::Halt;
use crate::background::{Background, POLL_INTERVAL};

/// The descriptors that a starting program is given: a socket to us, and two for Bubblewrap.
const HANDSHAKE: i32 = 3;
const ARGUMENTS: i32 = 4;
const INFO: i32 = 5;
const CHECK_INTERVAL: Duration = Duration::from_millis(200);
const MAX_START: Duration = Duration::from_mins(1);

/// A running program. Dropping it ends all of its processes, and so does the end of the thread
/// that started it.
pub(crate) struct Process<'a> {
    container: &'a Container,
    child: Child,
    init: Option<InitProcess>,
    forwarder: Option<Background>,
    group: Option<Group>,
    streams: Streams,
    printed: u64,
    next_check: Instant,
    code: Option<i32>,
    drained: bool,
}

impl Container {
    pub(crate) fn start(&self, launch: &Launch) -> Result<Process<'_>, Halt> {
        self.prepare(launch)?;
        debug!(command = ?launch.command, sandboxed = self.sandbox.is_on(), "starting a program");
        Process::start(self, launch).map_err(|cause| Halt::host("start the sandbox", cause))
    }
}

impl<'a> Process<'a> {
    fn start(container: &'a Container, launch: &Launch) -> io::Result<Self> {
        let ((handshake, their_end), (info, their_info)) = (UnixStream::pair()?, io::pipe()?);
        let mut descriptors = vec![(HANDSHAKE, OwnedFd::from(their_end))];
        let mut command = match &container.sandbox.bwrap {
            Some(bwrap) => {
                descriptors.extend([
                    (ARGUMENTS, arguments(container, launch)?),
                    (INFO, their_info.into()),
                ]);
                sandboxed(bwrap, container)
            }
            None => bare(container, launch),
        };
        command.args(["-c", &prelude(container), "sh"]).args(&launch.command);
        let streams = Streams::attach(&mut command, container.sandbox.user, launch.on_terminal)?;
        init::close_descriptors(&mut command, HANDSHAKE.cast_unsigned());
        let mappings =
            descriptors.into_iter().map(|(child_fd, parent_fd)| FdMapping { parent_fd, child_fd });
        let group = Group::new()?;
        let child =
            group.spawn(command.fd_mappings(mappings.collect()).map_err(io::Error::other)?)?;
        drop(command);

        let mut process = Self {
            container,
            child,
            init: None,
            forwarder: None,
            group: Some(group),
            streams,
            printed: 0,
            next_check: Instant::now(),
            code: None,
            drained: false,
        };
        handshake.set_read_timeout(Some(MAX_START))?;
        if (&handshake).read_exact(&mut [0]).is_err() {
            return Err(io::Error::other(process.startup_error()));
        }
        if container.sandbox.is_on() {
            process.connect(info, launch)?;
        }
        (&handshake).write_all(b"\n")?;
        Ok(process)
    }

    /// Attaches to the sandbox that Bubblewrap describes in `info`, and opens its ports.
    fn connect(&mut self, info: impl Read, launch: &Launch) -> io::Result<()> {
        let info = serde_json::Deserializer::from_reader(info).into_iter::<Value>().next();
        let pid = info.and_then(|info| info.ok()?["child-pid"].as_i64()?.try_into().ok());
        let pid = pid.ok_or_else(|| io::Error::other("Bubblewrap did not name its process"))?;
        let init = self.init.insert(InitProcess::new(pid)?);
        if !launch.forward.is_empty() {
            let routes = launch.forward.iter().map(|&(port, to)| Ok((init.listen(port)?, to)));
            self.forwarder = Some(forward::start(routes.collect::<io::Result<_>>()?)?);
        }
        Ok(())
    }

    fn startup_error(&mut self) -> String {
        let mut stderr = Vec::new();
        while let Ok(Output::Err(bytes)) = self.streams.output.recv_timeout(CHECK_INTERVAL) {
            stderr.extend(bytes);
        }
        let stderr = String::from_utf8_lossy(&stderr);
        if stderr.trim().is_empty() { "it ended at once".into() } else { stderr.trim().into() }
    }

    /// Writes to the program's input, whether or not it is reading.
    pub(crate) fn send(&self, bytes: impl Into<Vec<u8>>) {
        if let Some(input) = &self.streams.input {
            // A program that has closed its input is found out by its exit.
            let _ = input.send(bytes.into());
        }
    }

    /// Hands over the program's input, which ends when it is dropped.
    pub(super) fn take_input(&mut self) -> Option<Sender<Vec<u8>>> {
        self.streams.input.take()
    }

    /// Waits a moment for what the program prints. An error is a limit that it has exceeded.
    pub(crate) fn poll(&mut self) -> Result<Option<Output>, Halt> {
        self.check_limits()?;
        let had_ended = self.code.is_some();
        if !had_ended && let Ok(Some(status)) = self.child.try_wait() {
            self.code = status.code().or(status.signal().map(|signal| 128 + signal));
            debug!(code = self.code, "the program exited");
            self.kill();
        }
        match self.streams.output.recv_timeout(if had_ended {
            CHECK_INTERVAL
        } else {
            POLL_INTERVAL
        }) {
            Ok(output) => {
                let (Output::Out(bytes) | Output::Err(bytes)) = &output;
                self.printed += bytes.len() as u64;
                self.container.limits.check(Limit::Output, self.printed)?;
                return Ok(Some(output));
            }
            Err(RecvTimeoutError::Disconnected) if self.code.is_none() => {
                thread::sleep(POLL_INTERVAL / 4)
            }
            // Without a sandbox, a process that escaped may keep the pipes open for ever.
            Err(RecvTimeoutError::Timeout) => {
                self.drained = had_ended && !self.container.sandbox.is_on()
            }
            Err(RecvTimeoutError::Disconnected) => self.drained = true,
        }
        Ok(None)
    }

    /// The exit code, once the program has ended and all that it printed has been polled.
    pub(crate) fn exit_code(&self) -> Option<i32> {
        self.code.filter(|_| self.drained)
    }

    fn check_limits(&mut self) -> Result<(), Halt> {
        let (began, limits) = (Instant::now(), self.container.limits);
        if began < self.next_check {
            return Ok(());
        }
        if let Some((threads, memory)) = self.init.as_ref().map(InitProcess::usage) {
            limits.check(Limit::Processes, threads)?;
            limits.check(Limit::Memory, memory)?;
        }
        self.container.check_size()?;
        limits.check_folder(Limit::TemporaryFiles, &self.container.scratch())?;
        self.container.check_disk()?;
        // A workspace of many files must not keep the host busy with counting.
        self.next_check = Instant::now() + CHECK_INTERVAL.max(began.elapsed() * 10);
        Ok(())
    }

    fn kill(&mut self) {
        self.init = None;
        (self.group, self.forwarder) = (None, None);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Bubblewrap's own arguments and environment show in `/proc/1`, so it gets next to none.
fn sandboxed(bwrap: &Path, container: &Container) -> Command {
    let mut command = Command::new(bwrap);
    command.arg0("init").env_clear().current_dir("/");
    command.args(["--args", &ARGUMENTS.to_string(), "/bin/sh"]);
    if let Some(user) = container.sandbox.user {
        command.uid(user).gid(user);
    }
    command
}

fn bare(container: &Container, launch: &Launch) -> Command {
    let mut command = Command::new("/bin/sh");
    command
        .env_clear()
        .envs(container.environment(launch))
        .current_dir(&container.folders.workspace);
    command
}

/// A nameless file with Bubblewrap's arguments.
fn arguments(container: &Container, launch: &Launch) -> io::Result<OwnedFd> {
    let mut view = view::arguments(&container.folders, container.work_dir.as_ref(), launch.network);
    view.words(&format!("--info-fd {INFO}"));
    if container.sandbox.forbids_namespaces {
        view.words("--disable-userns");
    }
    // Before the variables join them, since those hold the agent's tokens.
    debug!(arguments = ?view.0, "running Bubblewrap");
    for (name, value) in container.environment(launch) {
        view.option("--setenv", name, value);
    }
    let mut file = tempfile::tempfile_in(container.scratch())?;
    let words: Vec<&[u8]> = view.0.iter().map(|word| word.as_encoded_bytes()).collect();
    if words.iter().any(|word| word.contains(&0)) {
        return Err(io::Error::other("a variable holds a zero byte"));
    }
    file.write_all(&[words.join(&0), vec![0]].concat())?;
    file.rewind()?;
    Ok(file.into())
}

/// The script that sets the kernel's limits, reports to us, and starts the program when we answer.
/// If we die before that, the program never starts; after that, Bubblewrap dies with us.
fn prelude(container: &Container) -> String {
    // The kernel's limits lie a little above ours, so that our check sees them exceeded.
    // A small workspace must not cut short an assistant's own logs.
    let largest_file =
        container.limits.max(Limit::Workspace).max(Limits::default().max(Limit::Workspace));
    let blocks = largest_file / 512 + 2048;
    let mut script = format!("ulimit -c 0; ulimit -f {blocks} 2>&-; ");
    if container.sandbox.caps_processes() {
        let max = container.limits.max(Limit::Processes) + 16;
        script += &format!("ulimit -u {max} 2>&- || ulimit -p {max} 2>&-; ");
    }
    script += &format!("echo >&{HANDSHAKE}; read _ <&{HANDSHAKE} || exit; ");
    script + &format!("exec \"$@\" {HANDSHAKE}>&-")
}
