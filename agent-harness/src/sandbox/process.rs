//! A program that runs in a [`Cell`], and the watch on its limits.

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

use super::group::Group;
use super::inside::{self, Inside};
use super::limits::Limit;
use super::streams::{Output, Streams};
use super::{Cell, Launch, Limits, forward, view};
use crate::Halt;
use crate::background::Background;
use crate::session::POLL;

/// The descriptors that a starting program is given: a socket to us, and two for Bubblewrap.
const HANDSHAKE: i32 = 3;
const ARGUMENTS: i32 = 4;
const INFO: i32 = 5;
const WATCH_EVERY: Duration = Duration::from_millis(200);
const LONGEST_START: Duration = Duration::from_mins(1);

/// A running program. Dropping it ends all of its processes, and so does the end of the thread
/// that started it.
pub(crate) struct Process<'a> {
    cell: &'a Cell,
    child: Child,
    inside: Option<Inside>,
    forwarder: Option<Background>,
    group: Option<Group>,
    streams: Streams,
    printed: u64,
    next_watch: Instant,
    code: Option<i32>,
    drained: bool,
}

impl<'a> Process<'a> {
    pub(super) fn start(cell: &'a Cell, launch: &Launch) -> io::Result<Self> {
        let ((handshake, their_end), (info, their_info)) = (UnixStream::pair()?, io::pipe()?);
        let mut descriptors = vec![(HANDSHAKE, OwnedFd::from(their_end))];
        let mut command = match &cell.sandbox.bwrap {
            Some(bwrap) => {
                descriptors
                    .extend([(ARGUMENTS, arguments(cell, launch)?), (INFO, their_info.into())]);
                sandboxed(bwrap, cell)
            }
            None => bare(cell, launch),
        };
        command.args(["-c", &prelude(cell), "sh"]).args(&launch.command);
        let streams = Streams::attach(&mut command, cell.sandbox.user, launch.on_terminal)?;
        inside::close_descriptors(&mut command, HANDSHAKE.cast_unsigned());
        let mappings =
            descriptors.into_iter().map(|(child_fd, parent_fd)| FdMapping { parent_fd, child_fd });
        let group = Group::new()?;
        let child =
            group.spawn(command.fd_mappings(mappings.collect()).map_err(io::Error::other)?)?;
        drop(command);

        let mut process = Self {
            cell,
            child,
            inside: None,
            forwarder: None,
            group: Some(group),
            streams,
            printed: 0,
            next_watch: Instant::now(),
            code: None,
            drained: false,
        };
        handshake.set_read_timeout(Some(LONGEST_START))?;
        if (&handshake).read_exact(&mut [0]).is_err() {
            return Err(io::Error::other(process.complaint()));
        }
        if cell.sandbox.is_on() {
            process.connect(info, launch)?;
        }
        (&handshake).write_all(b"\n")?;
        Ok(process)
    }

    /// Takes hold of the sandbox that Bubblewrap describes in `info`, and opens its ports.
    fn connect(&mut self, info: impl Read, launch: &Launch) -> io::Result<()> {
        let info = serde_json::Deserializer::from_reader(info).into_iter::<Value>().next();
        let pid = info.and_then(|info| info.ok()?["child-pid"].as_i64()?.try_into().ok());
        let pid = pid.ok_or_else(|| io::Error::other("Bubblewrap did not name its process"))?;
        let inside = self.inside.insert(Inside::new(pid)?);
        if !launch.forward.is_empty() {
            let routes = launch.forward.iter().map(|&(port, to)| Ok((inside.listen(port)?, to)));
            self.forwarder = Some(forward::start(routes.collect::<io::Result<_>>()?)?);
        }
        Ok(())
    }

    fn complaint(&mut self) -> String {
        let mut said = Vec::new();
        while let Ok(Output::Err(bytes)) = self.streams.output.recv_timeout(WATCH_EVERY) {
            said.extend(bytes);
        }
        let said = String::from_utf8_lossy(&said);
        if said.trim().is_empty() { "it ended at once".into() } else { said.trim().into() }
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

    /// Waits a moment for what the program prints. An error is a limit that it has passed.
    pub(crate) fn poll(&mut self) -> Result<Option<Output>, Halt> {
        self.watch()?;
        let had_ended = self.code.is_some();
        if !had_ended && let Ok(Some(status)) = self.child.try_wait() {
            self.code = status.code().or(status.signal().map(|signal| 128 + signal));
            self.kill();
        }
        match self.streams.output.recv_timeout(if had_ended { WATCH_EVERY } else { POLL }) {
            Ok(output) => {
                let (Output::Out(bytes) | Output::Err(bytes)) = &output;
                self.printed += bytes.len() as u64;
                self.cell.limits.check(Limit::Output, self.printed)?;
                return Ok(Some(output));
            }
            Err(RecvTimeoutError::Disconnected) if self.code.is_none() => thread::sleep(POLL / 4),
            // Without a sandbox, a process that escaped may keep the pipes open for ever.
            Err(RecvTimeoutError::Timeout) => {
                self.drained = had_ended && !self.cell.sandbox.is_on()
            }
            Err(RecvTimeoutError::Disconnected) => self.drained = true,
        }
        Ok(None)
    }

    /// The exit code, once the program has ended and all that it printed has been polled.
    pub(crate) fn exit_code(&self) -> Option<i32> {
        self.code.filter(|_| self.drained)
    }

    fn watch(&mut self) -> Result<(), Halt> {
        let (began, limits) = (Instant::now(), self.cell.limits);
        if began < self.next_watch {
            return Ok(());
        }
        if let Some((threads, memory)) = self.inside.as_ref().map(Inside::usage) {
            limits.check(Limit::Processes, threads)?;
            limits.check(Limit::Memory, memory)?;
        }
        self.cell.check_size()?;
        limits.check_folder(Limit::TemporaryFiles, &self.cell.scratch())?;
        self.cell.check_disk()?;
        // A workspace of many files must not keep the host busy with counting.
        self.next_watch = Instant::now() + WATCH_EVERY.max(began.elapsed() * 10);
        Ok(())
    }

    fn kill(&mut self) {
        self.inside = None;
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
fn sandboxed(bwrap: &Path, cell: &Cell) -> Command {
    let mut command = Command::new(bwrap);
    command.arg0("init").env_clear().current_dir("/");
    command.args(["--args", &ARGUMENTS.to_string(), "/bin/sh"]);
    if let Some(user) = cell.sandbox.user {
        command.uid(user).gid(user);
    }
    command
}

fn bare(cell: &Cell, launch: &Launch) -> Command {
    let mut command = Command::new("/bin/sh");
    command.env_clear().envs(cell.environment(launch)).current_dir(&cell.folders.workspace);
    command
}

/// A nameless file with Bubblewrap's arguments.
fn arguments(cell: &Cell, launch: &Launch) -> io::Result<OwnedFd> {
    let mut view = view::arguments(&cell.folders, cell.work_dir.as_ref(), launch.network);
    view.words(&format!("--info-fd {INFO}"));
    if cell.sandbox.forbids_namespaces {
        view.words("--disable-userns");
    }
    for (name, value) in cell.environment(launch) {
        view.option("--setenv", name, value);
    }
    let mut file = tempfile::tempfile_in(cell.scratch())?;
    let words: Vec<&[u8]> = view.0.iter().map(|word| word.as_encoded_bytes()).collect();
    if words.iter().any(|word| word.contains(&0)) {
        return Err(io::Error::other("a variable holds a zero byte"));
    }
    file.write_all(&[words.join(&0), vec![0]].concat())?;
    file.rewind()?;
    Ok(file.into())
}

/// The script that sets the kernel's limits, reports to us, and starts the program on our word.
/// If we die before that, the program never starts; after that, Bubblewrap dies with us.
fn prelude(cell: &Cell) -> String {
    // The kernel's limits lie a little above ours, so that the watch sees them passed.
    // A small workspace must not cut short an assistant's own logs.
    let largest_file =
        cell.limits.most(Limit::Workspace).max(Limits::default().most(Limit::Workspace));
    let blocks = largest_file / 512 + 2048;
    let mut script = format!("ulimit -c 0; ulimit -f {blocks} 2>&-; ");
    if cell.sandbox.caps_processes() {
        let most = cell.limits.most(Limit::Processes) + 16;
        script += &format!("ulimit -u {most} 2>&- || ulimit -p {most} 2>&-; ");
    }
    script += &format!("echo >&{HANDSHAKE}; read _ <&{HANDSHAKE} || exit; ");
    script + &format!("exec \"$@\" {HANDSHAKE}>&-")
}
