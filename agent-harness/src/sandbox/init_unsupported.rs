//! Stands in for `init.rs` on a system without Linux's namespaces, where no sandbox starts.

use std::io;
use std::net::TcpListener;
use std::process::Command;

pub(super) enum InitProcess {}

impl InitProcess {
    pub(super) fn new(_: i32) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn listen(&self, _: u16) -> io::Result<TcpListener> {
        match *self {}
    }

    pub(super) fn usage(&self) -> (u64, u64) {
        match *self {}
    }
}

pub(super) fn close_descriptors(_: &mut Command, _: u32) {}
