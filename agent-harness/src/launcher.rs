//! From an [`AgentSpec`] to an [`Agent`], with everything that it needs found beforehand.

use std::sync::Arc;

use tracing::debug;

use crate::assistant::{AgentSetup, Assistant};
use crate::gateway::Upstream;
use crate::program::Program;
use crate::sandbox::OptDir;
use crate::{Agent, AgentSpec, Meter, NotReady, Sandbox};

/// An [`AgentSpec`] whose sandbox, program and key were all found. Make one for each arm before
/// the first job; clones are cheap and may go to other threads.
#[derive(Clone, Debug)]
pub struct Launcher {
    setup: Arc<AgentSetup>,
    warnings: Vec<String>,
}

impl Launcher {
    /// Checks that this machine can run `spec`, with the key from the environment. It calls no
    /// model server.
    ///
    /// # Errors
    ///
    /// If `spec` is invalid, or the sandbox, the program, one of its `files` or the key is missing
    /// or unusable.
    pub fn new(spec: &AgentSpec) -> Result<Self, NotReady> {
        Self::prepare(spec, None)
    }

    /// The same with a key that the caller holds.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn with_key(spec: &AgentSpec, key: &str) -> Result<Self, NotReady> {
        Self::prepare(spec, Some(key))
    }

    pub(crate) fn prepare(spec: &AgentSpec, key: Option<&str>) -> Result<Self, NotReady> {
        let kind = spec.check_keys()?;
        let sandbox = Sandbox::for_agent(spec)?;
        let found = Program::locate(kind, spec.program.as_deref(), sandbox.is_on())?;
        let upstream = Upstream::new(spec, kind, key)?;
        let opt_dir = OptDir::new(&sandbox).map_err(NotReady::program)?;
        opt_dir.add_files(&spec.files).map_err(NotReady::program)?;
        let program = Program::install(kind, &found, &sandbox, &opt_dir)?;

        debug!(?kind, path = ?found, version = ?program.version, "found the agent's program");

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
        let setup = AgentSetup { spec: spec.clone(), kind, sandbox, opt_dir, program, upstream };
        Ok(Self { setup: Arc::new(setup), warnings })
    }

    /// What its user should know before a run, such as an untested version.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The version that an assistant's program gave.
    pub fn version(&self) -> Option<&str> {
        self.setup.program.version.as_deref()
    }

    /// An agent for [`run_session`](crate::run_session), whose model calls go on `meter`.
    pub fn agent(&self, meter: Meter) -> Box<dyn Agent + Send> {
        Box::new(Assistant { setup: self.setup.clone(), meter })
    }
}
