//! Keys stay on the workers, and the cap with the study.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use playlab_agent_harness::testing::{Reply, Request, ScriptedModel, installed};
use serde_json::{Value, json};

use crate::site::{Site, ends, wait_until};
use crate::studies::hear_a_refusal;

const RUN: &str = "study run study.toml --out out";

fn agent(model: &ScriptedModel) -> String {
    let (name, url, key) = (ScriptedModel::MODEL, model.url(), ScriptedModel::KEY_ENV);
    format!(
        "agent = {{ kind = 'api', max_output_tokens = 1000, model = {name:?}, base_url = {url:?}, key_env = {key:?} }}"
    )
}

/// The call that takes a note costs a dollar, which is the most that any can.
fn study(model: &ScriptedModel, cap: f64) -> String {
    format!(
        r#"name = "paid"
        stage = "command"
        play.sessions = 2
        evaluate = {{}}
        command = {{ task = "Take a note.", score = 'cat "$MEMORY_DIR"/* | wc -l' }}
        budget.usd = {cap}
        prices.scripted-model = {{ input = 0, output = 1000 }}
        arm = [{{ name = "writers", agents = 3, {} }}]"#,
        agent(model)
    )
}

fn is_paid(request: &Request) -> bool {
    request.latest().contains("Take a note.")
}

fn take_a_note(request: &Request) -> Reply {
    match is_paid(request) {
        true => Reply::shell("echo seen >> AGENTS.md").with_tokens(100, 1000),
        false => Reply::say("Done.").with_tokens(100, 0),
    }
}

#[test]
fn the_cap_holds_across_workers_though_one_dies_in_a_call() {
    let hangs = Arc::new(AtomicBool::new(true));
    let model = ScriptedModel::start({
        let (hangs, is_first) = (hangs.clone(), AtomicBool::new(true));
        move |request| {
            if is_first.swap(false, Ordering::Relaxed) {
                wait_until("the kill", || !hangs.load(Ordering::Relaxed));
            }
            take_a_note(request)
        }
    });
    let (model, site) = (model.unwrap(), Site::new());
    let paid = || model.requests().iter().filter(|it| is_paid(it)).count() as f64;
    let spent = || {
        let status = ends(0, &mut site.here("study status out --json"));
        status.parse::<Value>().unwrap()["spent"]["usd"].as_f64().unwrap()
    };
    site.write("home/study.toml", &study(&model, 4.5));
    let mut doomed = site.worker("a", 1);
    let mut run = site.start(&mut site.on_workers(RUN));
    wait_until("a call", || paid() == 1.0);
    doomed.kill();
    hangs.store(false, Ordering::Relaxed);

    let _workers = [site.worker("b", 2), site.worker("c", 2)];
    assert!(run.ends(1).contains("cap of $4.50"));
    assert_eq!((paid(), spent()), (4.0, 4.0));

    site.write("home/study.toml", &study(&model, 20.0));
    ends(0, &mut site.on_workers(RUN));
    assert_eq!(site.read("home/out/scores.csv").matches(",2,false,ok").count(), 3);
    assert_eq!(spent(), paid());
    assert!(site.temporal_has_seen("writers-01") && !site.temporal_has_seen("Take a note"));
    assert!(!site.temporal_has_seen(ScriptedModel::KEY));
}

#[test]
fn a_worker_without_the_key_or_the_assistant_declines_and_another_plays_and_judges() {
    let (model, site) = (ScriptedModel::start(take_a_note).unwrap(), Site::new());
    site.write(
        "home/study.toml",
        &study(&model, 20.0).replace("'api'", "'codex', program = '/no/codex'"),
    );
    let keyless = site.start(site.worker_command("a", 1).env_remove(ScriptedModel::KEY_ENV));
    let fit = site.worker("b", 1);
    let mut run = site.start(&mut site.on_workers(RUN));
    hear_a_refusal(&run, &fit, "/no/codex");
    run.signal("INT");
    run.ends(1);
    drop(fit);

    let assistant = format!("'claude-code', program = {:?}", installed("claude-code").unwrap());
    site.write("home/study.toml", &study(&model, 20.0).replace("'api'", &assistant));
    let mut run = site.start(&mut site.on_workers(RUN));
    hear_a_refusal(&run, &keyless, ScriptedModel::KEY_ENV);
    let _fit = site.worker("b", 2);
    run.ends(0);
    assert_eq!(site.read("home/out/scores.csv").matches(",2,false,ok").count(), 3);
    drop(keyless);

    let judge = ScriptedModel::start(|request| {
        let quote = request.latest().lines().nth(1).unwrap().to_owned();
        let mark = json!({"score": quote.len() % 5, "quotes": [quote]});
        let marks = json!({"rules": mark, "variation": mark, "pretence": mark, "own-goals": mark});
        Reply::say(marks.to_string()).with_tokens(100, 10)
    });
    let judge = judge.unwrap();
    let prices = "prices.scripted-model = { input = 0, output = 1000 }";
    site.write("home/panel.toml", &format!("{prices}\n[[judge]]\nname = 'j'\n{}", agent(&judge)));
    ends(0, &mut site.command("cp", "-r out copy"));
    let line = |study| format!("study judge {study} --panel panel.toml --json --jobs 1");
    let judged = ends(0, &mut site.on_workers(&line("out")));
    assert_eq!(judged.parse::<Value>().unwrap()["sessions"].as_array().unwrap().len(), 6);
    assert_eq!(judged, ends(0, &mut site.here(&line("copy"))));
}
