//! From an [`AgentSpec`] to an [`Agent`], with everything that it needs found beforehand.

use crate::{Agent, AgentSpec, Halt, Meter, Sandbox, Session, SpecError, Status};

/// This machine cannot run an agent.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotReady {
    /// The spec itself is wrong.
    #[error(transparent)]
    Spec(#[from] SpecError),
    /// Bubblewrap is missing or cannot run here.
    #[error("{0}")]
    Sandbox(String),
    /// The agent's program, or a file of its own, is missing or does not start.
    #[error("{0}")]
    Program(String),
    /// The model server's key is missing.
    #[error("{0}")]
    Key(String),
}

/// An [`AgentSpec`] whose sandbox, program and key were all found. Make one for each arm before
/// the first job; clones are cheap and may go to other threads.
#[derive(Clone, Debug)]
pub struct Launcher {
    warnings: Vec<String>,
}

impl Launcher {
    /// Checks that this machine can run `spec`. It calls no model server.
    pub fn new(spec: &AgentSpec) -> Result<Self, NotReady> {
        spec.check_keys()?;
        if spec.sandbox != Some(false) {
            Sandbox::find()?;
        }
        Ok(Self { warnings: Vec::new() })
    }

    /// What its user should know before a run, such as an untested version.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// An agent for [`run_session`](crate::run_session), whose model calls go on `meter`.
    pub fn agent(&self, _meter: Meter) -> Box<dyn Agent + Send> {
        Box::new(Unbuilt)
    }
}

struct Unbuilt;

impl Agent for Unbuilt {
    fn run(&mut self, _: &mut Session<'_>) -> Result<(), Halt> {
        Err(Halt::new(Status::HostFault, "this build runs no assistant"))
    }
}
