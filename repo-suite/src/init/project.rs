//! Guesses how a project is installed and tested.

use std::fs;
use std::path::Path;

use toml_edit::{DocumentMut, Item};

use crate::toolchain::on_path;

/// The names under which projects list what their tests need, the likeliest first.
const TEST_GROUPS: [&str; 4] = ["test", "tests", "testing", "dev"];
const REQUIREMENTS: &str = "requirements.txt requirements-test.txt requirements-tests.txt \
    requirements_test.txt test-requirements.txt requirements-dev.txt requirements_dev.txt \
    dev-requirements.txt requirements/test.txt requirements/tests.txt tests/requirements.txt";

pub(super) struct Project {
    pub setup: Option<String>,
    pub check: String,
    /// Where `setup` puts its programs.
    pub path: Option<&'static str>,
}

struct Folder<'a>(&'a Path);

impl Folder<'_> {
    fn has(&self, name: &str) -> bool {
        self.0.join(name).exists()
    }

    fn text(&self, name: &str) -> String {
        let bytes = fs::read(self.0.join(name)).unwrap_or_default();
        playlab_memory_store::decode(&bytes).unwrap_or_default()
    }

    /// The files in the folder `name`, to a depth of two.
    fn names_in(&self, name: &str) -> Vec<String> {
        let list = |path: &Path| fs::read_dir(path).into_iter().flatten().flatten();
        let all = list(&self.0.join(name)).flat_map(|entry| list(&entry.path()).chain([entry]));
        all.map(|entry| entry.file_name().to_string_lossy().into()).collect()
    }
}

impl Project {
    pub(super) fn guess(folder: &Path) -> Option<Self> {
        let folder = Folder(folder);
        let has_package = ["pyproject.toml", "setup.py"].iter().any(|name| folder.has(name));
        let is_python_test = |name: &String| name.contains("test") && name.ends_with(".py");
        let has_python_tests = folder.names_in(".").iter().any(is_python_test)
            || folder.names_in("tests").iter().any(is_python_test);
        let python = || python(&folder, has_package);
        (has_package && has_python_tests)
            .then(python)
            .or_else(|| rust(&folder))
            .or_else(|| go(&folder))
            .or_else(|| node(&folder))
            .or_else(|| (has_package || has_python_tests).then(python))
            .or_else(|| make(&folder))
    }

    fn new(setup: impl Into<String>, check: impl Into<String>, path: Option<&'static str>) -> Self {
        let setup = Some(setup.into()).filter(|setup| !setup.is_empty());
        Self { setup, check: check.into(), path }
    }
}

fn python(folder: &Folder<'_>, has_package: bool) -> Project {
    let (check, path) = ("python -m pytest -q $TESTS", Some(".venv/bin"));
    let text = folder.text("pyproject.toml");
    let manifest: DocumentMut = text.parse().unwrap_or_default();
    let group = |table: Option<&Item>| {
        TEST_GROUPS.into_iter().find(|name| table.and_then(|table| table.get(name)).is_some())
    };
    let extra = group(manifest.get("project").and_then(|it| it.get("optional-dependencies")));
    let group = group(manifest.get("dependency-groups"));
    if folder.has("uv.lock") && on_path("uv").is_some() {
        let mut setup = String::from("uv sync");
        setup.extend(extra.map(|name| format!(" --extra {name}")));
        setup.extend(group.map(|name| format!(" --group {name}")));
        if !folder.text("uv.lock").contains("name = \"pytest\"") {
            setup += " && uv pip install pytest";
        }
        return Project::new(setup, check, path);
    }
    let lists: Vec<&str> = REQUIREMENTS.split_whitespace().filter(|it| folder.has(it)).collect();
    let uses_pytest = |name: &String| {
        name == "conftest.py" || !folder.text(&format!("tests/{name}")).contains("unittest")
    };
    let tests: Vec<String> = folder.names_in("tests");
    let mut tests = tests.iter().filter(|name| name.contains("test") && name.ends_with(".py"));
    if !has_package && lists.is_empty() && tests.clone().count() > 0 && !tests.any(uses_pytest) {
        return Project::new("", "python3 -m unittest discover -s tests", None);
    }
    if folder.has("poetry.lock") {
        let setup = "python3 -m venv ~/poetry && ~/poetry/bin/pip install -q poetry && \
                     POETRY_VIRTUALENVS_IN_PROJECT=1 ~/poetry/bin/poetry install --all-extras";
        return Project::new(setup, check, path);
    }
    let mut setup = String::from("python3 -m venv .venv && ");
    // Only since 25.1 does pip know dependency groups.
    setup.extend(group.map(|_| ".venv/bin/pip install -q -U pip && "));
    setup += ".venv/bin/pip install -q pytest";
    if manifest.contains_key("project")
        || manifest.contains_key("build-system")
        || folder.has("setup.py")
    {
        setup += &extra.map_or(" -e .".into(), |name| format!(" -e '.[{name}]'"));
    }
    setup.extend(group.map(|name| format!(" --group {name}")));
    setup.extend(lists.iter().map(|name| format!(" -r {name}")));
    Project::new(setup, check, path)
}

fn rust(folder: &Folder<'_>) -> Option<Project> {
    let all = if folder.text("Cargo.toml").contains("[workspace]") { " --workspace" } else { "" };
    // Building in the set-up leaves a trial only the project's own crates to compile.
    let (setup, check) = (format!("cargo test{all} --no-run"), format!("cargo test{all}"));
    folder.has("Cargo.toml").then(|| Project::new(format!("cargo fetch && {setup}"), check, None))
}

fn go(folder: &Folder<'_>) -> Option<Project> {
    folder.has("go.mod").then(|| Project::new("go mod download", "go test ./...", None))
}

fn node(folder: &Folder<'_>) -> Option<Project> {
    let manifest: serde_json::Value = serde_json::from_str(&folder.text("package.json")).ok()?;
    let script = manifest["scripts"]["test"].as_str()?;
    let pinned = manifest["packageManager"].as_str().and_then(|name| name.split('+').next());
    let is_plain =
        |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || "@.-".contains(c));
    // The manager is installed inside, so that it is there for the agent too.
    let through = |name: &str, usual: &str| {
        let package = pinned.filter(is_plain).filter(|it| it.starts_with(name)).unwrap_or(usual);
        let package = match package.strip_prefix("yarn@") {
            Some(version) if !version.starts_with("1.") => format!("@yarnpkg/cli-dist@{version}"),
            _ => package.into(),
        };
        format!("npm install --global --prefix .tools {package} && {name} install")
    };
    let (setup, manager, path) = if folder.has("pnpm-lock.yaml") {
        (through("pnpm", "pnpm@10"), "pnpm", Some(".tools/bin"))
    } else if folder.has("yarn.lock") {
        (through("yarn", "yarn"), "yarn", Some(".tools/bin"))
    } else {
        (if folder.has("package-lock.json") { "npm ci" } else { "npm install" }.into(), "npm", None)
    };
    let check = test_runner(script).unwrap_or_else(|| format!("{manager} test"));
    Some(Project::new(setup, check, path))
}

/// The step of a test script that runs the tests, unless another step builds what they need. The
/// script often lints and measures coverage too, which no task asks for.
fn test_runner(script: &str) -> Option<String> {
    let is_runner = |step: &&str| {
        step.split_whitespace().next().is_some_and(|it| ["vitest", "jest", "ava"].contains(&it))
    };
    let builds = |step: &str| step.contains("build") || step.trim() == "tsc";
    let is_plain = !script.contains([';', '|']) && !script.split("&&").any(builds);
    let step = script.split("&&").find(is_runner).filter(|_| is_plain)?;
    let mut words: Vec<&str> = step.split_whitespace().filter(|it| *it != "--coverage").collect();
    if words[0] == "vitest" && !words.contains(&"run") {
        words.insert(1, "run");
    }
    Some(format!("npx {} $TESTS", words.join(" ")))
}

fn make(folder: &Folder<'_>) -> Option<Project> {
    let text = folder.text("Makefile");
    let has_rule = |name: &&str| text.lines().any(|line| line.starts_with(&format!("{name}:")));
    ["test", "check"]
        .into_iter()
        .find(has_rule)
        .map(|it| Project::new("", format!("make {it}"), None))
}
