//! A study file, read and checked.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use playlab_agent_harness::{AgentSpec, Caps, Prices};
use playlab_memory_store::Snapshot;

use crate::{Design, FileError, Stage, Venue, file};

const MOST_BYTES: u64 = 4 << 20;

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
}

/// The parts of an arm that belong to this machine.
pub(crate) struct Cast {
    pub agent: Option<AgentSpec>,
    pub template: Snapshot,
}

impl Study {
    /// Reads and checks a study file.
    pub fn read(file: &Path, stages: Stages) -> Result<Self, FileError> {
        let fault = |message: String| FileError { file: file.into(), line: None, message };
        let mut bytes = Vec::new();
        fs::File::open(file)
            .and_then(|opened| opened.take(MOST_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|cause| fault(format!("cannot read the study file: {cause}")))?;
        let text =
            playlab_memory_store::decode(&bytes).filter(|_| bytes.len() as u64 <= MOST_BYTES);
        let message = "this is not a study file, which is TOML text of at most 4 MiB";
        Self::parse(&text.ok_or_else(|| fault(message.into()))?, file, stages)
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
