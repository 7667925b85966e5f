//! Mistakes are named before anything is spent.

use playlab_repo_suite::Suite;

use crate::repo::{Repo, SHELL_AGENT};

const TASK: &str = "[[task]]\nname = 't'\nprompt = 'p'\n";

#[test]
fn a_mistake_is_named_with_its_line_and_its_fix() {
    let repo = Repo::new();
    repo.commit("Begin", &[("a", "")]);
    let with =
        |top: &str, task: &str| format!("{SHELL_AGENT}\ncheck = 'true'\n{top}\n{TASK}{task}");
    let mount = |path: &std::path::Path| with(&format!("mounts = [{path:?}]"), "");
    for (text, expected) in [
        (String::new(), ":1: agent is missing"),
        (with("setpu = 'x'", ""), ":3: unknown key \"setpu\"; did you mean \"setup\"?"),
        (with("run = 'x'", ""), ":1: agent has no effect beside run"),
        (format!("run = 'x'\n{TASK}"), ":4: prompt has no effect beside run"),
        (with("timeout = '0s'", ""), ":3: timeout must be more than zero"),
        (with("budget.usd = -1", ""), ":3: usd: -1 is no amount"),
        (with("toolchains = ['rustpu']", ""), ":3: unknown toolchain \"rustpu\"; did you mean"),
        (with("hidden = ['../x']", ""), ":3: hidden: \"../x\" is not a path inside"),
        (with("hidden = ['x']", ""), ":3: hidden: there is no \"x\""),
        (with("notes = ['x']", ""), ":3: notes: there is no \"x\""),
        (mount(&repo.beside("")), "holds the repository"),
        (mount("/".as_ref()), "holds your home folder"),
        (with("", TASK), ":8: two tasks are named \"t\""),
        (with("", "tests = ['a']"), ":7: tests are taken from the solution"),
        (with("", "commit = 'abc1234'"), ":7: the repository has no commit \"abc1234\""),
        (with("", "solution = 'HEAD'\ntests = ['b']"), ":8: tests: the solution"),
        (with("", "skip = 'flaky'"), "all 1 tasks are skipped"),
        (with("", "check = 'pytset -q'"), "check runs pytset, which the sandbox lacks"),
        (with("setup = 'echo no such package; exit 3'", ""), "exit code 3 at commit"),
        (format!("{SHELL_AGENT}\n{TASK}"), ":2: check is missing"),
        (format!("{SHELL_AGENT}\n"), "the suite has no task"),
        ("agent = { kind = 'codex', model = 'x' }\nbudget.usd = 1".into(), "price of \"x\""),
    ] {
        repo.write(Suite::FILE, &text);
        let read = Suite::read(repo.root().join(Suite::FILE));
        let Err(error) = read.and_then(|suite| repo.try_evaluator(&suite)) else {
            panic!("{text}")
        };
        assert!(error.is_bad_input() && error.to_string().contains(expected), "{text}\n{error}");
        assert!(!repo.beside("out").exists());
    }
}

#[test]
fn a_suite_file_past_a_limit_is_refused() {
    let repo = Repo::new();
    let named =
        |length: usize| format!("run = 'x'\ntask = [{{ name = '{}' }}]\n", "é".repeat(length));
    assert_eq!(repo.suite(&named(100)).task_names().len(), 1);
    for (text, limit) in
        [(named(101), "100 characters"), (named(1) + &"#".repeat(4 << 20), "4 MiB")]
    {
        repo.write(Suite::FILE, &text);
        assert!(
            Suite::read(repo.root().join(Suite::FILE)).unwrap_err().to_string().contains(limit)
        );
    }
}
