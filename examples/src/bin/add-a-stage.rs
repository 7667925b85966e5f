//! A stage and an agent of one's own: a clerk who answers customers' questions from its notes.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use playlab_agent_harness::{Agent, Fault, Halt, Outcome, Session, WallClock};
use playlab_eval_suite::{
    AgentKind, Environment, FileError, Goal, JobContext, Keys, RunOptions, Stage, Study,
};

const FACTS: [(&str, &str); 4] =
    [("opening", "at nine"), ("returns", "for 30 days"), ("postage", "free"), ("phone", "no")];

const STUDY: &str = r#"
name = "help-desk"
stage = "desk"
play = { sessions = 3 }
evaluate = {}
arm = [
    { name = "played", agents = 6, agent = { kind = "clerk" } },
    { name = "fresh", agents = 6, agent = { kind = "clerk" }, play = false },
]
"#;

struct Desk;

impl Stage for Desk {
    fn name(&self) -> &'static str {
        "desk"
    }

    fn open(&self, _: &Keys<'_>) -> Result<Box<dyn Environment>, FileError> {
        Ok(Box::new(Self))
    }

    fn score(&self, _goal: &str, artifacts: &Path) -> Result<Option<f64>, Fault> {
        let answers = fs::read_to_string(artifacts.join("answers.txt")).map_err(Fault::new)?;
        let right =
            FACTS.iter().filter(|(topic, answer)| answers.contains(&format!("{topic}: {answer}")));
        Ok(Some(right.count() as f64))
    }
}

impl Environment for Desk {
    fn fingerprint(&self) -> BTreeMap<String, String> {
        BTreeMap::from([("facts".into(), format!("{FACTS:?}"))])
    }

    fn goals(&self) -> Vec<Goal> {
        vec![Goal::new("answers", "Write what customers should know into answers.txt.")]
    }

    /// A session brings one memo. A trial collects the answers.
    fn host(&self, mut context: JobContext<'_>) -> Result<Outcome, Halt> {
        let workspace = context.plan.workspace.clone();
        let (topic, answer) = FACTS[context.plan.seed as usize % FACTS.len()];
        let memo =
            if context.goal.is_none() { format!("{topic}: {answer}\n") } else { String::new() };
        fs::write(workspace.join("memo.txt"), memo).map_err(Fault::new)?;
        let outcome = context.live(&mut WallClock::default())?;
        let answers = fs::read(workspace.join("answers.txt")).unwrap_or_default();
        fs::write(context.artifacts.join("answers.txt"), answers).map_err(Fault::new)?;
        Ok(outcome)
    }

    fn agent_kinds(&self) -> Vec<AgentKind> {
        vec![AgentKind::new("clerk", "The clerk is scripted.", || Box::new(Clerk))]
    }
}

struct Clerk;

impl Agent for Clerk {
    fn run(&mut self, session: &mut Session<'_>) -> Result<(), Halt> {
        let read = |name| fs::read_to_string(session.workspace().join(name)).unwrap_or_default();
        let known = read("SEMANTIC_MEMORY.md") + &read("memo.txt");
        let file = if session.goal().is_some() { "answers.txt" } else { "SEMANTIC_MEMORY.md" };
        Ok(fs::write(session.workspace().join(file), known).map_err(Fault::new)?)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (study, out) =
        (Study::parse(STUDY, Path::new("desk.toml"), &[&Desk])?, tempfile::tempdir()?);
    let run = study.start(out.path(), RunOptions::default())?;
    run.complete(|_| {})?;
    let found = &run.report()?.arms.comparisons[0];
    println!("notes gave {:.1} more right answers (p = {:.3})", found.difference, found.p);
    Ok(())
}
