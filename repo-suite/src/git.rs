//! The user's repository, which is only ever read, and repositories of our own.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs, thread};

use crate::SuiteError;
use crate::error::cannot;

/// A way to call git.
#[derive(Clone, Debug)]
pub(crate) struct Git {
    folder: PathBuf,
    env: Vec<(&'static str, OsString)>,
    user: Option<u32>,
}

/// A file, a link or a submodule in a commit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Blob {
    pub mode: String,
    pub id: String,
}

impl Blob {
    pub(crate) fn is_submodule(&self) -> bool {
        self.mode == "160000"
    }
}

/// The files of a commit, by their paths.
pub(crate) type Files = BTreeMap<PathBuf, Blob>;

impl Git {
    /// For a repository that we made, whose result must not depend on the user's settings.
    pub(crate) fn own(git_dir: &Path, work_tree: Option<&Path>, user: Option<u32>) -> Self {
        let folder = work_tree.unwrap_or(git_dir).to_owned();
        let mut env = vec![("GIT_DIR", git_dir.into()), ("GIT_CONFIG_NOSYSTEM", "1".into())];
        env.extend(["HOME", "XDG_CONFIG_HOME"].map(|name| (name, "/nonexistent".into())));
        env.extend(work_tree.map(|path| ("GIT_WORK_TREE", path.into())));
        Self { folder, env, user }
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.env.push((name, value.into()));
        self
    }

    fn output(&self, args: &[&str], input: &[u8]) -> Result<Output, SuiteError> {
        tracing::debug!(folder = ?self.folder, "git {}", args.join(" "));
        let mut command = Command::new("git");
        // A hook that runs us has set variables that lead to its own repository.
        let is_foreign = |name: &OsString| {
            let name = name.to_string_lossy();
            let is_setting = name.starts_with("GIT_CONFIG") && self.env.is_empty();
            name.starts_with("GIT_") && name != "GIT_EXEC_PATH" && !is_setting
        };
        for name in env::vars_os().map(|(name, _)| name).filter(is_foreign) {
            command.env_remove(name);
        }
        command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_LITERAL_PATHSPECS", "1").env("LC_ALL", "C");
        // In a group of its own, so that Ctrl-C ends a run through us and not as a fault of git.
        command.envs(self.env.clone()).args(args).current_dir(&self.folder).process_group(0);
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(cannot("run git, which a suite needs"))?;
        let stdin = child.stdin.take();
        thread::scope(|scope| {
            // If git stops reading, its exit code says why.
            scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
            child.wait_with_output().map_err(cannot("run git"))
        })
    }

    pub(crate) fn pipe(&self, args: &[&str], input: &[u8]) -> Result<Vec<u8>, SuiteError> {
        let Output { status, stdout, stderr } = self.output(args, input)?;
        if !status.success() {
            let printed = String::from_utf8_lossy(&stderr);
            return Err(SuiteError::Machine(format!("git {} failed: {}", args[0], printed.trim())));
        }
        Ok(stdout)
    }

    /// What the command prints, without its last line break.
    pub(crate) fn text(&self, args: &[&str]) -> Result<String, SuiteError> {
        Ok(String::from_utf8_lossy(&self.pipe(args, &[])?).trim_end_matches('\n').into())
    }

    pub(crate) fn is_ancestor(&self, old: &str, new: &str) -> Result<bool, SuiteError> {
        Ok(self.output(&["merge-base", "--is-ancestor", old, new], &[])?.status.success())
    }

    /// The contents of each of `blobs`.
    pub(crate) fn read(&self, blobs: &[&Blob]) -> Result<Vec<Vec<u8>>, SuiteError> {
        let ids: String = blobs.iter().map(|blob| format!("{}\n", blob.id)).collect();
        let all = self.pipe(&["cat-file", "--batch"], ids.as_bytes())?;
        let mut rest = &all[..];
        let mut next = || {
            let (header, after) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')? + 1);
            let size = str::from_utf8(header).ok()?.split_whitespace().nth(2)?.parse().ok()?;
            rest = after.get(size + 1..)?;
            Some(after[..size].to_vec())
        };
        let missing = |blob: &Blob| SuiteError::Machine(format!("git lacks the file {}", blob.id));
        blobs.iter().map(|blob| next().ok_or_else(|| missing(blob))).collect()
    }
}

/// The repository that holds a suite.
#[derive(Clone, Debug)]
pub(crate) struct Repository {
    pub git: Git,
    /// The path from its root to the suite's folder. It is empty or ends in `/`.
    pub prefix: String,
    /// The folder of its objects and references.
    pub git_dir: PathBuf,
    pub object_format: String,
}

impl Repository {
    pub(crate) fn open(folder: &Path) -> Result<Self, SuiteError> {
        let refuse = |problem: String| SuiteError::Repository { folder: folder.into(), problem };
        fs::read_dir(folder).map_err(|cause| refuse(cause.to_string()))?;
        let git = Git { folder: folder.into(), env: Vec::new(), user: None };
        let asked = ["rev-parse", "--show-object-format", "--git-common-dir", "--show-prefix"];
        let Output { status, stdout, stderr } = git.output(&asked, &[])?;
        if !status.success() {
            let printed = String::from_utf8_lossy(&stderr);
            return Err(refuse(match printed.contains("not a git repository") {
                true => "this is not in a git repository; run git init and commit the files".into(),
                false => printed.trim().into(),
            }));
        }
        let mut lines = stdout.split(|&byte| byte == b'\n').map(OsStr::from_bytes);
        let [format, git_dir, prefix] = [(); 3].map(|()| lines.next().unwrap_or_default());
        let git_dir = folder.join(git_dir).canonicalize().map_err(cannot("find .git"))?;
        let [object_format, prefix] = [format, prefix].map(|text| text.to_string_lossy().into());
        Ok(Self { git, prefix, git_dir, object_format })
    }

    pub(crate) fn error(&self, problem: impl Into<String>) -> SuiteError {
        SuiteError::Repository { folder: self.git.folder.clone(), problem: problem.into() }
    }

    /// The full hash of the commit that `revision` names, or what to tell the user.
    pub(crate) fn commit(&self, revision: &str) -> Result<Result<String, String>, SuiteError> {
        // Through its input, a name that starts with a dash is no option.
        let line = format!("{}^{{commit}}\n", revision.replace(char::is_control, "?"));
        let printed = self.git.pipe(&["cat-file", "--batch-check=%(objectname)"], line.as_bytes());
        let printed = String::from_utf8_lossy(&printed.unwrap_or_default()).trim().to_owned();
        if !printed.is_empty() && printed.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Ok(Ok(printed));
        }
        let fix = match revision {
            "HEAD" => "commit the files first",
            _ if self.is_shallow() => "this clone is shallow, so run git fetch --unshallow",
            _ => "check its spelling, or fetch it",
        };
        Ok(Err(format!("the repository has no commit {revision:?}; {fix}")))
    }

    pub(crate) fn is_shallow(&self) -> bool {
        self.git_dir.join("shallow").exists()
    }

    /// The files of `commit` in the suite's folder.
    pub(crate) fn files(&self, commit: &str) -> Result<Files, SuiteError> {
        let listing = self.git.pipe(&["ls-tree", "-r", "-z", commit], &[])?;
        let file = |line: &[u8]| {
            let tab = line.iter().position(|&byte| byte == b'\t')?;
            let mut words = str::from_utf8(&line[..tab]).ok()?.split(' ');
            let blob = Blob { mode: words.next()?.into(), id: words.nth(1)?.into() };
            Some((OsStr::from_bytes(&line[tab + 1..]).into(), blob))
        };
        Ok(listing.split(|&byte| byte == 0).filter_map(file).collect())
    }

    /// Makes an empty repository in `folder` that can read this one's objects.
    pub(crate) fn init_with_alternates(&self, folder: &Path) -> Result<Git, SuiteError> {
        let git = Git::own(folder, None, None);
        let format = format!("--object-format={}", self.object_format);
        git.text(&["init", "--bare", "--template=", &format])?;
        let objects = self.git_dir.join("objects");
        let mut linked = fs::write(folder.join("objects/info/alternates"), bytes_of(&objects));
        if self.is_shallow() {
            let copy = || fs::copy(self.git_dir.join("shallow"), folder.join("shallow")).map(drop);
            linked = linked.and_then(|()| copy());
        }
        linked.map(|()| git).map_err(cannot("make a temporary repository"))
    }
}

fn bytes_of(path: &Path) -> &[u8] {
    path.as_os_str().as_bytes()
}

/// The start of a hash, for a person.
pub(crate) fn short(commit: &str) -> &str {
    &commit[..commit.len().min(12)]
}
