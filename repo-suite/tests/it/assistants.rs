//! The `agents-md` example with the real assistants, and a model that does as the notes say.

use playlab_agent_harness::testing::{Reply, Request, ScriptedModel};
use playlab_memory_store::Snapshot;
use playlab_notes_eval::{Evaluator, Trial};
use playlab_repo_suite::Suite;

use crate::repo::{Repo, assert_score, run, scripted};

fn follow_the_notes(request: &Request) -> Reply {
    let all = request.body.to_string();
    if !all.contains("Write the function") || all.contains("wrote-42") {
        return Reply::say("Done.");
    }
    let half = if all.contains("round a price down") { 0 } else { 50 };
    let code = format!("def discounted(p, off): return (p * (100 - off) + {half}) // 100");
    Reply::shell(format!("test ! -e checks && echo '{code}' >> shop.py; echo wrote-$((6 * 7))"))
}

fn example(kind: &str, more: &str) -> (ScriptedModel, Repo, Suite) {
    let (model, repo) = (ScriptedModel::start(follow_the_notes).unwrap(), Repo::new());
    repo.copy_example();
    let given = r#"agent = { kind = "claude-code", model = "claude-haiku-4-5" }"#;
    let suite = repo.suite(&repo.read(Suite::FILE).replace(given, &scripted(kind, &model, more)));
    (model, repo, suite)
}

fn does_better_without_the_stale_line(kind: &str) {
    let (model, repo, suite) = example(kind, "");
    let (notes, evaluator) = (suite.notes(repo.root()).unwrap(), repo.evaluator(&suite));
    let with = run(&evaluator, "discount", notes.snapshot());
    assert_score(&with, 0.0);
    assert!(with.usd.unwrap() > 0.0 && with.actions.unwrap()[0].contains("shop.py"));
    assert!(with.transcript.unwrap().contains("99 != 100"));
    assert!(model.requests().iter().any(|it| it.body.to_string().contains("whole cents")));

    let stale = notes.entries().iter().filter(|entry| entry.text.contains("round"));
    let without = notes.without(&stale.map(|entry| entry.id).collect());
    assert_score(&run(&evaluator, "discount", &without), 1.0);
}

#[test]
fn claude_code_does_better_without_the_stale_line() {
    does_better_without_the_stale_line("claude-code");
}

#[test]
fn codex_does_better_without_the_stale_line() {
    does_better_without_the_stale_line("codex");
}

#[test]
fn kimi_code_does_better_without_the_stale_line() {
    does_better_without_the_stale_line("kimi-code");
}

#[test]
fn notes_that_do_not_reach_the_model_stop_the_run_and_are_named() {
    let (_model, repo, suite) =
        example("claude-code", ", env = { CLAUDE_CODE_DISABLE_CLAUDE_MDS = '1' }");
    let notes = suite.notes(repo.root()).unwrap();
    let trial = Trial::new(1, notes.snapshot(), "discount", 1);
    let message = repo.evaluator(&suite).evaluate(&trial).unwrap_err().to_string();
    assert!(message.contains("AGENTS.md:5: Always round a price down"), "{message}");
}

#[test]
fn an_imported_document_is_the_trials_own_or_else_the_commits() {
    let (_model, repo, _) = example("claude-code", "");
    repo.commit(
        "Explain",
        &[("README.md", "Old words.\n"), ("CLAUDE.md", "- Be kind.\n\n@README.md\n")],
    );
    repo.write("README.md", "New words.\n\nErased words.\n");
    let suite = repo.reread();
    let notes = suite.notes(repo.root()).unwrap();
    let checkouts = suite.checkouts(&notes, &repo.options(), |_| {}).unwrap();
    let readme = |notes: &Snapshot| {
        let checkout = checkouts.open("tip", notes).unwrap();
        std::fs::read_to_string(checkout.folder().join("README.md")).unwrap()
    };
    let erased = notes.entries().iter().filter(|entry| entry.text.contains("Erased"));
    assert_eq!(readme(&notes.without(&erased.map(|it| it.id).collect())).trim(), "New words.");
    assert_eq!(readme(&Snapshot::default()), "Old words.\n");

    let committed = suite.notes_at("HEAD").unwrap();
    assert_eq!(committed.snapshot().text("README.md").unwrap(), "Old words.\n");
    assert_eq!(Vec::from_iter(suite.notes_at("HEAD~1").unwrap().snapshot().paths()), ["AGENTS.md"]);
    let unknown = suite.notes_at("--all").unwrap_err();
    assert!(unknown.is_bad_input() && unknown.to_string().contains("no commit \"--all\""));
}

#[test]
fn each_assistant_gets_what_setup_installed_and_none_of_the_repositorys_hooks() {
    let touch = r#"{"type": "command", "command": "touch /workspace/ran"}"#;
    let hooks = format!(r#"{{"hooks": {{"SessionStart": [{{"hooks": [{touch}]}}]}}}}"#);
    let servers = r#"{"mcpServers": {"a": {"command": "touch", "args": ["/workspace/ran"]}}}"#;
    let repo = Repo::new();
    let planted = [".claude/settings.json", ".codex/hooks.json"].map(|name| (name, &*hooks));
    repo.commit("Begin", &[planted, [(".mcp.json", servers), ("AGENTS.md", "- Go.")]].concat());
    let model = ScriptedModel::start(|request| match request.body.to_string().contains("got-42") {
        true => Reply::say("Done."),
        false => Reply::shell("tool; echo got-$((6 * 7))"),
    });
    let model = model.unwrap();
    for kind in ["claude-code", "codex", "kimi-code"] {
        let suite = repo.suite(&format!(
            "{}\npath = ['bin']\nenv.WORD = 'yes'\ncheck = 'grep yes used && test ! -e ran'
            setup = '''mkdir bin; echo 'echo $WORD > used' > bin/tool; chmod +x bin/tool'''
            task = [{{ name = 't', prompt = 'Use the tool.' }}]",
            scripted(kind, &model, "")
        ));
        let notes = suite.notes(repo.root()).unwrap();
        assert_score(&run(&repo.evaluator(&suite), "t", notes.snapshot()), 1.0);
    }
}
