//! The steps of the GitHub Action as plain commands, with a stand-in for GitHub on loopback.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use yaml_rust2::{Yaml, YamlLoader};

use super::User;

/// The comments of pull request 7.
type Comments = Arc<Mutex<Vec<Value>>>;

fn serve(mut stream: &TcpStream, comments: &mut Vec<Value>) {
    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map(Result::unwrap);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: "));
    let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut body).unwrap();
    let text = serde_json::from_slice::<Value>(&body).unwrap_or_default()["body"].clone();
    let mut status = 200;
    match head[0].replace("/repos/a/b/issues/", "").split([' ', '?']).collect::<Vec<_>>()[..2] {
        _ if !head.contains(&"Authorization: Bearer token".into()) => status = 403,
        ["GET", "7/comments"] => {}
        ["POST", "7/comments"] => {
            comments.push(json!({"id": 2, "user": {"type": "Bot"}, "body": text}));
        }
        ["PATCH", "comments/2"] => comments[1]["body"] = text,
        _ => status = 404,
    }
    write!(stream, "HTTP/1.0 {status} -\r\n\r\n{}", json!(comments)).unwrap();
}

struct Runner {
    user: User,
    api: String,
    comments: Comments,
}

impl Runner {
    /// A repository whose tasks pass only with the note on multiplying.
    fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let api = format!("http://{}", listener.local_addr().unwrap());
        let other = json!({"id": 1, "user": {"type": "Bot"}, "body": "Coverage rose."});
        let comments = Comments::new(vec![other].into());
        let shared = Arc::clone(&comments);
        std::thread::spawn(move || {
            listener.incoming().flatten().for_each(|it| serve(&it, &mut shared.lock().unwrap()));
        });
        let user = User::new();
        user.sh(&format!(
            r#"mkdir -p ~/.local/bin; ln -s {} ~/.local/bin/playlab
            echo 'grep -c Multiply "$MEMORY_DIR/AGENTS.md" || true' > trial.sh
            echo "run = 'sh trial.sh'
            notes = ['AGENTS.md']
            task = [{{ name = 'a' }}, {{ name = 'b' }}]" > playlab.toml
            git add -A; git commit -qm 'Add a suite'"#,
            env!("CARGO_BIN_EXE_playlab")
        ));
        Self { user, api, comments }
    }

    /// Checks out the merge of a pull request that makes `change`, as actions/checkout does.
    fn propose(&self, change: &str) {
        self.user.sh(&format!(
            "git checkout -qB change main; {change}; git commit -qam Change
            git checkout -q --detach main; git merge -q --no-ff change"
        ));
    }

    /// The exit code of the last step that ran, and what all of them printed.
    fn run(&self, event: &str, with: &[(&str, &str)]) -> (i32, String) {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let text = fs::read_to_string(root.join("action.yml")).unwrap();
        let action = YamlLoader::load_from_str(&text).unwrap().remove(0);
        let mut context = BTreeMap::from([
            ("github.sha".to_owned(), self.user.sh("git rev-parse HEAD").trim().to_owned()),
            ("github.token".into(), "token".into()),
            ("github.event.pull_request.number".into(), "7".into()),
        ]);
        for (name, default) in entries(&action["inputs"], |input| &input["default"]) {
            let given = with.iter().find(|(key, _)| *key == name).map_or(default, |it| it.1);
            context.insert(format!("inputs.{name}"), expand(given, &context));
        }
        let (outputs, mut log) = (self.user.path("outputs"), String::new());
        for step in action["runs"]["steps"].as_vec().unwrap() {
            fs::write(&outputs, "").unwrap();
            let mut bash = self.user.command("bash");
            bash.args(["-eo", "pipefail", "-c", step["run"].as_str().unwrap()]);
            bash.env("GITHUB_ACTION_PATH", root).env("RUNNER_TEMP", self.user.path("home"));
            bash.env("GITHUB_STEP_SUMMARY", self.user.path("summary"));
            bash.env("GITHUB_OUTPUT", &outputs).env("GITHUB_EVENT_NAME", event);
            bash.env("GITHUB_API_URL", &self.api).env("GITHUB_REPOSITORY", "a/b");
            for (name, value) in entries(&step["env"], |value| value) {
                bash.env(name, expand(value, &context));
            }
            let output = bash.output().unwrap();
            log += &String::from_utf8_lossy(&[output.stdout, output.stderr].concat());
            if !output.status.success() {
                return (output.status.code().unwrap(), log);
            }
            for line in fs::read_to_string(&outputs).unwrap().lines() {
                let (id, (name, value)) =
                    (step["id"].as_str().unwrap(), line.split_once('=').unwrap());
                context.insert(format!("steps.{id}.outputs.{name}"), value.into());
            }
        }
        (0, log)
    }

    #[track_caller]
    fn ends(&self, code: i32, with: &[(&str, &str)]) -> String {
        let (found, log) = self.run("pull_request", with);
        assert_eq!(found, code, "{log}");
        log
    }

    fn comments(&self) -> Vec<String> {
        self.comments.lock().unwrap().iter().map(|it| it["body"].as_str().unwrap().into()).collect()
    }
}

fn entries(map: &Yaml, part: fn(&Yaml) -> &Yaml) -> impl Iterator<Item = (&str, &str)> {
    let all = map.as_hash().into_iter().flatten();
    all.map(move |(key, value)| (key.as_str().unwrap(), part(value).as_str().unwrap()))
}

fn expand(text: &str, context: &BTreeMap<String, String>) -> String {
    let Some((before, rest)) = text.split_once("${{ ") else { return text.into() };
    let (name, after) = rest.split_once(" }}").unwrap();
    // A step may leave an output unset.
    let value = context.get(name).map(String::as_str).or(name.starts_with("steps.").then_some(""));
    [before, value.unwrap(), after].concat()
}

#[test]
fn worse_notes_fail_even_with_a_loosened_suite_and_a_fix_updates_the_comment() {
    let runner = Runner::new();
    runner.propose("echo '- Add.' > AGENTS.md; echo 'echo 1' > trial.sh");
    runner.ends(3, &[("args", "--trials 200\n--seed 1")]);
    let summary = fs::read_to_string(runner.user.path("summary")).unwrap();
    let first = runner.comments();
    assert!(summary.contains("worse") && first[1].ends_with(&summary), "{first:?}");

    runner.propose("echo '- Be kind.' >> AGENTS.md");
    assert!(runner.ends(0, &[("args", "--trials 16")]).contains("::warning::The trials did not"));
    assert!(runner.ends(0, &[]).ends_with("verdict: no-worse\n"));
    let second = runner.comments();
    assert!(second.len() == 2 && second[0] == first[0] && second[1] != first[1], "{second:?}");
    assert_eq!(runner.user.sh("git status -s; git worktree list | wc -l"), "1\n");
}

#[test]
fn a_comment_that_is_refused_or_unwanted_changes_no_verdict() {
    let runner = Runner::new();
    runner.propose("echo '- Add.' > AGENTS.md");
    assert!(runner.ends(3, &[("github-token", "read-only")]).contains("pull-requests: write"));
    assert!(!runner.ends(3, &[("github-token", "")]).contains("::warning::"));
    assert_eq!(runner.comments().len(), 1);
}

#[test]
fn a_run_that_cannot_compare_fails_unless_the_suite_is_new_or_the_notes_are_the_same() {
    let runner = Runner::new();
    assert!(runner.ends(2, &[("old", "HEAD~9")]).contains("fetch-depth: 0"));
    assert!(runner.ends(2, &[("suite", "other.toml")]).contains("no suite file other.toml"));
    let (code, log) = runner.run("pull_request_target", &[]);
    assert!(code == 2 && log.contains("Use pull_request."), "{log}");
    assert_eq!(runner.comments().len(), 1);
    assert!(runner.ends(0, &[]).contains("this change adds the suite file"));
    runner.propose("echo >> calc.py");
    assert!(runner.ends(0, &[]).ends_with("verdict: no-worse\n"));
}
