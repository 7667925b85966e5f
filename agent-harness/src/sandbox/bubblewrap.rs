//! How Bubblewrap runs on this machine, and which limits it can enforce.

use std::fs;
use std::path::PathBuf;

/// A Bubblewrap that works on this machine.
#[derive(Clone, Debug)]
pub struct Sandbox {
    /// `None` where a study has turned the sandbox off.
    pub(super) bwrap: Option<PathBuf>,
    /// Root is exempt from the limit on processes and owns the system's files, so it steps down.
    pub(super) user: Option<u32>,
    /// In a user namespace of its own, a program could mount memory that nobody counts.
    pub(super) forbids_namespaces: bool,
}

impl Sandbox {
    pub(crate) fn is_on(&self) -> bool {
        self.bwrap.is_some()
    }

    /// The limits that this machine cannot enforce in full.
    pub(crate) fn gaps(&self) -> Vec<&'static str> {
        let gaps = [
            (
                self.caps_processes(),
                "the sandbox counts processes only five times a second here; a hard \
             limit needs Linux 5.14 and a user other than root",
            ),
            (
                self.forbids_namespaces,
                "the sandbox cannot count memory that an agent mounts in a namespace of \
             its own here; that needs Bubblewrap 0.8 and a writable /proc/sys",
            ),
        ];
        gaps.into_iter().filter(|(is_closed, _)| !is_closed).map(|(_, gap)| gap).collect()
    }

    /// Whether the kernel refuses a process past the limit. Before 5.14 it counted a user's
    /// processes in all namespaces together.
    pub(super) fn caps_processes(&self) -> bool {
        let release = fs::read_to_string("/proc/sys/kernel/osrelease").unwrap_or_default();
        let version: Vec<u32> = release.split('.').map_while(|part| part.parse().ok()).collect();
        self.is_on() && (self.user.is_some() || !is_root()) && version[..] >= [5, 14][..]
    }
}

pub(super) fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}
