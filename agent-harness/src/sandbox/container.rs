//! The folders of one run of a program, from setting them up to copying the workspace back.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::net::SocketAddr;
use std::os::unix::fs::{PermissionsExt, chown};
use std::path::{Path, PathBuf};
use std::{env, io};

use super::limits::Limit;
use super::temp_dir::PrivateTempDir;
use super::view::{self, Folders, WORKSPACE};
use super::workspace::{self, WorkspaceCopy};
use super::{Limits, OptDir, Sandbox, WorkDir};
use crate::Halt;

const MIN_FREE: u64 = 1 << 20;

/// How to start a program.
#[derive(Clone, Debug, Default)]
pub(crate) struct Launch {
    pub command: Vec<String>,
    pub env: BTreeMap<String, String>,
    /// Files to write first, by their path in its home folder.
    pub home_files: Vec<(&'static str, String)>,
    /// Paths in the workspace that the program must not find, such as an assistant's settings.
    /// The workspace that a copy was made of keeps them; a [`WorkDir`] loses them.
    pub hidden: Vec<&'static str>,
    /// Whether it shares this machine's network.
    pub network: bool,
    /// Ports inside, and the servers that they lead to.
    pub forward: Vec<(u16, SocketAddr)>,
    /// Whether it shares those of our standard streams that are terminals.
    pub on_terminal: bool,
}

impl Launch {
    pub(crate) fn new(command: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { command: command.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    pub(crate) fn args<const N: usize>(&mut self, args: [&str; N]) {
        self.command.extend(args.map(Into::into));
    }

    pub(crate) fn set(&mut self, name: &str, value: impl ToString) {
        self.env.insert(name.into(), value.to_string());
    }
}

/// A copy of a workspace, an empty home and an empty `/tmp`, for one program to start in.
pub(crate) struct Container {
    pub(super) sandbox: Sandbox,
    pub(super) limits: Limits,
    pub(super) folders: Folders,
    pub(super) work_dir: Option<WorkDir>,
    workspace_copy: Option<WorkspaceCopy>,
    temp_dir: PrivateTempDir,
    _opt_dir: OptDir,
}

impl Container {
    /// A container with nothing in its workspace.
    pub(crate) fn empty(sandbox: &Sandbox, opt_dir: &OptDir, limits: Limits) -> Result<Self, Halt> {
        let make = || {
            let temp_dir = PrivateTempDir::new(sandbox.user)?;
            let names = ["w", "s", "s/h", "s/t", "s/m", "e"].map(|name| temp_dir.join(name));
            for folder in &names {
                fs::create_dir(folder)?;
                chown(folder, sandbox.user, sandbox.user)?;
            }
            let [workspace, _, home, tmp, shm, etc] = names;
            for (name, text) in view::ETC {
                fs::write(etc.join(name), text)?;
                fs::set_permissions(etc.join(name), Permissions::from_mode(0o644))?;
            }
            let folders = Folders { workspace, home, tmp, shm, etc, opt: opt_dir.root() };
            let (sandbox, _opt_dir) = (sandbox.clone(), opt_dir.clone());
            io::Result::Ok(Self {
                sandbox,
                limits,
                folders,
                work_dir: None,
                workspace_copy: None,
                temp_dir,
                _opt_dir,
            })
        };
        make().map_err(|cause| Halt::host("make a folder in /tmp", cause))
    }

    /// A container with a copy of `workspace`.
    pub(crate) fn new(
        sandbox: &Sandbox,
        opt_dir: &OptDir,
        limits: Limits,
        workspace: &Path,
    ) -> Result<Self, Halt> {
        limits.check_folder(Limit::Workspace, workspace)?;
        let mut container = Self::empty(sandbox, opt_dir, limits)?;
        let workspace_copy =
            WorkspaceCopy::new(workspace, &container.folders.workspace, sandbox.user);
        let trying_to = format!("copy {} into the sandbox", workspace.display());
        container.workspace_copy =
            Some(workspace_copy.map_err(|cause| Halt::host(&trying_to, cause))?);
        Ok(container)
    }

    /// A container whose workspace and home are those of `work_dir`.
    pub(crate) fn in_place(
        sandbox: &Sandbox,
        opt_dir: &OptDir,
        limits: Limits,
        work_dir: &WorkDir,
    ) -> Result<Self, Halt> {
        let mut container = Self::empty(sandbox, opt_dir, limits)?;
        let prepared = work_dir.mounts.prepare(&opt_dir.root());
        prepared.map_err(|cause| Halt::host("prepare the sandbox", cause))?;
        (container.folders.workspace, container.folders.home) =
            (work_dir.workspace(), work_dir.home());
        container.work_dir = Some(work_dir.clone());
        Ok(container)
    }

    /// The workspace's path as the program knows it.
    pub(crate) fn workspace(&self) -> String {
        self.seen_as(WORKSPACE, &self.folders.workspace)
    }

    pub(crate) fn home(&self) -> String {
        self.seen_as(view::HOME, &self.folders.home)
    }

    /// The path of the [`OptDir`] as the program knows it.
    pub(crate) fn opt(&self) -> String {
        self.seen_as("/opt", &self.folders.opt)
    }

    fn seen_as(&self, inside: &str, outside: &Path) -> String {
        if self.sandbox.is_on() { inside.into() } else { outside.to_string_lossy().into() }
    }

    /// The folder that holds home and temporary files.
    pub(super) fn scratch(&self) -> PathBuf {
        self.temp_dir.join("s")
    }

    /// Writes and hides the files that `launch` names.
    pub(super) fn prepare(&self, launch: &Launch) -> Result<(), Halt> {
        let write = |(name, text): &(&str, String)| {
            workspace::write_inside(&self.folders.home, name.as_ref(), text, self.sandbox.user)
        };
        let written = launch.home_files.iter().try_for_each(write);
        written.map_err(|cause| Halt::host("write the program's settings", cause))?;
        for name in &launch.hidden {
            let removed = workspace::remove_inside(&self.folders.workspace, name.as_ref())
                .map_err(|cause| Halt::host(&format!("hide {name} from the agent"), cause))?;
            if let (Some(workspace_copy), Some(removed)) = (&self.workspace_copy, removed) {
                workspace_copy.exclude(removed);
            }
        }
        Ok(())
    }

    pub(super) fn environment(&self, launch: &Launch) -> BTreeMap<String, String> {
        let host_path = env::var("PATH").ok().filter(|_| !self.sandbox.is_on());
        let mut path = host_path.unwrap_or_else(|| view::path().into());
        let mut further = BTreeMap::new();
        if let Some(work_dir) = &self.work_dir {
            path = work_dir.search_path(&self.workspace(), &path);
            further.clone_from(&work_dir.env);
        }
        let usual = [
            ("HOME", self.home()),
            ("LANG", "C.UTF-8".into()),
            ("PATH", path),
            ("SHELL", "/bin/bash".into()),
            ("TERM", "dumb".into()),
            ("TMPDIR", self.seen_as("/tmp", &self.folders.tmp)),
            ("USER", "user".into()),
        ];
        let usual = usual.into_iter().map(|(name, value)| (name.into(), value));
        usual.chain(further).chain(launch.env.clone()).collect()
    }

    pub(super) fn check_size(&self) -> Result<(), Halt> {
        let folder = self.work_dir.as_ref().map_or(self.folders.workspace.clone(), WorkDir::root);
        self.limits.check_folder(Limit::Workspace, &folder)
    }

    /// On a full disk an agent's writes fail, and that must not pass for the agent's doing.
    pub(super) fn check_disk(&self) -> Result<(), Halt> {
        let is_full = |folder: &PathBuf| {
            rustix::fs::statvfs(folder).is_ok_and(|disk| {
                disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < MIN_FREE
            })
        };
        let folders = [self.scratch(), self.folders.workspace.clone()];
        let Some(full) = folders.into_iter().find(is_full) else { return Ok(()) };
        let parent = if full.starts_with("/tmp") { "/tmp" } else { "/var/tmp" };
        Err(Halt::host("run the agent", format!("the disk that holds {parent} is full")))
    }

    /// Copies the workspace back, unless it has outgrown its limit.
    pub(crate) fn close(self) -> Result<(), Halt> {
        let Some(workspace_copy) = &self.workspace_copy else {
            return self.work_dir.as_ref().map_or(Ok(()), |_| self.check_disk());
        };
        let copy_error = |cause| Halt::host("copy the workspace out of the sandbox", cause);
        workspace::reclaim(&self.folders.workspace).map_err(copy_error)?;
        self.limits.check_folder(Limit::Workspace, &self.folders.workspace)?;
        workspace_copy.copy_back().map_err(copy_error)?;
        self.check_disk()
    }
}
