//! A study's jobs and findings, read in one pass and with nothing written.

use std::collections::BTreeMap;
use std::path::PathBuf;

use playlab_notes_eval::ablation::Variants;

use super::{Findings, StudyState};
use crate::model::{AgentId, Job, JobResult, StudyError};
use crate::store::StudyFolder;

/// A study as it stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// What its stored results show.
    pub findings: Findings,
    /// The jobs of its plan that are finished or under way, in the plan's order.
    pub jobs: Vec<SurveyedJob>,
    /// The hash of each agent's memory at the start and after each finished session.
    pub memories: BTreeMap<AgentId, Vec<String>>,
    /// By ablation: its trials with the `untouched`, the `edited` and the `placebo` memory.
    pub ablation_trials: BTreeMap<String, [(&'static str, Vec<Job>); 3]>,
}

/// A job that has started.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SurveyedJob {
    /// The job.
    pub job: Job,
    /// Where its files are now, inside the study's folder.
    pub folder: PathBuf,
    /// `None` while it runs.
    pub result: Option<JobResult>,
}

impl StudyFolder {
    /// Reads the findings and the jobs behind them. It changes nothing.
    ///
    /// # Errors
    ///
    /// If a stored file cannot be read, is damaged or is in a newer format.
    pub fn survey(&self) -> Result<Survey, StudyError> {
        // Before the results, so that a job that ends in between is in one of the two.
        let attempts = if self.is_in_use() { self.attempts()? } else { Vec::new() };
        let record = StudyState::read(self)?;
        let started = |job: &Job| {
            let result = record.results.get(&job.id).cloned();
            let folder = match result {
                Some(_) => job.folder(),
                None => attempts.iter().find(|it| it.job.id == job.id)?.job.running_folder(),
            };
            Some(SurveyedJob { job: job.clone(), folder, result })
        };
        let ablations = self.design().ablations.iter().zip(&record.plan.ablations);
        let ablation_trials = ablations.filter_map(|(ablation, plan)| {
            let trials = &plan.made()?.trials;
            let variants = std::array::from_fn(|at| (Variants::NAMES[at], trials[at].clone()));
            Some((ablation.name.clone(), variants))
        });
        let lives = record.plan.lives.iter();
        Ok(Survey {
            findings: record.findings(self.path().join("report.html"))?,
            jobs: record.plan.jobs().into_iter().filter_map(started).collect(),
            memories: lives.map(|life| (life.agent.clone(), life.memories.clone())).collect(),
            ablation_trials: ablation_trials.collect(),
        })
    }
}
