//! How a trial is scored, billed and recognised.

use playlab_agent_harness::testing::{Reply, ScriptedModel};
use playlab_memory_store::Snapshot;
use playlab_notes_eval::{Abort, Evaluator, Trial};

use crate::repo::{Repo, SHELL_AGENT, assert_score, notes, run, scripted};

fn repo() -> Repo {
    let repo = Repo::new();
    repo.commit("Begin", &[("a", ""), ("AGENTS.md", "- Say 42.\n")]);
    repo
}

#[test]
fn what_the_agent_spoils_is_a_fail() {
    let repo = repo();
    let suite = repo.suite(&format!(
        "{SHELL_AGENT}\ntimeout = '3s'\nlimits.output_mb = 1\ncheck = 'test ! -e loop || sleep 600'
        task = [{{ name = 'slow', prompt = 'sleep 600' }}, {{ name = 'loop', prompt = 'touch loop' }},
                {{ name = 'loud', prompt = 'cat /dev/zero' }}]"
    ));
    let evaluator = repo.evaluator(&suite);
    for (task, cause) in [
        ("slow", "agent ran out of time"),
        ("loop", "check ran out of time"),
        ("loud", "output_mb"),
    ] {
        let outcome = run(&evaluator, task, &Snapshot::default());
        assert_score(&outcome, 0.0);
        assert!(outcome.transcript.unwrap().contains(cause), "{task}");
    }
}

#[test]
fn an_agent_that_cannot_start_gives_no_score() {
    let repo = repo();
    let agent = SHELL_AGENT.replace("; true", "; false");
    let suite =
        repo.suite(&format!("{agent}\ncheck = 'true'\ntask = [{{ name = 't', prompt = ':' }}]"));
    let failure = run(&repo.evaluator(&suite), "t", &Snapshot::default()).score.unwrap_err();
    assert!(failure.reason.contains("exited with code 1"), "{failure}");
}

#[test]
fn the_check_reads_the_answer_and_the_budget_holds_across_runs() {
    let model = ScriptedModel::start(|request| {
        let answer = if request.system_prompt().contains("Say 42") { "42" } else { "No idea." };
        Reply::say(answer).with_tokens(0, 1000)
    });
    let (model, repo) = (model.unwrap(), repo());
    let suite = repo.suite(&format!(
        "{}\nbudget.usd = 0.019\ncheck = 'grep -x 42 \"$ANSWER_FILE\"'
        task = [{{ name = 't', prompt = 'What is the answer?' }}]",
        scripted("api", &model, ", max_output_tokens = 1000").replace("input = 1", "input = 0")
    ));
    let (evaluator, own) = (repo.evaluator(&suite), suite.notes(repo.root()).unwrap());
    let outcome = run(&evaluator, "t", own.snapshot());
    assert_score(&outcome, 1.0);
    assert_eq!(outcome.usd, Some(0.005));
    assert_score(&run(&evaluator, "t", &Snapshot::default()), 0.0);
    drop(evaluator);

    let evaluator = repo.evaluator(&suite);
    run(&evaluator, "t", own.snapshot());
    let refused = evaluator.evaluate(&Trial::new(4, own.snapshot(), "t", 4));
    assert!(matches!(refused, Err(Abort::Budget)), "{refused:?}");
    assert!((evaluator.spent().unwrap() - 0.015).abs() < 1e-9);
}

#[test]
fn the_fingerprint_names_what_changed_and_ignores_notes_comments_and_the_budget() {
    let repo = repo();
    let text =
        format!("{SHELL_AGENT}\ncheck = 'sh c.sh'\ntask = [{{ name = 't', prompt = ':' }}]\n");
    repo.write("c.sh", "true");
    let evaluator = repo.evaluator(&repo.suite(&text));
    assert_score(&run(&evaluator, "t", &Snapshot::default()), 1.0);
    let first = evaluator.fingerprint();
    let changed = |evaluator: &dyn Evaluator| -> Vec<String> {
        let now = evaluator.fingerprint().into_iter();
        now.filter(|(name, hash)| first.get(name) != Some(hash)).map(|(name, _)| name).collect()
    };

    repo.suite(&format!("# A comment.\n{text}budget.usd = 3"));
    repo.write("AGENTS.md", "- Say 43.\n");
    repo.sh("git add AGENTS.md playlab.toml; git commit -qm notes");
    drop(evaluator);
    let evaluator = repo.evaluator(&repo.reread());
    assert_eq!(changed(&evaluator), [""; 0]);

    repo.write("c.sh", "false");
    repo.suite(&text.replace("':'", "'ls'"));
    assert_eq!(changed(&evaluator), ["c.sh", "the task \"t\" in playlab.toml"]);
    repo.sh("echo more >> a; git commit -qm code a");
    drop(evaluator);
    assert!(
        changed(&repo.evaluator(&repo.reread())).contains(&"the code of the task \"t\"".into())
    );
}

#[test]
fn without_the_sandbox_setup_runs_in_each_checkout() {
    let repo = repo();
    let agent = SHELL_AGENT.replace("kind", "sandbox = false, kind");
    let suite = repo.suite(&format!(
        "{agent}\nsetup = 'pwd > where'\ncheck = 'test $(cat where) = $PWD'
        task = [{{ name = 't', prompt = ':' }}]"
    ));
    assert_score(&run(&repo.evaluator(&suite), "t", &Snapshot::default()), 1.0);
}

#[test]
fn a_command_runs_the_trials_of_a_run_suite_outside_any_repository() {
    let repo = Repo::new();
    repo.sh("rm -r .git");
    repo.write("s.sh", r#"echo "{\"score\": $(grep -c $TASK $MEMORY_DIR/N.md), \"usd\": 0.5}""#);
    let suite =
        repo.suite("run = 'sh s.sh'\ntask = [{ name = 'a' }, { name = 'b', skip = 'slow' }]");
    assert_eq!((suite.task_names(), suite.skipped()), (vec!["a".into()], vec![("b", "slow")]));
    let evaluator = repo.evaluator(&suite);
    let outcome = run(&evaluator, "a", &notes(&[("N.md", "a\na\n")]));
    assert_eq!((outcome.score, outcome.usd), (Ok(2.0), Some(0.5)));
    assert!(evaluator.fingerprint().contains_key("s.sh"));
}

#[test]
fn a_long_command_stays_whole_as_an_action_and_is_cut_in_the_transcript() {
    let command = format!(": {}; make test", "x".repeat(20_000));
    let call = command.clone();
    let model = ScriptedModel::start(move |request| match request.latest().contains("Begin") {
        true => Reply::shell(call.clone()),
        false => Reply::say("Done."),
    });
    let (model, repo) = (model.unwrap(), repo());
    let task = "check = 'true'\ntask = [{ name = 't', prompt = 'Begin.' }]";
    let suite = repo.suite(&format!("{}\n{task}", scripted("api", &model, "")));
    let outcome = run(&repo.evaluator(&suite), "t", &Snapshot::default());
    assert_eq!(outcome.actions.unwrap(), [command]);
    assert!(outcome.transcript.unwrap().len() < 5000);
}
