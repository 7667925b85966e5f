//! The assistants and keys that a study's arms need on the machine that runs their jobs.

use std::collections::BTreeMap;

use playlab_agent_harness::{AgentSpec, Launcher};

use crate::config::Study;
use crate::model::{Arm, StudyError};

/// By arm, for the agents of the harness.
#[derive(Default)]
pub(crate) struct Launchers(BTreeMap<String, Launcher>);

impl Launchers {
    /// Finds what `arm` needs, unless it has been found.
    pub fn prepare(&mut self, study: &Study, arm: &Arm) -> Result<(), StudyError> {
        if let Some(spec) = study.harness_agent(arm).filter(|_| !self.0.contains_key(&arm.name)) {
            let launcher = Launcher::new(spec).map_err(|cause| StudyError::NotReady {
                arm: arm.name.clone(),
                cause: cause.to_string(),
            })?;
            self.0.insert(arm.name.clone(), launcher);
        }
        Ok(())
    }

    pub fn of(&self, arm: &str) -> Option<&Launcher> {
        self.0.get(arm)
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.0.iter().flat_map(|(arm, launcher)| {
            launcher.warnings().iter().map(move |warning| format!("arm {arm:?}: {warning}"))
        })
    }
}

impl Study {
    /// Whether any arm calls a model, so that the study needs a ledger.
    pub(crate) fn has_models(&self) -> bool {
        self.design.arms.iter().any(|arm| self.harness_agent(arm).is_some())
    }

    fn harness_agent(&self, arm: &Arm) -> Option<&AgentSpec> {
        self.local_arms.get(&arm.name)?.agent.as_ref().filter(|spec| spec.is_built_in())
    }
}
