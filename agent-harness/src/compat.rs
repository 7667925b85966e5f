//! The earlier names of public items.

pub use crate::SessionEnv as Surroundings;

/// The earlier name of [`Prompts`](crate::Prompts).
#[deprecated(note = "renamed to `Prompts`")]
pub type Briefing = crate::Prompts;

/// The earlier name of [`SandboxCommand`](crate::SandboxCommand).
#[deprecated(note = "renamed to `SandboxCommand`")]
pub type Errand = crate::SandboxCommand;

/// The earlier name of [`SandboxOutput`](crate::SandboxOutput).
#[deprecated(note = "renamed to `SandboxOutput`")]
pub type Finished = crate::SandboxOutput;

/// The earlier name of [`AssistantLog`](crate::AssistantLog).
#[deprecated(note = "renamed to `AssistantLog`")]
pub type ForeignLog = crate::AssistantLog;

/// The earlier name of [`RetryPolicy`](crate::RetryPolicy).
#[deprecated(note = "renamed to `RetryPolicy`")]
pub type Patience = crate::RetryPolicy;

/// The earlier name of [`check_host`](crate::check_host).
#[deprecated(note = "renamed to `check_host`")]
pub fn check_up() -> Vec<crate::Check> {
    crate::check_host()
}
