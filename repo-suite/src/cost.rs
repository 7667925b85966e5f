//! What a trial is likely to cost, before any has run.

use playlab_agent_harness::Tokens;

use crate::Suite;

/// A typical trial, chosen so that list prices give the $0.15 to $1.40 of public result tables.
const CALLS: u64 = 25;
const FIRST_PROMPT: u64 = 20_000;
const GROWTH: u64 = 1000;
const OUTPUT: u64 = 320;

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
}
