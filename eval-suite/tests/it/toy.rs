//! A garden, in which an agent finds one plant a session and is scored on the plants in its notes.

use std::collections::BTreeMap;
use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use playlab_agent_harness::{Agent, Fault, Halt, Incident, Outcome, Session, Status, WallClock};
use playlab_eval_suite::*;

pub const STAGES: Stages = &[&Garden, &CommandStage];

pub const STUDY: &str = r#"name = "garden"
stage = "garden"
seed = 7

[play]
sessions = 4
length = "1m"

[evaluate]
goals = ["plants", "sprint"]
length = "2m"

[[arm]]
name = "played"
agents = 6
agent = { kind = "gardener" }

[[arm]]
name = "fresh"
agents = 6
play = false
agent = { kind = "gardener" }
"#;

pub struct Garden;

/// The file `weather` beside the study file holds lines of `NAME SESSION STATUS`, which cut
/// sessions short. `*` stands for any name or session.
struct Plot {
    soil: String,
    weather: PathBuf,
}

struct Gardener;

impl Agent for Gardener {
    fn run(&mut self, session: &mut Session<'_>) -> Result<(), Halt> {
        let path = session.workspace().join("SEMANTIC_MEMORY.md");
        let (notes, seed) = (fs::read_to_string(&path).unwrap(), session.seed());
        let plant = if seed % 4 == 0 { "rose" } else { "weed" };
        let (a, b, c) = (seed % 997, seed % 991, seed % 983);
        let found = format!(
            "- Found a {plant} at {a} {b} {c}.\n- Sky was grey for {} minutes.\n",
            seed % 977
        );
        fs::write(path, notes + &found).unwrap();
        fs::write(session.workspace().join("SOUL.md"), "changed").unwrap();
        Ok(())
    }
}

impl Stage for Garden {
    fn name(&self) -> &'static str {
        "garden"
    }

    fn open(&self, keys: &Keys<'_>) -> Result<Box<dyn Environment>, FileError> {
        let soil = keys.get("soil")?.unwrap_or_else(|| "loam".into());
        Ok(Box::new(Plot { soil, weather: keys.folder().join("weather") }))
    }

    fn score(&self, goal: &str, artifacts: &Path) -> Result<Option<f64>, Fault> {
        let seen = fs::read_to_string(artifacts.join("seen.txt")).map_err(Fault::new)?;
        let count = |word: &str| seen.matches(word).count() as f64;
        if seen.contains("poison") {
            return Err(Fault::new("the gardener <fell> ill"));
        }
        let luck: f64 = seen.lines().next().unwrap().parse().unwrap();
        Ok(match goal {
            "plants" => Some(count("Found") - 3.0 * count("Never dig") + luck),
            _ => (count("rose") > 0.0).then_some(10.0 + luck),
        })
    }

    fn figure(&self, _: &Path) -> Result<Option<String>, Fault> {
        Ok(Some(r#"<svg viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>"#.into()))
    }
}

impl Environment for Plot {
    fn fingerprint(&self) -> BTreeMap<String, String> {
        BTreeMap::from([("soil".into(), self.soil.clone())])
    }

    fn goals(&self) -> Vec<Goal> {
        let mut sprint = Goal::new("sprint", "Pick a flower soon.");
        (sprint.lower_is_better, sprint.censored, sprint.unit) = (true, true, "s".into());
        vec![Goal::new("plants", "Name plants."), sprint]
    }

    fn agent_kinds(&self) -> Vec<AgentKind> {
        vec![AgentKind::new("gardener", "The gardener is scripted.", || Box::new(Gardener))]
    }

    fn host(&self, mut context: JobContext<'_>) -> Result<Outcome, Halt> {
        let notes = fs::read_to_string(context.plan.workspace.join("SEMANTIC_MEMORY.md")).unwrap();
        let luck = (context.plan.seed % 8) as f64 / 8.0;
        let seen = format!("{luck}\n{}\n{notes}", context.plan.workspace.display());
        fs::write(context.artifacts.join("seen.txt"), seen).unwrap();
        let mut outcome = context.live(&mut WallClock::default())?;
        for line in fs::read_to_string(&self.weather).unwrap_or_default().lines() {
            let [name, session, status] = line.split(' ').collect::<Vec<_>>()[..] else { panic!() };
            let fits = |pattern: &str, value: &str| pattern == "*" || pattern == value;
            if fits(name, &context.plan.name) && fits(session, &context.session.to_string()) {
                outcome.status = serde_json::from_value::<Status>(status.into()).unwrap();
                outcome.detail = "bad weather".into();
                outcome.incidents.insert(Incident::RateLimit, 2);
                outcome.unsandboxed = true;
            }
        }
        Ok(outcome)
    }
}

/// A folder with a study file, and the study's own folder in it.
pub struct Lab(pub tempfile::TempDir);

impl Lab {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn out(&self) -> PathBuf {
        self.0.path().join("out")
    }

    pub fn study(&self, text: &str) -> Study {
        Study::parse(text, &self.0.path().join("study.toml"), STAGES).unwrap()
    }

    pub fn run(&self, text: &str) -> Result<Findings, StudyError> {
        self.run_with(text, jobs(2)).map(|(findings, _)| findings)
    }

    /// Also gives the jobs that ran.
    pub fn run_with(
        &self,
        text: &str,
        options: RunOptions,
    ) -> Result<(Findings, Vec<Job>), StudyError> {
        let (study, mut ran) = (self.study(text), Vec::new());
        let run = study.start(&self.out(), options)?;
        let completed =
            run.complete(|progress| ran.extend(progress.ended.map(|it| it.job.clone())));
        let findings = run.report()?;
        completed.map(|()| (findings, ran))
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.out().join(name)).unwrap()
    }

    pub fn folder(&self) -> StudyFolder {
        StudyFolder::open(&self.out()).unwrap()
    }

    pub fn weather(&self, lines: &str) {
        fs::write(self.0.path().join("weather"), lines).unwrap();
    }
}

pub fn jobs(count: usize) -> RunOptions {
    let mut options = RunOptions::default();
    options.jobs = NonZeroUsize::new(count).unwrap();
    options
}

pub fn calm_scores(text: &str) -> String {
    let lab = Lab::new();
    lab.run_with(text, jobs(1)).unwrap();
    lab.read("scores.csv")
}
