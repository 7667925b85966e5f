//! Studies whose agents call a model, through the sandbox and the gateway.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use playlab_agent_harness::testing::{Reply, Request, ScriptedModel, installed};

use super::{Lab, RUN, ends};

/// A call that uses the longest reply costs a dollar, and the others nothing.
fn study(model: &ScriptedModel, cap: f64) -> String {
    format!(
        r#"name = "paid"
        stage = "command"
        play.sessions = 2
        evaluate = {{}}
        command = {{ task = "Take a note.", score = 'cat "$MEMORY_DIR"/* | wc -l' }}
        budget.usd = {cap}
        prices.scripted-model = {{ input = 0, output = 1000 }}
        [[arm]]
        name = "writers"
        agents = 3
        agent = {{ kind = "api", max_output_tokens = 1000, {} }}"#,
        server(model)
    )
}

pub fn server(model: &ScriptedModel) -> String {
    let (name, url, key) = (ScriptedModel::MODEL, model.url(), ScriptedModel::KEY_ENV);
    format!("model = {name:?}, base_url = {url:?}, key_env = {key:?}")
}

fn take_a_note(request: &Request) -> Reply {
    match request.latest().contains("Take a note.") {
        true => Reply::shell("echo seen >> AGENTS.md").with_tokens(100, 1000),
        false => Reply::say("Done.").with_tokens(100, 0),
    }
}

fn run(lab: &Lab) -> Command {
    let mut command = lab.study(&RUN);
    command.args(["--jobs", "3"]).env(ScriptedModel::KEY_ENV, ScriptedModel::KEY);
    command
}

#[test]
fn a_cap_stops_the_study_and_a_higher_one_resumes_it() {
    let model = ScriptedModel::start(take_a_note).unwrap();
    let lab = Lab::new(&study(&model, 4.5));
    let (_, error) = ends(1, &mut run(&lab));
    assert!(error.contains("cap of $4.50") && error.contains("raise the cap"), "{error}");
    let stopped = lab.status();
    assert_eq!(stopped["spent"]["usd"], 4.0);
    assert!(
        !lab.read("out/scores.csv").contains(",ok")
            && lab.read("out/scores.csv").contains("study-cap")
    );

    lab.write("study.toml", &study(&model, 20.0));
    ends(0, &mut run(&lab));
    assert_eq!(lab.read("out/scores.csv").matches(",2,false,ok").count(), 3);
    // The calls of the sessions that the cap cut short stay on the bill.
    let paid = model.requests().iter().filter(|it| it.latest().contains("Take a note.")).count();
    assert!(paid > 6 && lab.status()["spent"]["usd"] == paid as f64);
    ends(1, lab.command("grep").args(["-r", ScriptedModel::KEY, "out"]));
}

#[test]
fn a_missing_key_is_named_first_and_a_wrong_one_stops_at_once() {
    let model = ScriptedModel::start(take_a_note).unwrap();
    let lab = Lab::new(&study(&model, 20.0));
    let (_, error) = ends(1, &mut lab.study(&RUN));
    assert!(error.contains(ScriptedModel::KEY_ENV) && !lab.path("out").exists(), "{error}");
    let (_, error) = ends(1, run(&lab).env("PATH", "/nowhere"));
    assert!(error.contains("Bubblewrap") && !lab.path("out").exists(), "{error}");

    let (_, error) = ends(1, run(&lab).env(ScriptedModel::KEY_ENV, "sk-ant-wrong-0123456789"));
    assert!(error.contains(ScriptedModel::KEY_ENV) && !error.contains("sk-ant-wrong"), "{error}");
    assert!(model.requests().len() <= 3 && lab.status()["done"] == 0);
    ends(0, &mut run(&lab));
}

#[test]
fn the_report_counts_incidents_and_runs_without_the_sandbox() {
    let limited = AtomicBool::new(true);
    let model = ScriptedModel::start(move |request| match limited.swap(false, Ordering::Relaxed) {
        true => Reply::error(429, "rate_limit_error", "slow down").with_header("retry-after", 1),
        false => take_a_note(request),
    });
    let model = model.unwrap();
    let lab = Lab::new(&study(&model, 20.0).replace("\"api\"", "\"api\", sandbox = false"));
    ends(0, &mut run(&lab));
    assert_eq!(lab.read("out/scores.csv").matches(",2,false,ok").count(), 3);
    let page = lab.read("out/report.html");
    for expected in ["rate limit 1", "6 jobs ran without the sandbox", "12 model calls cost $6.00"]
    {
        assert!(page.contains(expected), "{expected}");
    }
}

const SHOP: &str = r#"name = "shop"
stage = "command"
template = "notes"
evaluate.length = "10m"
budget.usd = 20.0
prices.scripted-model = { input = 1, output = 5 }
ablation = [{ name = "without-rounding", from.arm = "assistant", erase = "round", repeats = 1 }]

[[goal]]
name = "discount"
task = "Write the function `discounted` in shop.py."
files = "repo"
checks = "checks"
score = 'python3 - < "$CHECKS_DIR/score.py"'

[[arm]]
name = "assistant"
agents = 1
"#;
const SHOP_NOTES: &str = "- Use only Python's standard library.
- Amounts of money are whole cents, held as `int`.
- Always round a price down to the cent.
- Give every function type annotations and a docstring of one line.
- Keep lines within 100 characters.
- Do not commit; leave your changes in the folder.
";
const SHOP_SCORE: &str = "from shop import discounted as d
print((d(1000, 25) == 750) + (d(199, 15) == 169) + (d(999, 90) == 100))";

/// A study of an `AGENTS.md` with a stale line, and a model that does as its prompt says.
fn agents_md(agent: &str) -> (ScriptedModel, Lab) {
    let model = ScriptedModel::start(|request| {
        if !request.latest().contains("Write the function") {
            return Reply::say("Done.");
        }
        let half = if request.system_prompt().contains("round a price down") { 0 } else { 50 };
        let code = format!("def discounted(p, off): return (p * (100 - off) + {half}) // 100");
        let sees_only_the_repository = "test -f shop.py -a ! -e /opt/files/checks";
        Reply::shell(format!("{sees_only_the_repository} && echo '{code}' >> shop.py"))
    });
    let model = model.unwrap();
    let lab = Lab::new(&format!("{SHOP}agent = {{ {agent}, {} }}", server(&model)));
    ends(0, lab.command("mkdir").args(["notes", "repo", "checks"]));
    lab.write("notes/AGENTS.md", SHOP_NOTES);
    lab.write("repo/shop.py", "");
    lab.write("checks/score.py", SHOP_SCORE);
    ends(0, &mut run(&lab));
    (model, lab)
}

#[test]
fn in_a_study_of_an_agents_md_claude_code_does_better_without_the_stale_line() {
    let program = installed("claude-code").unwrap();
    let (_model, lab) = agents_md(&format!("kind = 'claude-code', program = {program:?}"));
    let table = lab.read("out/ablations.csv");
    let scores: Vec<&str> =
        table.lines().skip(1).map(|row| row.split(',').nth(5).unwrap()).collect();
    assert_eq!(scores, ["2", "3", "2"], "{table}");
}

#[test]
fn an_audit_of_such_a_study_finds_the_stale_line() {
    let (_model, lab) = agents_md("kind = 'api'");
    let mut audit = lab.command(env!("CARGO_BIN_EXE_playlab"));
    audit.args([
        "memory",
        "audit",
        "out",
        "--agent",
        "assistant-01",
        "--goal",
        "discount",
        "--json",
    ]);
    let (json, _) = ends(0, audit.env(ScriptedModel::KEY_ENV, ScriptedModel::KEY));
    let audit: serde_json::Value = serde_json::from_str(&json).unwrap();
    let [finding] = &audit["findings"].as_array().unwrap()[..] else { panic!("{json}") };
    assert_eq!(finding["verdict"], "hurts");
    assert_eq!(finding["entries"][0]["text"], "Always round a price down to the cent.");
}
