//! The place where a trial happens: a task's commit, its dependencies and some notes.

mod command;
mod repository;
mod setup;
mod task;
mod tools;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use playlab_agent_harness::{Mounts, Sandbox, WorkDir};
use playlab_memory_store::{NoteSet, Snapshot};

pub(crate) use command::CommandResult;
use setup::Installed;
pub(crate) use task::{PreparedTask, hidden_file_hashes, input_paths};

use crate::error::cannot;
use crate::git::{Repository, short};
use crate::history::History;
use crate::overlay::Overlay;
use crate::suite::Task;
use crate::toolchain::Tools;
use crate::tree::{self, Restored, Source};
use crate::{Event, Options, Suite, SuiteError};

/// Without these, package managers would wait for a network that is not there.
const OFFLINE: [(&str, &str); 3] =
    [("CARGO_NET_OFFLINE", "true"), ("UV_OFFLINE", "1"), ("npm_config_offline", "true")];

/// Makes a clean [`Checkout`] for each trial of a suite's tasks.
pub struct Checkouts {
    pub(crate) suite: Suite,
    pub(crate) options: Options,
    pub(crate) repository: Repository,
    pub(crate) sandbox: Sandbox,
    pub(crate) tools: Tools,
    pub(crate) history: History,
    pub(crate) tasks: Vec<PreparedTask>,
    /// What `setup` gave for each task, by its name.
    installed: BTreeMap<String, Result<Arc<Installed>, CommandResult>>,
    mounts: Mounts,
    idle: Mutex<Vec<Slot>>,
}

/// A folder that one trial after another uses.
struct Slot {
    work_dir: WorkDir,
    restored: Restored,
    installed: Arc<Installed>,
}

/// A task's commit with its dependencies and some notes, as no other trial has touched it.
pub struct Checkout<'a> {
    pub(crate) checkouts: &'a Checkouts,
    pub(crate) task: &'a PreparedTask,
    work_dir: WorkDir,
    /// `None` once it has been given back.
    slot: Option<Slot>,
}

impl Suite {
    /// Finds the commits of the tasks that are not skipped, and runs `setup` for them unless its
    /// results are cached. The checkouts' git history lacks every file of `notes`.
    ///
    /// # Errors
    ///
    /// If the suite has no task or no agent, a commit is unknown, the sandbox cannot run, or
    /// `setup` fails.
    pub fn checkouts(
        &self,
        notes: &NoteSet,
        options: &Options,
        mut on_event: impl FnMut(Event),
    ) -> Result<Checkouts, SuiteError> {
        let tasks: Vec<&Task> = self.active_tasks().collect();
        let checkouts = Checkouts::new(self, &tasks, notes, options, &mut on_event)?;
        checkouts.tasks.iter().try_for_each(|task| checkouts.installed(task).map(drop))?;
        checkouts.find_check_programs()?;
        Ok(checkouts)
    }

    pub(crate) fn no_tasks(&self) -> SuiteError {
        let message = match self.tasks.len() {
            0 => "the suite has no task; mine some from git history, or add a [[task]]".into(),
            count => {
                format!("all {count} tasks are skipped; add others, or remove a line with skip")
            }
        };
        playlab_runner::settings::FileError::new(&self.file, message).into()
    }
}

impl Checkouts {
    /// A failed `setup` is no error yet, but for the tasks that need it.
    pub(crate) fn new(
        suite: &Suite,
        tasks: &[&Task],
        notes: &NoteSet,
        options: &Options,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<Self, SuiteError> {
        let agent = suite.require_agent("check out a task")?;
        if tasks.is_empty() {
            return Err(suite.no_tasks());
        }
        let (repository, tasks, history) = prepare(suite, tasks, notes)?;
        let warnings: BTreeSet<&String> = tasks.iter().flat_map(|task| &task.warning).collect();
        warnings.into_iter().for_each(|text| on_event(Event::Warning(text.clone())));
        let tools = Tools::of(suite, &repository, on_event)?;
        let sandbox = Sandbox::for_agent(agent)?;
        let mut checkouts = Self {
            suite: suite.clone(),
            options: options.clone(),
            mounts: Mounts::default().with(&sandbox, &tools.mounts, &tools.emptied)?,
            installed: BTreeMap::new(),
            idle: Mutex::default(),
            repository,
            sandbox,
            tools,
            history,
            tasks,
        };
        checkouts.installed = checkouts.install_all(on_event)?;
        Ok(checkouts)
    }

    /// Without the sandbox every checkout has another path, which a cached result would not fit.
    fn sets_up_each_trial(&self) -> bool {
        self.suite.environment.setup.is_some()
            && self.suite.agent().is_some_and(|agent| agent.sandbox == Some(false))
    }

    fn install_all(
        &self,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<BTreeMap<String, Result<Arc<Installed>, CommandResult>>, SuiteError> {
        let mut oldest_first: Vec<&PreparedTask> = self.tasks.iter().collect();
        oldest_first.sort_by_key(|task| self.history.start(&task.commit).depth);
        let (nothing, mut runs, mut all) = (Arc::default(), Vec::new(), BTreeMap::new());
        for task in oldest_first {
            let result = if self.suite.environment.setup.is_none() || self.sets_up_each_trial() {
                Ok(Arc::clone(&nothing))
            } else {
                let at = self.set_up(task, &mut runs, on_event)?;
                runs[at].result.clone()
            };
            all.insert(task.name().to_owned(), result);
        }
        Ok(all)
    }

    pub(crate) fn installed(&self, task: &PreparedTask) -> Result<&Arc<Installed>, SuiteError> {
        self.installed[task.name()].as_ref().map_err(|ending| failed_setup(task, ending))
    }

    /// A checkout of the task of this name, with `notes` in place of the commit's own.
    ///
    /// # Errors
    ///
    /// If there is no such task, or the files cannot be written.
    pub fn open(&self, task: &str, notes: &Snapshot) -> Result<Checkout<'_>, SuiteError> {
        let unknown = || self.suite.error(None, "task", format!("there is no task {task:?}"));
        let task = self.tasks.iter().find(|own| own.name() == task).ok_or_else(unknown)?;
        let checkout = self.check_out(task, self.installed(task)?, notes)?;
        if self.sets_up_each_trial() {
            let ending = checkout.run_setup()?;
            ending.passed().then_some(()).ok_or_else(|| failed_setup(task, &ending))?;
        }
        Ok(checkout)
    }

    pub(crate) fn check_out<'a>(
        &'a self,
        task: &'a PreparedTask,
        installed: &Arc<Installed>,
        notes: &Snapshot,
    ) -> Result<Checkout<'a>, SuiteError> {
        if self.options.stop.load(Ordering::Relaxed) {
            return Err(SuiteError::Interrupted);
        }
        let used = {
            let mut idle = self.idle();
            let alike = idle.iter().position(|slot| Arc::ptr_eq(&slot.installed, installed));
            alike.map(|at| idle.swap_remove(at)).or_else(|| idle.pop())
        };
        // What an agent left may be past repair, as with folders nested thousands deep.
        let slot = match used.and_then(|slot| self.restore(slot, installed).ok()) {
            Some(slot) => slot,
            None => self.restore(self.new_slot()?, installed)?,
        };
        let work_dir = slot.work_dir.clone();
        let checkout = Checkout { checkouts: self, task, work_dir, slot: Some(slot) };
        checkout.write_repository(&installed.excluded, notes)?;
        Ok(checkout)
    }

    fn new_slot(&self) -> Result<Slot, SuiteError> {
        let mut work_dir = WorkDir::new(&self.sandbox)?;
        (work_dir.mounts, work_dir.path) = (self.mounts.clone(), self.tools.path.clone());
        work_dir.env.extend(OFFLINE.map(|(name, value)| (name.into(), value.into())));
        work_dir.env.extend(self.tools.env.clone());
        Ok(Slot { work_dir, restored: Restored::default(), installed: Arc::default() })
    }

    fn restore(&self, mut slot: Slot, installed: &Arc<Installed>) -> Result<Slot, SuiteError> {
        let (root, objects, began) = (slot.work_dir.root(), self.objects(), Instant::now());
        let source = Source { objects: &objects, owner: slot.work_dir.owner() };
        let restored = installed.tree.restore(&root, &mut slot.restored, source);
        let trying_to = format!("copy what setup installed from {}", objects.display());
        restored.and_then(|()| tree::wait_for_next_tick(&root)).map_err(cannot(trying_to))?;
        tracing::debug!(folder = ?root, time = ?began.elapsed(), "restored a checkout");
        Ok(Slot { installed: Arc::clone(installed), ..slot })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Slot>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Finds the commits of `tasks`, and copies their history without the notes.
pub(crate) fn prepare(
    suite: &Suite,
    tasks: &[&Task],
    notes: &NoteSet,
) -> Result<(Repository, Vec<PreparedTask>, History), SuiteError> {
    let repository = Repository::open(suite.folder())?;
    let prepare = |task: &&Task| PreparedTask::new(suite, task, &repository, notes);
    let tasks: Vec<PreparedTask> = tasks.iter().map(prepare).collect::<Result<_, _>>()?;
    let commits: BTreeSet<&str> = tasks.iter().map(|task| task.commit.as_str()).collect();
    let withheld = |path: &str| task::is_withheld(suite, notes.snapshot(), path);
    let history = History::new(&repository, &Vec::from_iter(commits), &withheld)?;
    Ok((repository, tasks, history))
}

fn failed_setup(task: &PreparedTask, ending: &CommandResult) -> SuiteError {
    SuiteError::Setup {
        task: task.name().into(),
        commit: short(&task.commit).into(),
        ending: ending.how.clone(),
        output: ending.quoted(),
    }
}

impl Checkout<'_> {
    /// Its folder on this machine.
    pub fn folder(&self) -> PathBuf {
        self.work_dir.workspace()
    }

    /// Where an agent or a command of the harness works in it.
    pub fn work_dir(&self) -> &WorkDir {
        &self.work_dir
    }

    pub(crate) fn apply_overlay(&self, overlay: &Overlay, folder: &Path) -> Result<(), SuiteError> {
        overlay.write(folder, self.work_dir.owner()).map_err(cannot("write into the checkout"))
    }
}

impl Drop for Checkout<'_> {
    fn drop(&mut self) {
        self.checkouts.idle().extend(self.slot.take());
    }
}
