//! What a trial leaves for its score.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use playlab_agent_harness::Fault;
use playlab_elo::{Decision, Pairs};
use serde::{Deserialize, Serialize};

use crate::Tier;

pub(super) const FORMAT: u32 = 1;
pub(super) const RECORD: &str = "match.json";

#[derive(Serialize, Deserialize)]
pub(super) struct MatchRecord {
    pub format: u32,
    pub tier: Tier,
    pub has_memory: bool,
    /// All about the player but its memory. Two that share this are twins.
    pub build: String,
    pub pairs: Pairs,
    pub decision: Option<Decision>,
}

impl MatchRecord {
    pub fn read(artifacts: &Path) -> Result<Self, Fault> {
        let unreadable = |cause: &dyn Display| Fault::new(format!("cannot read {RECORD}: {cause}"));
        let bytes = fs::read(artifacts.join(RECORD)).map_err(|cause| unreadable(&cause))?;
        let record: Self = serde_json::from_slice(&bytes).map_err(|cause| unreadable(&cause))?;
        if record.format > FORMAT {
            Err(unreadable(&"a newer playlab wrote it"))
        } else {
            Ok(record)
        }
    }
}
