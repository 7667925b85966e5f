//! Hard limits on cost.

use serde::{Deserialize, Serialize};

use super::Usd;

/// Hard limits on cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Caps {
    /// For all agents together.
    pub study: Option<Usd>,
    /// For each agent.
    pub agent: Option<Usd>,
}

impl Caps {
    /// Caps for the whole study and for each agent.
    pub fn new(study: Option<Usd>, agent: Option<Usd>) -> Self {
        Self { study, agent }
    }

    /// Whether there is any cap.
    pub fn any(&self) -> bool {
        self.study.is_some() || self.agent.is_some()
    }
}
