//! What trials are expected to cost, may cost and have cost.

use std::path::Path;

use playlab_agent_harness::{AgentSpec, Caps, Ledger, Tokens, Usd};
use playlab_notes_eval::RunOptions;
use playlab_notes_eval::forecast::Assumptions;

use crate::error::cannot;
use crate::{Options, Suite, SuiteError};

/// A typical trial, chosen so that list prices give the $0.15 to $1.40 of public result tables.
const CALLS: u64 = 25;
const FIRST_PROMPT: u64 = 20_000;
const GROWTH: u64 = 1000;
const OUTPUT: u64 = 320;
const LEDGER: &str = "ledger.sqlite";

impl Suite {
    /// A guess at the dollars of one trial whose notes put `note_tokens` into every prompt. The
    /// time limit plays no part, since an agent ends a task by itself.
    ///
    /// `None` if a command runs the trials, or the model has no price.
    pub fn typical_usd(&self, note_tokens: u64) -> Option<f64> {
        let price = self.prices().get(self.agent()?.model.as_deref()?)?;
        let prompt = |call: u64| FIRST_PROMPT + note_tokens + call * GROWTH;
        let cost = |call: u64| {
            let mut tokens = Tokens::new(0, OUTPUT);
            tokens.cache_read = call.checked_sub(1).map_or(0, prompt);
            tokens.cache_write = prompt(call) - tokens.cache_read;
            price.cost(&tokens).dollars()
        };
        Some((0..CALLS).map(cost).sum())
    }

    /// What a forecast of this suite within `options` can start from.
    pub fn assumptions(&self, options: &RunOptions) -> Assumptions {
        let mut assumed = Assumptions::default();
        (assumed.trials, assumed.usd, assumed.jobs) = (options.trials, options.usd, options.jobs);
        assumed.trial_time = assumed.trial_time.min(self.timeout());
        assumed.trial_usd = self.typical_usd(0);
        let costs = self.typical_usd(1000).zip(assumed.trial_usd);
        assumed.token_usd = costs.map_or(0.0, |(with, without)| (with - without) / 1000.0);
        assumed
    }

    /// The cap on the agent's calls, once it is known that they can be metered.
    pub(crate) fn caps(&self, agent: &AgentSpec, options: &Options) -> Result<Caps, SuiteError> {
        let cap = options.usd.or(self.budget_usd()).map(Usd::try_from).transpose();
        let caps = Caps::new(cap.map_err(|problem| self.error(None, "budget", problem))?, None);
        let checked = agent.check(self.prices(), caps);
        checked.map(|()| caps).map_err(|error| self.error(None, "agent", error.message))
    }

    /// What the ledger in `folder` has been charged. `None` if no model with a price is called.
    pub(crate) fn spent(&self, folder: &Path) -> Option<f64> {
        self.prices().get(self.agent()?.model.as_deref()?)?;
        let accounts = Ledger::read(&folder.join(LEDGER)).ok()?;
        // A call under way counts at its worst case in the ledger, which is no spending yet.
        let paid = accounts
            .iter()
            .filter_map(|account| Some(account.spent.usd?.dollars() - account.reserved.dollars()));
        Some(paid.fold(0.0, |sum, usd| sum + usd.max(0.0)))
    }
}

pub(crate) fn open_ledger(folder: &Path, caps: Caps) -> Result<Ledger, SuiteError> {
    std::fs::create_dir_all(folder).map_err(cannot(format!("create {}", folder.display())))?;
    Ok(Ledger::open(&folder.join(LEDGER), caps)?)
}
