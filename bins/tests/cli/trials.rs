//! `memory audit`, `memory compare`, `memory prune` and `suite plan` on a suite that a command runs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use playlab_agent_harness::testing::{Reply, ScriptedModel};
use serde_json::{Value, json};

use crate::study::ends;

const NOTES: &str =
    "# Notes\r\n\r\n- Indent with tabs.\r\n- Deploy with `make ship`.\r\n- Dates are in UTC.\r\n";
const SUITE: &str = r#"run = "sh trial.sh"
notes = ["AGENTS.md"]
task = [{ name = "deploy" }, { name = "dates" }, { name = "rename" }, { name = "old", skip = "flaky" }]
"#;
const TRIAL: &str = r#"has() { grep -qs "$1" "$MEMORY_DIR/AGENTS.md"; }
score=1
[ "$TASK" = deploy ] && has 'make ship' && score=0
[ "$TASK" = dates ] && ! has UTC && score=0
echo "{\"score\": $score, \"usd\": 0.25}"
"#;

struct User(tempfile::TempDir);

impl User {
    fn new() -> Self {
        let user = Self(tempfile::tempdir().unwrap());
        fs::create_dir(user.path("")).unwrap();
        for (name, text) in [("AGENTS.md", NOTES), ("playlab.toml", SUITE), ("trial.sh", TRIAL)] {
            fs::write(user.path(name), text).unwrap();
        }
        user
    }

    fn in_git() -> Self {
        let user = Self::new();
        user.sh("git init -q -b main; git config user.name a; git config user.email a@b; git add -A; git commit -qm a");
        user
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("repo").join(name)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env_clear();
        command.env("HOME", self.0.path()).env("PATH", "/usr/bin:/bin");
        command
    }

    fn sh(&self, script: &str) -> String {
        ends(0, self.command("sh").args(["-ec", script])).0
    }

    fn playlab(&self, code: i32, args: &str) -> (String, String) {
        ends(code, self.command(env!("CARGO_BIN_EXE_playlab")).args(shlex::split(args).unwrap()))
    }

    fn json(&self, code: i32, args: &str) -> Value {
        serde_json::from_str(&self.playlab(code, &format!("{args} --json")).0).unwrap()
    }
}

#[test]
fn an_audit_needs_no_arguments_leaves_the_checkout_alone_and_ends_with_the_bill() {
    let user = User::in_git();
    let (shown, remarks) = user.playlab(0, "memory audit --usd 40");
    assert!(
        shown.contains("It shows on deploy: 0% with it") && remarks.contains("skips old (flaky)"),
        "{shown}"
    );
    assert!(shown.lines().last().unwrap().starts_with("The bill is $"));
    assert_eq!(user.sh("git status --porcelain --ignored"), "");
    user.sh("patch -p1 --binary < ~/.local/share/playlab/repo/audit-1/remove-harmful.patch");
    assert_eq!(user.sh("cat AGENTS.md"), NOTES.replace("- Deploy with `make ship`.\r\n", ""));
}

#[test]
fn an_audit_goes_on_in_a_folder_among_the_notes_and_names_what_changed() {
    let user = User::new();
    let first = user.json(0, "memory audit --usd 5 --out out");
    assert_eq!(
        (&first["trials"], &first["stop"], &first["usd"]),
        (&json!(20), &json!("budget"), &json!(5.0))
    );
    let whole = user.json(0, "memory audit --out out --jobs 3");
    assert_eq!(whole, user.json(0, "memory audit . --suite playlab.toml --jobs 1"));
    let found = &whole["findings"][0];
    assert_eq!(
        [&found["verdict"], &found["measure"], &found["tasks"]],
        [&json!("hurts"), &json!("score"), &json!(["deploy"])]
    );
    user.sh("echo >> trial.sh; sed -i s/rename/move/ playlab.toml");
    let refusal = user.playlab(2, "memory audit --out out").1;
    assert!(
        refusal.contains("trial.sh") && refusal.contains("\"move\" in playlab.toml"),
        "{refusal}"
    );
    user.playlab(0, "view out --export site");
    assert!(user.sh("cat site/index.html").contains("Notes by tasks"));
}

#[test]
fn ctrl_c_ends_an_audit_with_its_result() {
    let user = User::new();
    user.sh("echo 'sleep 0.2' | cat - trial.sh > slow; mv slow trial.sh");
    let mut command = user.command(env!("CARGO_BIN_EXE_playlab"));
    command.args(["memory", "audit", "--json"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut audit = command.spawn().unwrap();
    let mut remarks = BufReader::new(audit.stderr.take().unwrap()).lines();
    assert!(remarks.any(|line| line.unwrap().starts_with("audit: trial 1 of at most 400, $0.25")));
    user.sh(&format!("kill -INT {}", audit.id()));
    let ended = audit.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&ended.stdout).unwrap();
    assert!(ended.status.success() && report["stop"] == "interrupted" && report["trials"] != 0);
}

#[test]
fn revisions_folders_and_none_are_compared_and_worse_exits_with_3() {
    let user = User::in_git();
    assert_eq!(user.json(0, "memory compare HEAD .")["trials"], 0);
    user.sh("sed -i /UTC/d AGENTS.md; git commit -qam b");
    let worse = user.json(3, "memory compare HEAD~1 HEAD");
    assert_eq!((&worse["verdict"], &worse["cost"]["ratio"]), (&json!("worse"), &json!(1.0)));
    assert!(worse["score"]["interval"][1].as_f64().unwrap() < 0.0);
    assert!(
        user.playlab(0, "memory compare . none --markdown").0.starts_with("### playlab: better")
    );
    assert!(
        user.playlab(0, "memory compare HEAD~1 . --trials 8")
            .0
            .contains("would probably settle it")
    );
    assert!(user.playlab(2, "memory compare mian .").1.contains("\"mian\" is no folder"));
    let by_command = "memory compare . none --run 'ls \"$MEMORY_DIR\" | wc -l' --lower-is-better";
    assert_eq!(user.json(0, by_command)["verdict"], "better");
}

#[test]
fn pruning_reuses_an_audit_and_writes_a_patch_only_for_a_safe_verdict() {
    let user = User::in_git();
    user.playlab(0, "memory audit --out audit");
    let early = user.json(0, "memory prune --audit audit --trials 4 --out pruned");
    assert!(early["verdict"] == "undecided" && !user.path("pruned/prune.patch").exists());
    let later = user.json(0, "memory prune --audit audit --out pruned");
    assert!(
        later["verdict"] == "better"
            && later["tokens_after"].as_u64() < later["tokens_before"].as_u64()
    );
    user.sh("git apply pruned/prune.patch");
    assert_eq!(user.sh("cat AGENTS.md"), "# Notes\r\n\r\n- Dates are in UTC.\r\n");
}

#[test]
fn a_plan_follows_the_size_of_the_notes_and_not_the_time_limit() {
    let user = User::in_git();
    user.playlab(0, "memory audit --trials 30 --out pilot");
    assert_eq!(user.json(0, "suite plan --pilot pilot")["trial_usd"], 0.25);
    let plan = |timeout: &str| {
        let suite = format!(
            "agent = {{ kind = 'codex', model = 'm' }}\ncheck = 'true'\ntimeout = '{timeout}'\n\
             prices.m = {{ input = 3.0, output = 15.0, cache_read = 0.3 }}\ntask = [{{ name = 'a', prompt = 'b' }}]"
        );
        fs::write(user.path("agent.toml"), suite).unwrap();
        user.json(0, "suite plan --suite agent.toml")
    };
    let short = plan("10m");
    assert_eq!(short, plan("1h"));
    user.sh("seq 3000 | xargs >> AGENTS.md");
    assert!(
        plan("10m")["trial_usd"].as_f64().unwrap() > 1.05 * short["trial_usd"].as_f64().unwrap()
    );
    assert!(user.playlab(0, "suite plan --suite agent.toml --usd 3").1.contains("nothing useful"));
}

#[test]
fn a_bad_call_is_refused_before_any_trial() {
    let user = User::new();
    user.sh("echo 'touch ran' > trial.sh; mkdir full; touch full/a");
    for (args, cause) in [
        ("memory audit --usd -1", "above 0"),
        ("memory audit --trials 0", "from 1 to 10000"),
        ("memory audit --out full", "holds other files"),
        ("memory audit --suite none.toml", "playlab suite init"),
        ("memory compare . none --margin nan", "margin"),
        ("memory prune --audit full", "holds no audit"),
        ("suite plan --detect 100", "between 0 and 100"),
        ("suite plan --pilot full", "no scored trial"),
    ] {
        let refusal = user.playlab(2, args).1;
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(!user.path("ran").exists());
}

#[test]
fn an_agent_of_a_study_is_audited_compared_and_pruned_too() {
    let user = User::new();
    let study = r#"name = "x"
        stage = "command"
        play.sessions = 1
        evaluate = {}
        command.play = 'printf -- "- The rock makes cubes.\n- Rings roll.\n" > "$MEMORY_DIR/N.md"'
        command.score = 'cat "$MEMORY_DIR/N.md" | grep -c rock || true'
        arm = [{ name = "a", agents = 1 }]"#;
    fs::write(user.path("study.toml"), study).unwrap();
    user.playlab(0, "study run study.toml --out study");
    let audit = user.json(0, "memory audit study --agent a-01 --sequential --trials 40 --out out");
    assert_eq!(audit["findings"][0]["entries"][0]["text"], "The rock makes cubes.");
    assert_eq!(user.json(3, "memory compare 1 0 --study study --agent a-01")["verdict"], "worse");
    let pruned = user.json(0, "memory prune study --agent a-01 --out out");
    assert_eq!(
        (&pruned["verdict"], &pruned["removed"][0]["text"]),
        (&json!("no-worse"), &json!("Rings roll."))
    );
}

#[test]
fn claude_code_runs_an_audits_trials_and_the_bill_is_the_gateways() {
    let model = ScriptedModel::start(|request| match request.conversation().contains("got-42") {
        true => Reply::say("Done.").with_tokens(10_000, 0),
        false => Reply::shell("make ship; echo got-$((6 * 7))").with_tokens(10_000, 0),
    });
    let (model, user) = (model.unwrap(), User::in_git());
    let (name, url, key) = (ScriptedModel::MODEL, model.url(), ScriptedModel::KEY_ENV);
    let program = model.agent("claude-code").program.unwrap();
    let suite = format!(
        "agent = {{ kind = 'claude-code', model = '{name}', base_url = '{url}', key_env = '{key}', program = {program:?} }}
        prices.{name} = {{ input = 1, output = 1 }}
        task = [{{ name = 'a', prompt = 'Deploy.', check = 'grep Done $ANSWER_FILE' }}]"
    );
    fs::write(user.path("playlab.toml"), suite).unwrap();
    let mut audit = user.command(env!("CARGO_BIN_EXE_playlab"));
    audit.args(["memory", "audit", "--trials", "3", "--usd", "5", "--json"]);
    assert!(ends(1, &mut audit).1.contains(key) && model.requests().is_empty());
    let report: Value =
        serde_json::from_str(&ends(0, audit.env(key, ScriptedModel::KEY)).0).unwrap();
    assert!((report["usd"].as_f64().unwrap() - 0.01 * model.requests().len() as f64).abs() < 1e-9);
    let usage = &report["usage"][0];
    assert_eq!(usage["subject"], "make ship");
    assert_eq!(
        usage["with"]["used"].as_u64().unwrap() + usage["without"]["used"].as_u64().unwrap(),
        2
    );
}
