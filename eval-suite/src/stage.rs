//! What a place must offer for studies to be run in it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use playlab_agent_harness::{
    Agent, AgentSpec, Briefing, Fault, Halt, Meter, Outcome, SessionPlan, Surroundings, Template,
    run_session,
};
use serde::{Deserialize, Serialize};

use crate::profile::Behaviour;
use crate::{AgentId, Design, FileError, Job, Keys};

/// A kind of place, which a study file names with `stage = "…"`.
///
/// It reads what a job stored without the study file, so a study folder can be moved and shared.
pub trait Stage: Sync {
    /// The name in study files.
    fn name(&self) -> &'static str;

    /// Reads the stage's own keys from the top table of a study file.
    fn open(&self, keys: &Keys<'_>) -> Result<Box<dyn Venue>, FileError>;

    /// Scores a trial from its artifacts alone. `None` is a miss of a [censored](Goal::censored) goal.
    fn score(&self, goal: &str, artifacts: &Path) -> Result<Option<f64>, Fault>;

    /// Checks that a job's artifacts are sound, and come from a venue with this fingerprint.
    fn verify(
        &self,
        _artifacts: &Path,
        _fingerprint: &BTreeMap<String, String>,
    ) -> Result<(), Fault> {
        Ok(())
    }

    /// A picture of a session or a trial: one `<svg>` element with a `viewBox`.
    ///
    /// It goes into the report as it is, beside many others: escape any text, and use no `id`.
    fn figure(&self, _artifacts: &Path) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    /// What the agent did in a session, for the exploration profile.
    fn behaviour(&self, _artifacts: &Path) -> Result<Option<Behaviour>, Fault> {
        Ok(None)
    }

    /// The stage's own questions, answered from each scored trial and the folder of its artifacts.
    fn answers(&self, _design: &Design, _trials: &[(&Job, PathBuf)]) -> Vec<Conclusion> {
        Vec::new()
    }
}

/// A stage as one study file set it up.
pub trait Venue: Send + Sync {
    /// Every setting that can change a result, by name. Results under other settings are not mixed.
    fn fingerprint(&self) -> BTreeMap<String, String>;

    /// The goals that a study may choose from.
    fn goals(&self) -> Vec<Goal>;

    /// Runs a session or a trial, most often by [`Visit::live`].
    fn host(&self, visit: Visit<'_>) -> Result<Outcome, Halt>;

    /// The kinds of agent that this stage adds to those of the harness.
    fn agent_kinds(&self) -> Vec<AgentKind> {
        Vec::new()
    }

    /// The keys that the stage has read from each `[[arm]]` itself.
    fn arm_keys(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether every arm names an agent. Otherwise none does.
    fn needs_agent(&self) -> bool {
        true
    }

    /// The files that a workspace starts with, unless the study gives its own.
    fn template(&self) -> Option<Template> {
        Some(Template::standard())
    }

    /// The prompt and the messages, unless the study gives its own.
    fn briefing(&self) -> Briefing {
        Briefing::default()
    }

    /// The prompt for an assistant that loads its notes by itself, if it is not the briefing's.
    fn prompt_with_loaded_notes(&self) -> Option<String> {
        None
    }
}

/// Something that an agent is asked to do, and is scored on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Goal {
    /// The name in study files and tables.
    pub name: String,
    /// What the agent reads.
    pub text: String,
    /// What a score counts, such as `towers` or `s`.
    pub unit: String,
    /// Whether the best score is the lowest.
    pub lower_is_better: bool,
    /// Whether the score is a time in seconds, and a miss counts as the trial's whole length.
    pub censored: bool,
    /// Whatever else decides the score, so that a change to it is noticed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub rule: String,
}

impl Goal {
    /// A goal without a unit, on which higher is better.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let (name, text, unit, rule) = (name.into(), text.into(), String::new(), String::new());
        Self { name, text, unit, lower_is_better: false, censored: false, rule }
    }
}

/// What a study found on one of its stage's questions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Conclusion {
    /// The question.
    pub question: String,
    /// `yes`, `no` or `not yet known`.
    pub answer: &'static str,
    /// The estimate with its interval, or what the study lacks.
    pub evidence: String,
}

impl Conclusion {
    /// `answer` is `None` where it is not yet known.
    pub fn new(question: String, answer: Option<bool>, evidence: String) -> Self {
        let answer = answer.map_or("not yet known", |yes| if yes { "yes" } else { "no" });
        Self { question, answer, evidence }
    }
}

/// A kind of agent that runs inside playlab.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AgentKind {
    /// The `kind` in study files.
    pub name: &'static str,
    /// What a report must tell its reader about this kind, such as that it is scripted.
    pub note: &'static str,
    /// Makes the agent for one session, unless the venue acts for it.
    pub make: Option<fn() -> Box<dyn Agent>>,
}

impl AgentKind {
    /// A kind with its note for reports.
    pub fn new(name: &'static str, note: &'static str, make: fn() -> Box<dyn Agent>) -> Self {
        Self { name, note, make: Some(make) }
    }

    /// A kind for which [`Venue::host`] acts, with no [`Agent`].
    pub fn hosted(name: &'static str, note: &'static str) -> Self {
        Self { name, note, make: None }
    }
}

/// One session or trial, for a [`Venue`] to host.
#[non_exhaustive]
pub struct Visit<'a> {
    /// Whose session it is. The agent itself must not learn this.
    pub who: &'a AgentId,
    /// The study's seed.
    pub study_seed: u64,
    /// A seed that is the same for every session and trial of one agent.
    pub life_seed: u64,
    /// The session's number, from 1. Every trial has the number after the study's last session.
    pub session: u32,
    /// The goal of a trial; `None` in play.
    pub goal: Option<&'a Goal>,
    /// The folder for whatever [`Stage::score`] and [`Stage::figure`] need.
    pub artifacts: &'a Path,
    /// The workspace, the schedule, the job's own seed and the rest of the session.
    pub plan: SessionPlan,
    /// The arm's agent. `None` where the venue [needs none](Venue::needs_agent) or acts for it.
    pub agent: Option<Box<dyn Agent>>,
    /// The arm's agent as the study file gives it, for a venue that asks the model itself.
    pub spec: Option<&'a AgentSpec>,
    /// What such a venue charges. `None` in a study without models.
    pub meter: Option<Meter>,
    /// Whether the agent runs in the sandbox, so that code which it wrote must run there too.
    pub sandboxed: bool,
}

impl Visit<'_> {
    /// Lets the arm's agent live through the session in `surroundings`.
    pub fn live(&mut self, surroundings: &mut dyn Surroundings) -> Result<Outcome, Halt> {
        let agent = self.agent.as_mut().ok_or_else(|| Fault::new("this arm has no agent"))?;
        Ok(run_session(agent.as_mut(), surroundings, &self.plan))
    }
}
