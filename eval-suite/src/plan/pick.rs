//! Finds the agent that a study file describes.

use regex::Regex;

use super::{Life, Plan, Planner};
use crate::design::Pick;
use crate::folder::Results;
use crate::{AgentId, StudyError};

/// Something that depends on results.
#[derive(Clone, Debug)]
pub(crate) enum Choice<T> {
    Made(T),
    Waiting,
    /// With the reason, for a person.
    Impossible(String),
}

impl<T> Choice<T> {
    pub fn made(&self) -> Option<&T> {
        if let Self::Made(value) = self { Some(value) } else { None }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Choice<U> {
        match self {
            Self::Made(value) => Choice::Made(convert(value)),
            Self::Waiting => Choice::Waiting,
            Self::Impossible(reason) => Choice::Impossible(reason),
        }
    }
}

pub(super) struct Chosen {
    pub agent: AgentId,
    pub memory: String,
}

impl Planner<'_> {
    /// The agent that `pick` describes, or number `twin` if it describes none. A tie goes to the
    /// lowest number, and no choice is made while a missing result could change it.
    pub(super) fn choose(
        &mut self,
        pick: &Pick,
        twin: u32,
        plan: &Plan,
        results: &Results,
    ) -> Result<Choice<Chosen>, StudyError> {
        let number = if pick.names_one() { pick.agent } else { Some(twin) };
        let lives = plan.lives_of(&pick.arm);
        let mut best: Option<(f64, Chosen)> = None;
        for life in lives.filter(|life| number.is_none_or(|number| number == life.agent.number)) {
            let version = pick.session.and_then(|session| life.memories.get(session as usize));
            let memory = match (version, &life.last) {
                (Some(memory), _) | (None, Choice::Made(memory)) => memory,
                (None, Choice::Waiting) => return Ok(Choice::Waiting),
                (None, Choice::Impossible(_)) => continue,
            };
            if let Some(pattern) = &pick.matching
                && !self.has_note(memory, pattern)?
            {
                continue;
            }
            let chosen = Chosen { agent: life.agent.clone(), memory: memory.clone() };
            let Some(goal) = &pick.best else { return Ok(Choice::Made(chosen)) };
            match self.merit(life, goal, results) {
                Choice::Waiting => return Ok(Choice::Waiting),
                Choice::Made(merit) if best.as_ref().is_none_or(|(most, _)| merit > *most) => {
                    best = Some((merit, chosen));
                }
                _ => {}
            }
        }
        let nobody = || Choice::Impossible(format!("nobody is {pick}"));
        Ok(best.map_or_else(nobody, |(_, chosen)| Choice::Made(chosen)))
    }

    /// The agent's mean score on `goal`, turned so that more is better.
    fn merit(&self, life: &Life, goal: &str, results: &Results) -> Choice<f64> {
        let trials = life.trials.iter().filter(|job| job.task.goal() == Some(goal));
        let done: Option<Vec<_>> = trials.map(|job| results.get(&job.id)).collect();
        let Some(done) = done.filter(|done| !done.is_empty()) else { return Choice::Waiting };
        let scores: Vec<f64> = done.iter().filter_map(|done| Some(done.score?.value)).collect();
        if scores.is_empty() {
            return Choice::Impossible("it has no score".into());
        }
        let mean = scores.iter().sum::<f64>() / scores.len() as f64;
        let lower_is_better = self.design.goal(goal).is_some_and(|goal| goal.lower_is_better);
        Choice::Made(if lower_is_better { -mean } else { mean })
    }

    fn has_note(&mut self, memory: &str, pattern: &str) -> Result<bool, StudyError> {
        let key = (pattern.to_owned(), memory.to_owned());
        if !self.matches.contains_key(&key) {
            let regex = Regex::new(pattern)
                .map_err(|cause| StudyError::damaged(self.folder.path(), cause))?;
            let entries = self.folder.memory(memory)?.entries();
            let found = entries
                .iter()
                .any(|entry| super::surgery::is_note(entry) && regex.is_match(&entry.text));
            self.matches.insert(key.clone(), found);
        }
        Ok(self.matches[&key])
    }
}
