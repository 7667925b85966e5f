//! What a trial asks of an agent.

use serde::{Deserialize, Serialize};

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
