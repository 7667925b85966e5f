//! Turns commits that change both code and tests into tasks.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use serde::Serialize;
use toml_edit::{Array, Table, value};

use crate::git::{Repository, short};
use crate::{Suite, SuiteError, layout};

/// A larger change cannot be redone from its message.
const MAX_LINES: u64 = 400;
const MAX_NAME_LENGTH: usize = 48;

/// What [`Suite::mine`] did.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mined {
    /// How many commits it looked at.
    pub commits: usize,
    /// The names of the new tasks, the latest commit first.
    pub added: Vec<String>,
    /// How many commits gave no task, for each reason.
    pub passed_over: BTreeMap<PassedOver, usize>,
    /// Whether the clone lacks older commits.
    pub is_shallow: bool,
}

/// Why a commit gives no task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PassedOver {
    /// It changes no code of the product.
    NoCode,
    /// It adds or changes no file of tests.
    NoTests,
    /// It changes too many lines of code.
    TooLarge,
    /// There is no commit or no message to start from.
    NoStart,
    /// It is the solution of a task already.
    Known,
}

impl fmt::Display for PassedOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCode => f.write_str("no change to code"),
            Self::NoTests => f.write_str("no change to a file of tests"),
            Self::TooLarge => write!(f, "more than {MAX_LINES} lines of code changed"),
            Self::NoStart => f.write_str("no earlier commit, or no message"),
            Self::Known => f.write_str("a task already"),
        }
    }
}

struct Commit<'a> {
    id: &'a str,
    parent: &'a str,
    message: &'a str,
}

impl Suite {
    /// Adds to the suite file a task for each of the `last` commits that changes both code and
    /// tests. Merges do not count. The task's prompt is the commit's message.
    ///
    /// # Errors
    ///
    /// If the suite has no agent or no `check`, or lies in no repository, or cannot be written.
    pub fn mine(&self, last: usize) -> Result<Mined, SuiteError> {
        self.require_agent("mine tasks")?;
        let repository = Repository::open(self.folder())?;
        let head = repository.commit("HEAD")?.map_err(|problem| repository.error(problem))?;
        let mut known = HashSet::new();
        for solution in self.tasks.iter().filter_map(|task| task.solution.as_deref()) {
            known.extend(repository.commit(solution)?.ok());
        }
        let count = format!("--max-count={}", last.min(i32::MAX as usize));
        let mut log = vec!["rev-list", "--no-merges", "--encoding=UTF-8", "--format=%P%n%B%x00"];
        log.extend([&count, &head].map(String::as_str));
        log.extend((!repository.prefix.is_empty()).then_some(["--", "."]).into_iter().flatten());
        let log = repository.git.text(&log)?;

        let mut names: HashSet<String> = self.tasks.iter().map(|task| task.name.clone()).collect();
        let mut mined = Mined { is_shallow: repository.is_shallow(), ..Mined::default() };
        let mut tables = Vec::new();
        for commit in log.split('\0').filter_map(Commit::read) {
            mined.commits += 1;
            let tests = match known.contains(commit.id) {
                true => Err(PassedOver::Known),
                false => commit.tests(&repository)?,
            };
            match tests {
                Ok(tests) => {
                    let name = commit.new_name(&mut names);
                    tables.push(commit.task(&name, tests));
                    mined.added.push(name);
                }
                Err(reason) => *mined.passed_over.entry(reason).or_default() += 1,
            }
        }
        if !tables.is_empty() && !self.has_check {
            let fix = r#"add a line such as check = "make test" above the first table"#;
            return Err(self.error(None, "check", format!("mined tasks need a check; {fix}")));
        }
        self.add_tasks(tables).map(|()| mined)
    }
}

impl<'a> Commit<'a> {
    fn read(record: &'a str) -> Option<Self> {
        let (id, rest) = record.trim_start().strip_prefix("commit ")?.split_once('\n')?;
        let (parent, message) = rest.split_once('\n')?;
        Some(Self { id, parent, message })
    }

    /// The files of tests that it adds or changes, if it makes a task.
    fn tests(
        &self,
        repository: &Repository,
    ) -> Result<Result<Vec<String>, PassedOver>, SuiteError> {
        if self.parent.is_empty() || self.prompt().is_empty() {
            return Ok(Err(PassedOver::NoStart));
        }
        let diff = |more: &[&str]| {
            let usual = ["diff-tree", "-r", "-z", "--no-renames", "--relative"];
            repository.git.text(&[&usual[..], more, &[self.parent, self.id]].concat())
        };
        let changed = diff(&["--name-only"])?;
        let sources: Vec<&str> =
            changed.split('\0').filter(|path| layout::is_source(path)).collect();
        if sources.is_empty() {
            return Ok(Err(PassedOver::NoCode));
        }
        let kept = diff(&["--name-only", "--diff-filter=d"])?;
        let tests = kept.split('\0').filter(|path| layout::is_test(path) && !layout::is_note(path));
        let tests: Vec<String> = tests.map(Into::into).collect();
        if tests.is_empty() {
            return Ok(Err(PassedOver::NoTests));
        }
        let lines = |record: &str| {
            let [added, removed, path] = record.splitn(3, '\t').collect::<Vec<_>>()[..] else {
                return None;
            };
            let lines = added.parse::<u64>().ok()? + removed.parse::<u64>().ok()?;
            sources.contains(&path).then_some(lines)
        };
        if diff(&["--numstat"])?.split('\0').filter_map(lines).sum::<u64>() > MAX_LINES {
            return Ok(Err(PassedOver::TooLarge));
        }
        if repository.files(self.parent)?.is_empty() {
            return Ok(Err(PassedOver::NoStart));
        }
        Ok(Ok(tests))
    }

    /// The message without its signatures.
    fn prompt(&self) -> String {
        let is_signature = |line: &str| {
            let key = line.split_once(": ").map_or("", |(key, _)| key).to_lowercase();
            key == "change-id" || (key.ends_with("-by") && !key.contains(' '))
        };
        let lines: Vec<&str> = self.message.lines().filter(|line| !is_signature(line)).collect();
        lines.join("\n").trim().into()
    }

    fn new_name(&self, taken: &mut HashSet<String>) -> String {
        let subject = self.prompt().lines().next().unwrap_or_default().to_lowercase();
        let words = subject.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
        let mut name = String::new();
        for word in words {
            if name.chars().count() + word.chars().count() >= MAX_NAME_LENGTH {
                break;
            }
            name.extend([if name.is_empty() { "" } else { "-" }, word]);
        }
        while name.is_empty() || !taken.insert(name.clone()) {
            name.extend([if name.is_empty() { "" } else { "-" }, &self.id[..7]]);
        }
        name
    }

    fn task(&self, name: &str, tests: Vec<String>) -> Table {
        Table::from_iter([
            ("name", value(name)),
            ("prompt", value(self.prompt())),
            ("commit", value(short(self.parent))),
            ("solution", value(short(self.id))),
            ("tests", value(Array::from_iter(tests))),
        ])
    }
}
