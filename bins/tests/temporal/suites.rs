//! Audits and comparisons of a suite on workers.

use playlab_agent_harness::testing::{Reply, Request, ScriptedModel};
use serde_json::Value;

use crate::site::{Site, ends};
use crate::studies::hear_a_refusal;

#[test]
fn a_suite_with_a_command_is_audited_on_workers_as_it_is_here() {
    let site = Site::new();
    site.write("home/AGENTS.md", "- Cubes are red.\n- Never jump.\n");
    site.write(
        "home/trial.sh",
        "echo $WORKER >> $SITE/ran; grep -sc $TASK $MEMORY_DIR/AGENTS.md || echo 0",
    );
    site.write(
        "home/playlab.toml",
        "run = 'sh trial.sh'\nnotes = ['AGENTS.md']\ntask = [{ name = 'jump' }, { name = 'swim' }]",
    );
    let _worker = site.worker("a", 4);
    let found = ends(0, &mut site.on_workers("memory audit --trials 50 --json"));
    assert!(site.read("ran").lines().all(|worker| worker == "a"));
    assert_eq!(found.parse::<Value>().unwrap()["findings"][0]["entries"][0]["text"], "Never jump.");
    assert_eq!(found, ends(0, &mut site.here("memory audit --trials 50 --json")));
}

fn follow_the_notes(request: &Request) -> Reply {
    let word = if request.system_prompt().contains("Say please.") { "please" } else { "now" };
    match request.latest().contains("Ask for it.") {
        true => Reply::shell(format!("git log --format=%s > log; echo {word} > answer"))
            .with_tokens(100, 1000),
        false => Reply::say("Done.").with_tokens(100, 0),
    }
}

#[test]
fn an_agent_gets_the_repository_on_a_worker_and_its_costs_come_back() {
    let (site, model) = (Site::new(), ScriptedModel::start(follow_the_notes).unwrap());
    let (name, url, key) = (ScriptedModel::MODEL, model.url(), ScriptedModel::KEY_ENV);
    site.write("home/AGENTS.md", "- Say please.\n");
    site.write("home/code.txt", "");
    let commit = "git add -A; git -c user.name=a -c user.email=a@b commit -q --allow-empty -m";
    let history = format!("git init -q; {commit} First; git branch start; {commit} Later");
    ends(0, site.command("sh", "-ec").arg(history));
    site.write("home/.checks/run.sh", "grep please answer && grep First log && ! grep Later log");
    site.write("home/playlab.toml", &format!(
        "agent = {{ kind = 'api', max_output_tokens = 1000, model = {name:?}, base_url = {url:?}, key_env = {key:?} }}
        prices.scripted-model = {{ input = 0, output = 1000 }}
        hidden = ['.checks']
        check = 'sh .checks/run.sh'
        task = [{{ name = 'ask', prompt = 'Ask for it.', commit = 'start' }}]"
    ));
    let line = "memory compare none . --usd 100 --trials 4 --json --out ../out";
    let mut keyless = site.worker_command("keyless", 1);
    let keyless = site.start(keyless.env_remove(key));
    let mut run = site.start(&mut site.on_workers(line));
    hear_a_refusal(&run, &keyless, key);
    drop(keyless);
    let _worker = site.worker("a", 2);
    run.ends(0);

    let report: Value = site.read("out/comparison.json").parse().unwrap();
    assert_eq!((&report["trials"], &report["usd"]), (&4.into(), &4.0.into()), "{report}");
    assert_eq!(report["score"]["difference"], 100.0, "{report}");
    assert!(!site.temporal_has_seen("Say please") && !site.temporal_has_seen(ScriptedModel::KEY));
}
