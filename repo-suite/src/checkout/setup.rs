//! Runs a suite's `setup`, and keeps its results for each state of the lock files.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, DirBuilder};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, io};

use playlab_agent_harness::{Status, WorkDir};
use playlab_runner::{FolderLock, seed, write_atomically};
use serde::{Deserialize, Serialize};

use super::{Checkout, Checkouts, CommandResult, PreparedTask};
use crate::error::cannot;
use crate::git::{Files, short};
use crate::tree::{self, Node, Tree};
use crate::{Event, SuiteError, layout};

/// The cache's folder. Its number is the version of its format.
const FOLDER: &str = "setup-1";
const MIN_TIMEOUT: Duration = Duration::from_hours(1);
const PROXIES: &str = "http_proxy https_proxy all_proxy no_proxy HTTP_PROXY HTTPS_PROXY ALL_PROXY \
    NO_PROXY";
const CERTIFICATES: &str = "SSL_CERT_FILE SSL_CERT_DIR CURL_CA_BUNDLE REQUESTS_CA_BUNDLE PIP_CERT \
    NODE_EXTRA_CA_CERTS CARGO_HTTP_CAINFO GIT_SSL_CAINFO";

/// What `setup` added to a checkout and its home folder.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Installed {
    pub tree: Tree,
    /// Lines for `.git/info/exclude`, so that `git status` is clean and `git clean` spares them.
    pub excluded: String,
}

impl Default for Installed {
    fn default() -> Self {
        let empty = |name: &str| (name.into(), Node::Folder(Tree::default()));
        let tree = Tree([WorkDir::WORKSPACE, WorkDir::HOME].map(empty).into());
        Self { tree, excluded: String::new() }
    }
}

/// One run of `setup`, which serves the tasks that have its lock files and descend from its commit.
/// One from a later commit could hold a solution in compiled form.
pub(crate) struct Run {
    key: String,
    commit: String,
    pub result: Result<Arc<Installed>, CommandResult>,
}

impl Checkouts {
    /// The place in `runs` of the one for `task`, which is taken from the cache or made now.
    pub(crate) fn set_up(
        &self,
        task: &PreparedTask,
        runs: &mut Vec<Run>,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<usize, SuiteError> {
        let files = self.repository.files(&task.commit)?;
        let key = self.cache_key(task, &files);
        let fits = |commit: &str| self.repository.git.is_ancestor(commit, &task.commit);
        for (at, run) in runs.iter().enumerate().filter(|(_, run)| run.key == key) {
            let is_final = run.result.is_ok() || run.commit == task.commit;
            if is_final && fits(&run.commit)? {
                tracing::debug!(
                    task = task.name(),
                    commit = run.commit,
                    "sharing the setup of another task"
                );
                return Ok(at);
            }
        }
        let (cache, folder) = (self.cache()?, self.cache()?.join(&key));
        let unusable = || cannot(format!("use the cache in {}", cache.display()));
        let made = DirBuilder::new().recursive(true).mode(0o700).create(self.objects());
        made.map_err(unusable())?;
        let _lock = FolderLock::acquire(&folder).map_err(unusable())?;
        let entries = fs::read_dir(&folder).map_err(unusable())?.flatten();
        let commits: BTreeSet<String> =
            entries.flat_map(|it| it.file_name().into_string()).collect();
        for commit in commits.into_iter().filter(|name| !name.starts_with('.')) {
            let read = || postcard::from_bytes(&fs::read(folder.join(&commit)).ok()?).ok();
            if let Some(installed) = fits(&commit)?.then(read).flatten() {
                tracing::debug!(task = task.name(), commit, "reusing a cached setup");
                runs.push(Run { key, commit, result: Ok(Arc::new(installed)) });
                return Ok(runs.len() - 1);
            }
        }

        tracing::debug!(task = task.name(), commit = task.commit, "running setup");
        on_event(Event::SettingUp { commit: short(&task.commit).into() });
        let checkout = self.check_out(task, &Arc::default(), &Default::default())?;
        let result = match checkout.run_setup()? {
            ending if ending.passed() => {
                let stored = store(&checkout, &self.objects()).and_then(|installed| {
                    let bytes = postcard::to_stdvec(&installed).map_err(io::Error::other)?;
                    write_atomically(&folder.join(&task.commit), &bytes).map(|()| installed)
                });
                Ok(Arc::new(stored.map_err(unusable())?))
            }
            ending => Err(ending),
        };
        runs.push(Run { key, commit: task.commit.clone(), result });
        Ok(runs.len() - 1)
    }

    fn cache(&self) -> Result<PathBuf, SuiteError> {
        let no_cache =
            || SuiteError::Machine("there is no cache folder; set XDG_CACHE_HOME".into());
        Ok(self.options.cache_folder().ok_or_else(no_cache)?.join(FOLDER))
    }

    pub(crate) fn objects(&self) -> PathBuf {
        self.cache().unwrap_or_default().join("objects")
    }

    fn cache_key(&self, task: &PreparedTask, files: &Files) -> String {
        let environment = &self.suite.environment;
        let words = environment.setup.iter().flat_map(|setup| layout::words(setup));
        let named: Vec<&str> = words.map(|word| word.trim_start_matches("./")).collect();
        let is_lock_file = |path: &str| match &environment.lock_files {
            Some(listed) => listed.iter().any(|listed| layout::is_within(path, listed)),
            None => layout::is_lock_file(path) || named.contains(&path),
        };
        let state = files.iter().map(|(path, blob)| (path.to_string_lossy(), blob));
        let state = state.filter(|(path, blob)| blob.is_submodule() || is_lock_file(path));
        let state: Vec<_> = state.map(|(path, blob)| (path, &blob.id)).collect();
        let scripts = task.setup_scripts.hash();
        seed::digest(&(&environment.setup, &self.repository.prefix, &self.tools, state, scripts))
    }
}

impl Checkout<'_> {
    /// Runs `setup` here, with the network.
    pub(crate) fn run_setup(&self) -> Result<CommandResult, SuiteError> {
        let Checkouts { suite, sandbox, .. } = self.checkouts;
        let mut work_dir = self.work_dir().clone();
        self.apply_overlay(&self.task.setup_scripts, &work_dir.workspace())?;
        let mut command = self.command(suite.environment.setup.as_deref().unwrap_or("true"));
        let named = suite.environment.setup_env.iter().map(String::as_str);
        let mut certificates = BTreeSet::new();
        for name in PROXIES.split_whitespace().chain(CERTIFICATES.split_whitespace()).chain(named) {
            let Ok(value) = env::var(name) else { continue };
            let path = Path::new(&value);
            let is_shown = path.starts_with("/etc/ssl/certs") || path.starts_with("/usr/share");
            if CERTIFICATES.contains(name) && path.is_absolute() && path.exists() && !is_shown {
                certificates.insert(path.to_owned());
            }
            command.env.insert(name.into(), value);
        }
        work_dir.mounts = work_dir.mounts.with(sandbox, &Vec::from_iter(certificates), &[])?;
        work_dir.env.clone_from(&self.checkouts.tools.env);
        (command.work_dir, command.network) = (Some(work_dir), true);
        command.timeout = Some(suite.timeout().max(MIN_TIMEOUT));
        match sandbox.run(&command) {
            Err(halt) if halt.status != Status::OverLimit => Err(halt.into()),
            finished => Ok(CommandResult::new(finished)),
        }
    }
}

/// Stores all in `checkout` that git did not put there.
fn store(checkout: &Checkout<'_>, objects: &Path) -> io::Result<Installed> {
    let (root, workspace) = (checkout.work_dir().root(), checkout.work_dir().workspace());
    let git_dir = workspace.join(".git");
    let mut left_out = BTreeSet::from([git_dir.clone()]);
    if fs::symlink_metadata(&git_dir)?.is_dir() {
        for entry in fs::read_dir(&git_dir)?.flatten().filter(|it| it.file_name() != "modules") {
            tree::remove(&entry.path())?;
        }
    }
    let files = checkout.checkouts.repository.files(&checkout.task.commit);
    let files = files.map_err(io::Error::other)?;
    for path in files.keys().chain(checkout.task.setup_scripts.files.keys()) {
        let above = path.ancestors().filter(|path| !path.as_os_str().is_empty());
        left_out.extend(above.map(|path| workspace.join(path)));
    }
    let tree = Tree::store(&root, &left_out, objects)?;
    let mut excluded = String::new();
    if let Some(Node::Folder(added)) = tree.0.get(OsStr::new(WorkDir::WORKSPACE)) {
        exclude(added, "", &|path| left_out.contains(&workspace.join(&path[1..])), &mut excluded);
    }
    Ok(Installed { tree, excluded })
}

/// Adds a line for each topmost path of `added` that git does not know.
fn exclude(added: &Tree, above: &str, is_tracked: &dyn Fn(&str) -> bool, lines: &mut String) {
    for (name, node) in &added.0 {
        let path = format!("{above}/{}", name.to_string_lossy());
        match node {
            Node::Folder(inner) if is_tracked(&path) => exclude(inner, &path, is_tracked, lines),
            _ => *lines += &format!("{}\n", path.replace(['*', '[', '\\', '\n'], "?")),
        }
    }
}
