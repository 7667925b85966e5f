//! The folders of one run of a program, from setting them up to giving the workspace back.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::net::SocketAddr;
use std::os::unix::fs::{PermissionsExt, chown};
use std::path::{Path, PathBuf};
use std::{env, io};

use super::limits::Limit;
use super::neutral::NeutralFolder;
use super::view::{self, Folders};
use super::workspace::{self, Loan};
use super::{Kit, Limits, Process, Sandbox, WorkDir};
use crate::Halt;
use crate::session::WORKSPACE;

const LEAST_FREE: u64 = 1 << 20;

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
pub(crate) struct Cell {
    pub(super) sandbox: Sandbox,
    pub(super) limits: Limits,
    pub(super) folders: Folders,
    pub(super) work_dir: Option<WorkDir>,
    loan: Option<Loan>,
    neutral: NeutralFolder,
    _kit: Kit,
}

impl Cell {
    /// A cell with nothing in its workspace.
    pub(crate) fn empty(sandbox: &Sandbox, kit: &Kit, limits: Limits) -> Result<Self, Halt> {
        let make = || {
            let neutral = NeutralFolder::new(sandbox.user)?;
            let names = ["w", "s", "s/h", "s/t", "s/m", "e"].map(|name| neutral.join(name));
            for folder in &names {
                fs::create_dir(folder)?;
                chown(folder, sandbox.user, sandbox.user)?;
            }
            let [workspace, _, home, tmp, shm, etc] = names;
            for (name, text) in view::ETC {
                fs::write(etc.join(name), text)?;
                fs::set_permissions(etc.join(name), Permissions::from_mode(0o644))?;
            }
            let folders = Folders { workspace, home, tmp, shm, etc, opt: kit.root() };
            let (sandbox, _kit) = (sandbox.clone(), kit.clone());
            io::Result::Ok(Self {
                sandbox,
                limits,
                folders,
                work_dir: None,
                loan: None,
                neutral,
                _kit,
            })
        };
        make().map_err(|cause| Halt::host("make a folder in /tmp", cause))
    }

    /// A cell with a copy of `workspace`.
    pub(crate) fn new(
        sandbox: &Sandbox,
        kit: &Kit,
        limits: Limits,
        workspace: &Path,
    ) -> Result<Self, Halt> {
        limits.check_folder(Limit::Workspace, workspace)?;
        let mut cell = Self::empty(sandbox, kit, limits)?;
        let loan = Loan::new(workspace, &cell.folders.workspace, sandbox.user);
        let trying_to = format!("copy {} into the sandbox", workspace.display());
        cell.loan = Some(loan.map_err(|cause| Halt::host(&trying_to, cause))?);
        Ok(cell)
    }

    /// A cell whose workspace and home are those of `work_dir`.
    pub(crate) fn in_place(
        sandbox: &Sandbox,
        kit: &Kit,
        limits: Limits,
        work_dir: &WorkDir,
    ) -> Result<Self, Halt> {
        let mut cell = Self::empty(sandbox, kit, limits)?;
        let prepared = work_dir.mounts.prepare(&kit.root());
        prepared.map_err(|cause| Halt::host("prepare the sandbox", cause))?;
        (cell.folders.workspace, cell.folders.home) = (work_dir.workspace(), work_dir.home());
        cell.work_dir = Some(work_dir.clone());
        Ok(cell)
    }

    /// The workspace's path as the program knows it.
    pub(crate) fn workspace(&self) -> String {
        self.seen_as(WORKSPACE, &self.folders.workspace)
    }

    pub(crate) fn home(&self) -> String {
        self.seen_as(view::HOME, &self.folders.home)
    }

    /// The path of the [`Kit`] as the program knows it.
    pub(crate) fn opt(&self) -> String {
        self.seen_as("/opt", &self.folders.opt)
    }

    fn seen_as(&self, inside: &str, outside: &Path) -> String {
        if self.sandbox.is_on() { inside.into() } else { outside.to_string_lossy().into() }
    }

    /// The folder that holds home and temporary files.
    pub(super) fn scratch(&self) -> PathBuf {
        self.neutral.join("s")
    }

    pub(crate) fn start(&self, launch: &Launch) -> Result<Process<'_>, Halt> {
        let write = |(name, text): &(&str, String)| {
            workspace::write_inside(&self.folders.home, name.as_ref(), text, self.sandbox.user)
        };
        let written = launch.home_files.iter().try_for_each(write);
        written.map_err(|cause| Halt::host("write the program's settings", cause))?;
        for name in &launch.hidden {
            let removed = workspace::remove_inside(&self.folders.workspace, name.as_ref())
                .map_err(|cause| Halt::host(&format!("hide {name} from the agent"), cause))?;
            if let (Some(loan), Some(removed)) = (&self.loan, removed) {
                loan.withhold(removed);
            }
        }
        Process::start(self, launch).map_err(|cause| Halt::host("start the sandbox", cause))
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
                disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < LEAST_FREE
            })
        };
        let folders = [self.scratch(), self.folders.workspace.clone()];
        let Some(full) = folders.into_iter().find(is_full) else { return Ok(()) };
        let parent = if full.starts_with("/tmp") { "/tmp" } else { "/var/tmp" };
        Err(Halt::host("run the agent", format!("the disk that holds {parent} is full")))
    }

    /// Gives the workspace back, unless it has outgrown its limit.
    pub(crate) fn close(self) -> Result<(), Halt> {
        let Some(loan) = &self.loan else {
            return self.work_dir.as_ref().map_or(Ok(()), |_| self.check_disk());
        };
        let unsaved = |cause| Halt::host("copy the workspace out of the sandbox", cause);
        workspace::reclaim(&self.folders.workspace).map_err(unsaved)?;
        self.limits.check_folder(Limit::Workspace, &self.folders.workspace)?;
        loan.give_back().map_err(unsaved)?;
        self.check_disk()
    }
}
