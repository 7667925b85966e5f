//! The panel file: who judges, by what rubric, and for how much.

use std::path::Path;

use playlab_agent_harness::{AgentSpec, Caps, Model, Prices};
use playlab_runner::settings::{FileError, Keys};

use super::family::family_of;
use super::rubric::Rubric;
use crate::config::{new_name, read_text};

const USUAL_PART_BYTES: u32 = 100_000;
const LEAST_PART_BYTES: u32 = 2_000;
const MOST_PART_BYTES: u32 = 4_000_000;

/// Judges and their rubric.
pub struct Panel {
    pub(super) judges: Vec<Judge>,
    pub(super) rubric: Rubric,
    pub(super) seed: u64,
    pub(super) sessions: Option<Vec<u32>>,
    pub(super) part_bytes: usize,
    pub(super) shows_results: bool,
    pub(super) prices: Prices,
    pub(super) caps: Caps,
}

pub(super) struct Judge {
    pub name: String,
    pub family: String,
    pub spec: AgentSpec,
}

impl Panel {
    /// Reads and checks a panel file, and the rubric that it names.
    ///
    /// # Errors
    ///
    /// If either file cannot be read or has a mistake, which is given with its line.
    pub fn read(file: &Path) -> Result<Self, FileError> {
        let text = read_text(file, "panel file")?;
        let keys = Keys::parse(&text, file)?;
        keys.only(&[
            "judge",
            "rubric",
            "seed",
            "sessions",
            "part_bytes",
            "tool_results",
            "budget",
            "prices",
        ])?;
        let budget = keys.table("budget")?;
        budget.only(&["usd"])?;
        let part_bytes = keys.count("part_bytes", MOST_PART_BYTES)?.unwrap_or(USUAL_PART_BYTES);
        if part_bytes < LEAST_PART_BYTES {
            let message = format!("part_bytes must be at least {LEAST_PART_BYTES}");
            return Err(keys.error("part_bytes", message));
        }
        let mut panel = Self {
            judges: Vec::new(),
            rubric: Rubric::read(keys.path("rubric")?.as_deref())?,
            seed: keys.get("seed")?.unwrap_or(1),
            sessions: keys.get("sessions")?,
            part_bytes: part_bytes as usize,
            shows_results: keys.get("tool_results")?.unwrap_or(true),
            prices: keys.get("prices")?.unwrap_or_default(),
            caps: Caps::new(budget.get("usd")?, None),
        };
        for table in keys.tables("judge")? {
            panel.judges.push(panel.read_judge(&table)?);
        }
        if panel.judges.is_empty() {
            return Err(keys.missing("judge", "[[judge]], with a name and an agent below it"));
        }
        Ok(panel)
    }

    fn read_judge(&self, keys: &Keys<'_>) -> Result<Judge, FileError> {
        keys.only(&["name", "agent", "family"])?;
        let name = new_name(keys, "judge", self.judges.iter().map(|judge| &judge.name))?;
        let spec: AgentSpec = keys.require("agent", r#"{ kind = "api", model = "…" }"#)?;
        let (spec, agent) = (spec.relative_to(keys.folder()), keys.table("agent")?);
        agent.choose("kind", "kind of judge", &spec.kind, Model::KINDS)?;
        spec.check(&self.prices, self.caps).map_err(|it| agent.error(it.key, it.message))?;
        if spec.web_tools == Some(true) {
            return Err(agent.error("web_tools", "a judge gets no tools; remove web_tools"));
        }
        let family = family_of(&keys.text("family")?.or(spec.model.clone()).unwrap_or_default());
        Ok(Judge { name, family, spec })
    }
}
