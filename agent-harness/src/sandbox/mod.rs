//! Bubblewrap around a program: what it sees, reaches and may use.

mod cell;
mod errand;
mod forward;
mod group;
#[cfg_attr(not(target_os = "linux"), path = "inside_elsewhere.rs")]
mod inside;
mod kit;
mod limits;
mod mounts;
mod neutral;
mod process;
mod streams;
mod view;
mod work_dir;
mod workspace;

use std::path::{Path, PathBuf};
use std::{env, fs};

pub use errand::{Errand, Finished};
pub use limits::Limits;
pub use mounts::Mounts;
pub use work_dir::WorkDir;

pub(crate) use cell::{Cell, Launch};
pub(crate) use errand::collect;
pub(crate) use kit::Kit;
pub(crate) use neutral::random_hex;
pub(crate) use process::Process;
pub(crate) use streams::Output;

use crate::{AgentSpec, NotReady};

/// The user that runs Bubblewrap in root's place. Debian reserves this id and never gives it out.
const NOBODY: u32 = 65533;
const WITHOUT: &str = "or set sandbox = false on the agent, which then has all of your rights";

/// A Bubblewrap that works on this machine.
#[derive(Clone, Debug)]
pub struct Sandbox {
    /// `None` where a study has turned the sandbox off.
    bwrap: Option<PathBuf>,
    /// Root is exempt from the limit on processes and owns the system's files, so it steps down.
    user: Option<u32>,
    /// In a user namespace of its own, a program could mount memory that nobody counts.
    forbids_namespaces: bool,
}

impl Sandbox {
    /// Finds Bubblewrap on `PATH` and tries it.
    pub fn find() -> Result<Self, NotReady> {
        let refuse = |problem: String| NotReady::Sandbox(format!("{problem}, {WITHOUT}"));
        if !cfg!(target_os = "linux") {
            return Err(refuse("Bubblewrap needs Linux; use a Linux virtual machine".into()));
        }
        let bwrap = on_path(Path::new("bwrap")).ok_or_else(|| {
            refuse("Bubblewrap (bwrap) is not on PATH; install the package bubblewrap".into())
        })?;
        neutral::sweep();
        let users = is_root().then_some(Some(NOBODY)).into_iter().chain([None]);
        let mut failure = String::new();
        for (user, forbids_namespaces) in users.flat_map(|user| [(user, true), (user, false)]) {
            let sandbox = Self { bwrap: Some(bwrap.clone()), user, forbids_namespaces };
            match sandbox.try_out() {
                Ok(()) => return Ok(sandbox),
                Err(halt) => failure = halt.detail,
            }
        }
        Err(refuse(format!(
            "Bubblewrap cannot run here ({failure}); allow unprivileged user namespaces \
             (see docs/agents.md)"
        )))
    }

    /// The sandbox that `spec` runs in, which is none if it says `sandbox = false`.
    ///
    /// # Errors
    ///
    /// As [`find`](Self::find).
    pub fn for_agent(spec: &AgentSpec) -> Result<Self, NotReady> {
        if spec.sandbox == Some(false) { Ok(Self::off()) } else { Self::find() }
    }

    /// Runs programs as they are.
    pub(crate) fn off() -> Self {
        neutral::sweep();
        Self { bwrap: None, user: None, forbids_namespaces: false }
    }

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
    fn caps_processes(&self) -> bool {
        let release = fs::read_to_string("/proc/sys/kernel/osrelease").unwrap_or_default();
        let version: Vec<u32> = release.split('.').map_while(|part| part.parse().ok()).collect();
        self.is_on() && (self.user.is_some() || !is_root()) && version[..] >= [5, 14][..]
    }

    fn try_out(&self) -> Result<(), crate::Halt> {
        let cell = Cell::empty(self, &Kit::new(self)?, Limits::default())?;
        let mut launch = Launch::new(["true"]);
        // `true` makes no connection: this only shows that a port can be opened inside.
        launch.forward.push((8080, ([127, 0, 0, 1], 0).into()));
        cell.start(&launch).map(drop)
    }
}

fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

pub(crate) fn is_executable(path: &Path) -> bool {
    path.is_file() && rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

/// The first program of this name on the host's `PATH`.
pub(crate) fn on_path(name: &Path) -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    let found = env::split_paths(&path).map(|folder| folder.join(name)).find(|p| is_executable(p));
    std::path::absolute(found?).ok()
}

/// The program of this name that a sandboxed shell would run.
pub(crate) fn system_tool(name: &Path) -> Option<PathBuf> {
    env::split_paths(view::path()).map(|folder| folder.join(name)).find(|p| is_executable(p))
}
