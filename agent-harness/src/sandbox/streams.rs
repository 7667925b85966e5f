//! A program's standard streams, as channels that never block their user.

use std::io::{self, IsTerminal, PipeReader, PipeWriter, Read, Write};
use std::os::unix::fs::fchown;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;

/// Something that a program printed.
#[derive(Debug)]
pub(crate) enum Output {
    Out(Vec<u8>),
    Err(Vec<u8>),
}

pub(super) struct Streams {
    /// Dropping it closes the program's input.
    pub input: Option<Sender<Vec<u8>>>,
    pub output: Receiver<Output>,
}

impl Streams {
    /// Gives `command` pipes, since `/proc/*/fd` would show a file's path. They belong to `owner`,
    /// who could not open `/dev/stdout` otherwise.
    pub(super) fn attach(
        command: &mut Command,
        owner: Option<u32>,
        on_terminal: bool,
    ) -> io::Result<Self> {
        let pipe = || {
            let (reader, writer) = io::pipe()?;
            owner.map_or(Ok(()), |_| fchown(&reader, owner, owner)).map(|()| (reader, writer))
        };
        let ((to_send, unsent), (printed, output)) = (mpsc::channel(), mpsc::sync_channel(64));
        let mut input = None;
        if !(on_terminal && io::stdin().is_terminal()) {
            let (reader, writer) = pipe()?;
            command.stdin(reader);
            thread::Builder::new().spawn(move || feed(writer, &unsent))?;
            input = Some(to_send);
        }
        if !(on_terminal && io::stdout().is_terminal()) {
            let ((reader, writer), printed) = (pipe()?, printed.clone());
            command.stdout(writer);
            thread::Builder::new().spawn(move || drain(reader, &printed, Output::Out))?;
        }
        if !(on_terminal && io::stderr().is_terminal()) {
            let (reader, writer) = pipe()?;
            command.stderr(writer);
            thread::Builder::new().spawn(move || drain(reader, &printed, Output::Err))?;
        }
        Ok(Self { input, output })
    }
}

fn feed(mut pipe: PipeWriter, unsent: &Receiver<Vec<u8>>) -> io::Result<()> {
    unsent.iter().try_for_each(|bytes| pipe.write_all(&bytes))
}

fn drain(pipe: PipeReader, printed: &SyncSender<Output>, wrap: fn(Vec<u8>) -> Output) {
    pump(pipe, |bytes| printed.send(wrap(bytes)).is_ok());
}

/// Hands on what `source` gives, until it ends or `take` wants no more.
pub(super) fn pump(mut source: impl Read, mut take: impl FnMut(Vec<u8>) -> bool) {
    let mut buffer = vec![0; 64 << 10];
    loop {
        match source.read(&mut buffer) {
            Ok(count @ 1..) if take(buffer[..count].to_vec()) => {}
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}
