//! Tasks are mined from history and checked.

use std::num::NonZeroUsize;

use playlab_repo_suite::{PassedOver, Suite, TaskStatus};

use crate::repo::{Repo, SHELL_AGENT};

fn check(repo: &Repo) -> Vec<(String, TaskStatus)> {
    let (suite, two) = (repo.reread(), NonZeroUsize::new(2).unwrap());
    let checked = suite.check(two, two, &repo.options(), |_| {}).unwrap();
    suite.skip_rejected(&checked).unwrap();
    checked.into_iter().map(|task| (task.name, task.status)).collect()
}

#[test]
fn commits_with_code_and_tests_become_tasks_and_only_sound_ones_are_kept() {
    let repo = Repo::new();
    repo.commit("Begin", &[("lib.sh", "0"), ("deps.lock", "bad")]);
    let change = |message: &str, code: &str, test: &str| {
        repo.commit(message, &[("lib.sh", code), ("tests/test_lib.sh", test), ("deps.lock", "ok")])
    };
    change("Too old", "1", "grep 1 lib.sh");
    let message = "Say \"two\"\n\nIt's in C:\\lib, ''' and all.\n\nSigned-off-by: a <a@b>";
    change(message, "2", "grep 2 lib.sh");
    change("Tidy", "22", "grep  2 lib.sh");
    change("Tidy", "3", "grep 4 lib.sh");
    change("Race", "5", "grep 5 lib.sh && test $TRIAL_SEED = 1");
    change("Rewrite", &"6\n".repeat(500), "grep 6 lib.sh");
    repo.commit("Code alone", &[("lib.sh", "7")]);
    repo.commit("Docs alone", &[("README.md", "")]);
    let top = format!(
        "# Mine.\r\n{SHELL_AGENT}\r\nsetup = 'grep ok deps.lock'\r\ncheck = 'sh $TESTS'\r\n# End.\r\n"
    );

    let mined = repo.suite(&top).mine(100).unwrap();
    use PassedOver::*;
    assert_eq!(mined.passed_over, [(NoCode, 1), (NoTests, 1), (TooLarge, 1), (NoStart, 1)].into());
    let text = repo.read(Suite::FILE);
    assert!(
        text.starts_with(&top) && text.contains("It's in C:") && !text.contains("Signed"),
        "{text}"
    );
    assert_eq!(repo.reread().mine(100).unwrap().passed_over[&Known], 5);
    assert_eq!(repo.read(Suite::FILE), text);

    let (names, statuses): (Vec<_>, Vec<_>) = check(&repo).into_iter().unzip();
    use TaskStatus::*;
    assert_eq!(statuses, [Flaky, SolutionFails, PassesAlready, Ok, SetupFails]);
    assert!(names[1] == "tidy" && names[2].starts_with("tidy-"));
    assert_eq!(repo.reread().task_names(), ["say-two"]);

    let fixed = repo.read(Suite::FILE).replace("grep ok deps.lock", "true");
    repo.write(Suite::FILE, &fixed.replace("\"flaky\"", "\"my own reason\""));
    assert_eq!(check(&repo).len(), 4);
    assert_eq!(repo.reread().task_names(), ["say-two", "too-old"]);
}

#[test]
fn no_task_of_the_example_passes_already() {
    let repo = Repo::new();
    repo.copy_example();
    assert_eq!(check(&repo), ["discount", "tax", "tip"].map(|name| (name.into(), TaskStatus::Ok)));
    assert_eq!(repo.sh("git status -s"), "");
}

#[test]
fn a_draft_fits_its_project_and_can_be_read() {
    let pyproject = "[project]\n[project.optional-dependencies]\ntests = []";
    let ava = r#"{"scripts": {"test": "xo && ava"}}"#;
    let linted = ava.replace("ava", "vitest --coverage --typecheck");
    let built = ava.replace("xo", "npm run build");
    for (files, expected) in [
        (&[("pyproject.toml", pyproject)][..], "-e '.[tests]'"),
        (&[("tests/test_a.py", "import unittest")], "python3 -m unittest"),
        (&[("package.json", ava), ("package-lock.json", "")], "npm ci"),
        (&[("package.json", ava), ("pnpm-lock.yaml", "")], "npx ava $TESTS"),
        (&[("package.json", &linted)], "npx vitest run --typecheck $TESTS"),
        (&[("package.json", &built)], "npm test"),
        (&[("Cargo.toml", "[workspace]"), ("package.json", ava)], "cargo test --workspace"),
        (&[("Makefile", "check: all")], "\ncheck = \"make check\""),
        (&[("CLAUDE.md", "- Be kind.")], "# notes = [\"CLAUDE.md\"]"),
    ] {
        let repo = Repo::new();
        repo.commit("Begin", files);
        let draft = playlab_repo_suite::init(&repo.root(), None).unwrap();
        assert!(draft.text.contains(expected), "{}", draft.text);
        assert_eq!(repo.suite(&draft.text).budget_usd(), Some(50.0));
    }
}
