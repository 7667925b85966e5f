//! The host's handle on a running sandbox, through Linux's namespaces.
#![allow(unsafe_code, reason = "only a forked child can join a user namespace")]

use std::fs::{self, File};
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::net::{Ipv4Addr, SocketAddrV4, TcpListener};
use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use rustix::net::{self, RecvAncillaryMessage, SendAncillaryMessage};
use rustix::process::{Pid, PidfdFlags, Signal, pidfd_open, pidfd_send_signal};
use rustix::thread::{LinkNameSpaceType, move_into_link_name_space};

/// The first process of a sandbox. Dropping it kills every process inside, and waits for that.
pub(super) struct InitProcess {
    handle: OwnedFd,
    folder: PathBuf,
}

impl InitProcess {
    pub(super) fn new(pid: i32) -> io::Result<Self> {
        let id = Pid::from_raw(pid).ok_or(io::ErrorKind::InvalidInput)?;
        Ok(Self {
            handle: pidfd_open(id, PidfdFlags::empty())?,
            folder: format!("/proc/{pid}").into(),
        })
    }

    /// Listens on the sandbox's own loopback. No relay runs inside, for an agent to see or to kill.
    pub(super) fn listen(&self, port: u16) -> io::Result<TcpListener> {
        let socket = self.socket()?;
        net::bind(&socket, &SocketAddrV4::new(Ipv4Addr::LOCALHOST, port))?;
        net::listen(&socket, 1024)?;
        Ok(socket.into())
    }

    /// A socket belongs to the network in which it was made, so a child goes in and hands one out.
    fn socket(&self) -> io::Result<OwnedFd> {
        let network = File::open(self.folder.join("ns/net"))?;
        // SAFETY: this request takes no argument, and returns a new descriptor or -1.
        let owner = match unsafe { libc::ioctl(network.as_raw_fd(), libc::NS_GET_USERNS) } {
            -1 => return Err(io::Error::last_os_error()),
            // SAFETY: nothing else owns the new descriptor.
            descriptor => unsafe { OwnedFd::from_raw_fd(descriptor) },
        };
        let (ours, theirs) = UnixStream::pair()?;
        let send_socket = move || {
            move_into_link_name_space(owner.as_fd(), Some(LinkNameSpaceType::User))?;
            move_into_link_name_space(network.as_fd(), Some(LinkNameSpaceType::Network))?;
            let socket = net::socket(net::AddressFamily::INET, net::SocketType::STREAM, None)?;
            let (sockets, mut space) = ([socket.as_fd()], [MaybeUninit::uninit(); 64]);
            let mut ancillary = net::SendAncillaryBuffer::new(&mut space);
            ancillary.push(SendAncillaryMessage::ScmRights(&sockets));
            net::sendmsg(&theirs, &[IoSlice::new(&[0])], &mut ancillary, net::SendFlags::empty())?;
            Ok(())
        };
        let mut helper = Command::new("/bin/sh");
        // SAFETY: `send_socket` makes system calls only, with no allocation and no lock.
        unsafe { helper.pre_exec(send_socket) };
        helper.args(["-c", ":"]).env_clear().status()?;

        let mut space = [MaybeUninit::uninit(); 64];
        let mut ancillary = net::RecvAncillaryBuffer::new(&mut space);
        let flags = net::RecvFlags::CMSG_CLOEXEC | net::RecvFlags::DONTWAIT;
        net::recvmsg(&ours, &mut [IoSliceMut::new(&mut [0])], &mut ancillary, flags)?;
        let socket = ancillary.drain().find_map(|message| match message {
            RecvAncillaryMessage::ScmRights(mut sockets) => sockets.next(),
            _ => None,
        });
        socket.ok_or_else(|| io::Error::other("no socket came out of the sandbox"))
    }

    /// The threads of all processes, and their bytes of memory that no file backs.
    pub(super) fn usage(&self) -> (u64, u64) {
        let (mut threads, mut kibibytes) = (0, 0);
        for entry in fs::read_dir(self.folder.join("root/proc")).into_iter().flatten().flatten() {
            if !entry.file_name().as_encoded_bytes().iter().all(u8::is_ascii_digit) {
                continue;
            }
            let status = fs::read(entry.path().join("status")).unwrap_or_default();
            for line in String::from_utf8_lossy(&status).lines() {
                let mut words = line.split_whitespace();
                match (words.next(), words.next().and_then(|word| word.parse::<u64>().ok())) {
                    (Some("Threads:"), Some(count)) => threads += count,
                    (Some("RssAnon:" | "RssShmem:" | "VmSwap:"), Some(size)) => kibibytes += size,
                    _ => {}
                }
            }
        }
        (threads, kibibytes << 10)
    }
}

impl Drop for InitProcess {
    fn drop(&mut self) {
        // The kernel lets a namespace's first process end only after all the others.
        let _ = pidfd_send_signal(&self.handle, Signal::KILL);
        let _ = retry_on_intr(|| poll(&mut [PollFd::new(&self.handle, PollFlags::IN)], None));
    }
}

/// Keeps from `command` any descriptor from `first` on that our own parent left open.
pub(super) fn close_descriptors(command: &mut Command, first: u32) {
    let close = move || {
        // SAFETY: it only sets a flag on descriptors. Before Linux 5.11 it fails and does nothing.
        unsafe { libc::syscall(libc::SYS_close_range, first, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
        Ok(())
    };
    // SAFETY: `close` makes one system call.
    unsafe { command.pre_exec(close) };
}
