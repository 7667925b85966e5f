//! An agent of a study as the task of an audit.

use std::collections::BTreeMap;

use playlab_agent_harness::{Status, Template};
use playlab_memory_store::{EntryId, Snapshot};
use playlab_notes_eval::{Abort, Evaluator, Trial};
use playlab_runner::seed::digest;

use super::{AuditError, Outcome, Settings};
use crate::{AgentId, Goal, JobResult, Run, Stop, StudyError, StudyFolder};

/// One agent of a study on one of its goals. Its trials go through the study's sandbox, gateway
/// and caps, and are stored in the study's folder.
#[derive(Clone, Debug)]
pub struct AgentTask {
    agent: AgentId,
    goal: Goal,
}

impl AgentTask {
    /// The goal may be left out where the study has only one.
    pub fn new(study: &StudyFolder, agent: &str, goal: Option<&str>) -> Result<Self, AuditError> {
        let design = study.design();
        let agent = design.agent(agent)?;
        let known: Vec<&str> = design.goals.iter().map(|goal| goal.name.as_str()).collect();
        let name = match (goal, &known[..]) {
            (Some(name), _) | (None, &[name]) => name,
            _ => return Err(AuditError::WhichGoal(known.into_iter().map(Into::into).collect())),
        };
        let goal = design.goal(name).ok_or_else(|| StudyError::unknown("goal", name, &known))?;
        Ok(Self { agent, goal: goal.clone() })
    }

    /// Tells the audit which way is better on this goal, and to leave the agent's persona alone.
    pub fn adjust(&self, settings: &mut Settings, memory: &Snapshot) {
        settings.keep.extend(self.persona(memory));
        settings.lower_is_better = self.goal.lower_is_better;
    }

    /// The agent.
    pub fn agent(&self) -> &AgentId {
        &self.agent
    }

    /// The goal.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The entries of `memory` that the agent was given and did not write, which no test removes.
    pub fn persona(&self, memory: &Snapshot) -> Vec<EntryId> {
        let persona = memory.entries().into_iter().filter(|it| it.file == Template::PERSONA_FILE);
        persona.map(|entry| entry.id).collect()
    }

    /// The agent as an evaluator of any notes, for `playlab-notes-eval`.
    pub fn evaluator<'a>(&'a self, run: &'a Run<'_>) -> impl Evaluator + 'a {
        AgentEvaluator { task: self, run }
    }

    /// Runs one trial. A missed time goal scores the trial's whole length.
    pub fn trial(
        &self,
        run: &Run<'_>,
        memory: &Snapshot,
        seed: u32,
    ) -> Result<Outcome, AuditError> {
        let result = run.trial(&self.agent, &self.goal.name, memory, seed.into())?;
        Ok(self.outcome(run, &result))
    }

    fn outcome(&self, run: &Run<'_>, result: &JobResult) -> Outcome {
        match result.score {
            Some(score) => Outcome::Score(score.value),
            None => {
                let files = run.folder().path().join(result.job.folder());
                let reason = format!("{}; see {}", result.status(), files.display());
                Outcome::failed(reason, result.trouble().unwrap_or_default())
            }
        }
    }
}

struct AgentEvaluator<'a> {
    task: &'a AgentTask,
    run: &'a Run<'a>,
}

impl Evaluator for AgentEvaluator<'_> {
    fn evaluate(&self, trial: &Trial<'_>) -> Result<playlab_notes_eval::Outcome, Abort> {
        let (task, run) = (self.task, self.run);
        let result = run.trial(&task.agent, &task.goal.name, trial.notes, trial.seed.into());
        match result.map(|result| task.outcome(run, &result)) {
            Ok(Outcome::Score(score)) => Ok(score.into()),
            Ok(Outcome::Failed(it)) => {
                Ok(playlab_notes_eval::Outcome::failed(it.reason, it.stderr))
            }
            Err(StudyError::Stopped(Stop::Halted { status: Status::Interrupted, .. })) => {
                Err(Abort::Interrupted)
            }
            Err(cause) => Err(Abort::Error(cause.into())),
        }
    }

    fn fingerprint(&self) -> BTreeMap<String, String> {
        let design = self.run.folder().design();
        let study = digest(&(&design.name, design.seed, &design.fingerprint));
        [("the agent".into(), self.task.agent.to_string()), ("the study".into(), study)].into()
    }
}

impl std::fmt::Display for AgentTask {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} on {}", self.agent, self.goal.name)
    }
}
