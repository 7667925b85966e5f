//! An agent of a study as the task of an audit.

use playlab_agent_harness::Template;
use playlab_memory_store::Snapshot;

use super::{AuditError, Outcome, Settings};
use crate::{AgentId, Goal, Run, StudyError, StudyFolder};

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
        let persona = memory.entries().into_iter().filter(|it| it.file == Template::PERSONA_FILE);
        settings.keep.extend(persona.map(|entry| entry.id));
        settings.lower_is_better = self.goal.lower_is_better;
    }

    /// Runs one trial. A missed time goal scores the trial's whole length.
    pub fn trial(
        &self,
        run: &Run<'_>,
        memory: &Snapshot,
        seed: u32,
    ) -> Result<Outcome, AuditError> {
        let result = run.trial(&self.agent, &self.goal.name, memory, seed.into())?;
        Ok(match result.score {
            Some(score) => Outcome::Score(score.value),
            None => {
                let files = run.folder().path().join(result.job.folder());
                let reason = format!("{}; see {}", result.status(), files.display());
                Outcome::failed(reason, result.trouble().unwrap_or_default())
            }
        })
    }
}

impl std::fmt::Display for AgentTask {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} on {}", self.agent, self.goal.name)
    }
}
