//! Finds a Bubblewrap that works, and other programs of this machine.

use std::env;
use std::path::{Path, PathBuf};

use tracing::debug;

use super::bubblewrap::is_root;
use super::{Container, Launch, Limits, OptDir, Sandbox, temp_dir, view};
use crate::{AgentSpec, Halt, NotReady};

/// The user that runs Bubblewrap in root's place. Debian reserves this id and never gives it out.
const NOBODY: u32 = 65533;
const OPT_OUT_HINT: &str = "or set sandbox = false on the agent, which then has all of your rights";

impl Sandbox {
    /// Finds Bubblewrap on `PATH` and tries it.
    ///
    /// # Errors
    ///
    /// If this is not Linux, or Bubblewrap is missing or may not create namespaces.
    pub fn find() -> Result<Self, NotReady> {
        let refuse = |problem: String| NotReady::Sandbox(format!("{problem}, {OPT_OUT_HINT}"));
        if !cfg!(target_os = "linux") {
            return Err(refuse("Bubblewrap needs Linux; use a Linux virtual machine".into()));
        }
        let bwrap = on_path(Path::new("bwrap")).ok_or_else(|| {
            refuse("Bubblewrap (bwrap) is not on PATH; install the package bubblewrap".into())
        })?;
        temp_dir::remove_stale();
        let users = is_root().then_some(Some(NOBODY)).into_iter().chain([None]);
        let mut failure = String::new();
        for (user, forbids_namespaces) in users.flat_map(|user| [(user, true), (user, false)]) {
            let sandbox = Self { bwrap: Some(bwrap.clone()), user, forbids_namespaces };
            match sandbox.self_test() {
                Ok(()) => return Ok(sandbox),
                Err(halt) => {
                    debug!(?sandbox, cause = ?halt.detail, "Bubblewrap does not run this way");
                    failure = halt.detail;
                }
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
    fn off() -> Self {
        temp_dir::remove_stale();
        Self { bwrap: None, user: None, forbids_namespaces: false }
    }

    fn self_test(&self) -> Result<(), Halt> {
        let container = Container::empty(self, &OptDir::new(self)?, Limits::default())?;
        let mut launch = Launch::new(["true"]);
        // `true` makes no connection: this only shows that a port can be opened inside.
        launch.forward.push((8080, ([127, 0, 0, 1], 0).into()));
        container.start(&launch).map(drop)
    }
}

pub(crate) fn is_executable(path: &Path) -> bool {
    path.is_file() && rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

/// The first program of this name on the host's `PATH`.
pub(crate) fn on_path(name: &Path) -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    let found =
        env::split_paths(&path).map(|folder| folder.join(name)).find(|path| is_executable(path));
    std::path::absolute(found?).ok()
}

/// The program of this name that a sandboxed shell would run.
pub(crate) fn system_tool(name: &Path) -> Option<PathBuf> {
    env::split_paths(view::path()).map(|folder| folder.join(name)).find(|path| is_executable(path))
}
