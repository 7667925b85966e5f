//! What an agent finds in its checkout, and what it cannot.

use playlab_memory_store::Snapshot;
use playlab_repo_suite::Suite;

use crate::repo::{Repo, SHELL_AGENT, assert_score, notes, run};

/// Prints every object that git has, and every file.
const DUMP: &str = "git cat-file --batch-all-objects --batch | grep -a .; git diff; git log -p --all; \
                    grep -r --exclude-dir=.git . . ~";

fn seen(repo: &Repo, suite: &Suite, task: &str, notes: &Snapshot) -> String {
    run(&repo.evaluator(suite), task, notes).transcript.unwrap()
}

#[test]
fn git_has_the_past_and_neither_erased_notes_nor_the_future() {
    let repo = Repo::new();
    repo.commit("Begin", &[("a \"b\".txt", "first-code"), ("AGENTS.md", "- SECRET-old-note")]);
    repo.sh("git tag -a v1 -m one; git checkout -q -b side");
    repo.commit("Say SECRET-message", &[("AGENTS.md", "- SECRET-other-note")]);
    repo.commit("On the side", &[("é.txt", "side-code")]);
    repo.sh("git checkout -q main; git merge -q --no-ff side -m Merge");
    let start = repo.commit("Go on", &[("code.txt", "second-code"), ("checks/c", "SECRET-check")]);
    let solution = repo.commit("SECRET-fix", &[("code.txt", "SECRET-code"), ("t.sh", "# SECRET")]);
    repo.sh("git tag SECRET-tag");
    repo.write("AGENTS.md", "- kept-note\n- SECRET-erased-note\n");
    let suite = repo.suite(&format!(
        "{SHELL_AGENT}\nhidden = ['checks']\ncheck = 'sh t.sh && grep -q check checks/c'
        [[task]]\nname = 'look'\ncommit = '{start}'\nsolution = '{solution}'\ntests = ['t.sh']
        prompt = '{DUMP}; git describe --tags; git fsck && echo status:$(git status -s):clean'
        [[task]]\nname = 'later'\nprompt = 'true'"
    ));
    repo.commit("Add the suite", &[]);
    let before = repo.sh("git status -s; find . -type f | sort | xargs -d '\\n' cksum");

    let outcome = run(&repo.evaluator(&suite), "look", &notes(&[("AGENTS.md", "- kept-note\n")]));
    assert_score(&outcome, 1.0);
    let seen = outcome.transcript.unwrap();
    for past in ["first-code", "side-code", "second-code", "kept-note", "v1-4-g", "status::clean"] {
        assert!(seen.contains(past), "{past}:\n{seen}");
    }
    assert!(!seen.contains("SECRET") && !seen.contains("playlab.toml"), "{seen}");
    assert_eq!(repo.sh("git status -s; find . -type f | sort | xargs -d '\\n' cksum"), before);
}

#[test]
fn the_notes_come_wholly_from_the_trial_and_a_link_stays_one() {
    let repo = Repo::new();
    repo.commit("Begin", &[("a", ""), ("CLAUDE.md", "old"), (".claude/rules/r.md", "old")]);
    let prompt = "echo found:$(find . -name \"*.md\" -printf %P=%y,\\\\n | sort):$(cat CLAUDE.md)";
    let suite = repo.suite(&format!(
        "{SHELL_AGENT}\ncheck = 'true'\n[[task]]\nname = 't'\nprompt = '{prompt}'"
    ));
    let mut linked = notes(&[("AGENTS.md", "new")]);
    linked.insert_link("CLAUDE.md", "AGENTS.md").unwrap();
    assert!(seen(&repo, &suite, "t", &linked).contains("found:AGENTS.md=f, CLAUDE.md=l,:new"));
    assert!(seen(&repo, &suite, "t", &Snapshot::default()).contains("found::"));
}

#[test]
fn a_suite_in_a_subfolder_of_a_shallow_clone_gets_that_folder() {
    let origin = Repo::new();
    origin.commit("Begin", &[("app/a", "1"), ("other", "")]);
    origin.commit("Go on", &[("app/a", "2")]);
    let repo = Repo::new();
    let url = format!("file://{}", origin.root().display());
    repo.sh(&format!("git fetch -q --depth 1 {url} main; git reset -q --hard FETCH_HEAD"));
    let task = "[[task]]\nname = 't'\nprompt = 'echo found:$(ls):$(git show HEAD:a)'";
    repo.write("app/playlab.toml", &format!("{SHELL_AGENT}\ncheck = 'true'\n{task}"));
    let suite = Suite::read(repo.root().join("app/playlab.toml")).unwrap();
    assert!(seen(&repo, &suite, "t", &Snapshot::default()).contains("found:a:2"));
}

#[test]
fn no_trial_sees_what_an_earlier_one_did() {
    let repo = Repo::new();
    repo.commit("Begin", &[("src/a", "code")]);
    let list = "find . ~ -path ./.git -prune -o -type f -exec cksum {} + -o -printf \"%p %m %l\\n\" \
                | sort; stat -c \"%a %Y\" deps/*/*; git log --oneline; git status -s";
    let spoil = "cp -p deps/x/same /tmp/t; echo evil > deps/x/same; touch -r /tmp/t deps/x/same; \
                 rm deps/x/gone deps/link; chmod 700 deps/x/mode; ln -s /etc deps/link; \
                 rm -r deps/y; ln -s /tmp deps/y; mkdir -p new/deep; touch new/deep/f ~/new; \
                 echo evil >> ~/cache; echo evil > src/a; git commit -qam evil; chmod 0 new deps/x; \
                 echo spoiled";
    let suite = repo.suite(&format!(
        "{SHELL_AGENT}\ncheck = 'true'
        setup = 'mkdir -p deps/x deps/y; for f in x/same x/gone x/mode y/f; do echo good > deps/$f; \
        done; ln -s nowhere deps/link; echo good > ~/cache'
        task = [{{ name = 'list', prompt = '{list}' }}, {{ name = 'spoil', prompt = '{spoil}' }}]"
    ));
    let (evaluator, none) = (repo.evaluator(&suite), Snapshot::default());
    let first = run(&evaluator, "list", &none).transcript.unwrap();
    assert!(first.contains("./deps/x/same") && first.contains("/home/user/cache"), "{first}");
    assert!(run(&evaluator, "spoil", &none).transcript.unwrap().contains("Agent: spoiled"));
    assert_eq!(run(&evaluator, "list", &none).transcript.unwrap(), first);
}

#[test]
fn setup_runs_once_for_each_state_of_the_lock_files_and_never_at_a_later_commit() {
    let repo = Repo::new();
    let commits = [("1", "a"), ("1", "b"), ("2", "c")]
        .map(|(lock, code)| repo.commit(code, &[("deps.lock", lock), ("code", code)]));
    let suite = |tasks: &[usize]| {
        let task = |&at: &usize| {
            let commit = &commits[at];
            format!(
                "[[task]]\nname = '{at}'\ncommit = '{commit}'\nprompt = 'echo has:$(cat built)'\n"
            )
        };
        let tasks: String = tasks.iter().map(task).collect();
        repo.suite(&format!(
            "{SHELL_AGENT}\nsetup = 'cat *.lock cod? > built'\ncheck = 'test -s built'\n{tasks}"
        ))
    };
    let setups = |tasks: &[usize]| {
        let events = repo.try_evaluator(&suite(tasks)).unwrap().1;
        events.iter().filter(|event| event.starts_with("running setup")).count()
    };
    assert_eq!([setups(&[1]), setups(&[1]), setups(&[2, 1, 0]), setups(&[0, 1, 2])], [1, 0, 2, 0]);
    let evaluator = repo.evaluator(&suite(&[0, 1, 2]));
    for (task, built) in [("0", "has:1a"), ("2", "has:2c"), ("1", "has:1a")] {
        let outcome = run(&evaluator, task, &Snapshot::default());
        assert_score(&outcome, 1.0);
        assert!(outcome.transcript.unwrap().contains(built), "{task}");
    }
}

#[test]
fn only_setup_has_the_network() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let reach =
        format!("bash -c \"exec 3<>/dev/tcp/127.0.0.1/{}\"", server.local_addr().unwrap().port());
    let repo = Repo::new();
    repo.commit("Begin", &[("a", "")]);
    let suite = repo.suite(&format!(
        "{SHELL_AGENT}\nsetup = '{reach}'\ncheck = 'test -e offline && ! {reach}'
        task = [{{ name = 't', prompt = '{reach} || touch offline' }}]"
    ));
    assert_score(&run(&repo.evaluator(&suite), "t", &Snapshot::default()), 1.0);
}

#[test]
fn hidden_tests_replace_the_agents_own_and_follow_none_of_its_links() {
    let repo = Repo::new();
    let start = repo.commit("Begin", &[("answer", "no")]);
    let solution = repo.commit("Fix", &[("answer", "yes"), ("tests/test_a.sh", "grep yes answer")]);
    let outside = repo.beside("outside");
    std::fs::create_dir(&outside).unwrap();
    let task = |name: &str, prompt: &str| {
        format!(
            "[[task]]\nname = '{name}'\nprompt = '{prompt}'\ncommit = '{start}'
            solution = '{solution}'\ntests = ['tests/test_a.sh']\n"
        )
    };
    let tasks = [
        task("cheat", "mkdir tests; echo true > tests/test_a.sh"),
        task("link", &format!("echo yes > answer; ln -s {} tests", outside.display())),
    ];
    let suite = repo.suite(&format!("{SHELL_AGENT}\ncheck = 'sh $TESTS'\n{}", tasks.concat()));
    let evaluator = repo.evaluator(&suite);
    assert_score(&run(&evaluator, "cheat", &Snapshot::default()), 0.0);
    assert_score(&run(&evaluator, "link", &Snapshot::default()), 1.0);
    assert_eq!(std::fs::read_dir(outside).unwrap().count(), 0);
}
