//! From an [`AgentSpec`] to an [`Agent`], with everything that it needs found beforehand.

use std::sync::Arc;

use crate::assistant::{Assistant, Outfit};
use crate::gateway::Upstream;
use crate::program::Program;
use crate::sandbox::Kit;
use crate::{Agent, AgentSpec, Halt, Meter, Sandbox, SpecError};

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

impl NotReady {
    pub(crate) fn program(halt: Halt) -> Self {
        Self::Program(halt.detail)
    }
}

/// An [`AgentSpec`] whose sandbox, program and key were all found. Make one for each arm before
/// the first job; clones are cheap and may go to other threads.
#[derive(Clone, Debug)]
pub struct Launcher {
    outfit: Arc<Outfit>,
    warnings: Vec<String>,
}

impl Launcher {
    /// Checks that this machine can run `spec`, with the key from the environment. It calls no
    /// model server.
    pub fn new(spec: &AgentSpec) -> Result<Self, NotReady> {
        Self::prepare(spec, None)
    }

    /// The same with a key that the caller holds.
    pub fn with_key(spec: &AgentSpec, key: &str) -> Result<Self, NotReady> {
        Self::prepare(spec, Some(key))
    }

    pub(crate) fn prepare(spec: &AgentSpec, key: Option<&str>) -> Result<Self, NotReady> {
        let kind = spec.check_keys()?;
        let sandbox = Sandbox::for_agent(spec)?;
        let found = Program::locate(kind, spec.program.as_deref(), sandbox.is_on())?;
        let upstream = Upstream::new(spec, kind, key)?;
        let kit = Kit::new(&sandbox).map_err(NotReady::program)?;
        kit.add_files(&spec.files).map_err(NotReady::program)?;
        let program = Program::install(kind, &found, &sandbox, &kit)?;

        let mut warnings = Vec::from_iter(program.warning());
        if sandbox.is_on() {
            warnings.extend(sandbox.gaps().into_iter().map(String::from));
        } else {
            warnings.push(format!(
                "{} runs without the sandbox: it can read your files and keys and reach the \
                 network, and its memory and processes are not limited",
                spec.kind
            ));
        }
        let outfit = Outfit { spec: spec.clone(), kind, sandbox, kit, program, upstream };
        Ok(Self { outfit: Arc::new(outfit), warnings })
    }

    /// What its user should know before a run, such as an untested version.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The version that an assistant's program gave.
    pub fn version(&self) -> Option<&str> {
        self.outfit.program.version.as_deref()
    }

    /// An agent for [`run_session`](crate::run_session), whose model calls go on `meter`.
    pub fn agent(&self, meter: Meter) -> Box<dyn Agent + Send> {
        Box::new(Assistant { outfit: self.outfit.clone(), meter })
    }
}
