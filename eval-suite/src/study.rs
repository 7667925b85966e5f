//! A study file, read and checked.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use playlab_agent_harness::{AgentSpec, Caps, Prices};
use playlab_memory_store::Snapshot;

use crate::{Design, FileError, Stage, Venue, file};

/// The stages that a study file may name.
pub type Stages = &'static [&'static dyn Stage];

/// A study that is ready to [start](Self::start).
pub struct Study {
    pub(crate) design: Design,
    pub(crate) stage: &'static dyn Stage,
    pub(crate) venue: Box<dyn Venue>,
    pub(crate) casts: BTreeMap<String, Cast>,
    pub(crate) prices: Prices,
    pub(crate) text: String,
    pub(crate) file: PathBuf,
    /// What a worker needs of the files beside it.
    pub(crate) brought: BTreeSet<PathBuf>,
}

/// The parts of an arm that belong to this machine.
pub(crate) struct Cast {
    pub agent: Option<AgentSpec>,
    pub template: Snapshot,
}

impl Study {
    /// Reads and checks a study file.
    pub fn read(file: &Path, stages: Stages) -> Result<Self, FileError> {
        Self::parse(&file::read_text(file, "study file")?, file, stages)
    }

    /// Checks the text of a study file. Errors name `file`, and relative paths start beside it.
    pub fn parse(text: &str, file: &Path, stages: Stages) -> Result<Self, FileError> {
        file::parse(text, file, stages)
    }

    /// What the file asks for.
    pub fn design(&self) -> &Design {
        &self.design
    }

    pub(crate) fn caps(&self) -> Caps {
        Caps::new(self.design.cap, self.design.agent_cap)
    }
}
