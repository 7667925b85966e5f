//! How far a pruning has come, and how its bounds are divided between the audit and the comparison.

use playlab_runner::{StoreError, read_versioned};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{AUDIT_SHARE, DEFAULT_TRIALS};
use crate::run::stored_trials;
use crate::{Folder, RunOptions, RunSummary};

const FILE: &str = "prune-state.json";

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Used {
    pub trials: usize,
    pub usd: f64,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct State {
    /// Whether the audit was there before the pruning.
    pub is_reused: bool,
    /// The audit behind the present proposal.
    audit: Option<Used>,
    /// How many proposals there have been.
    proposals: usize,
    /// The comparisons of all but the last of them.
    pub discarded: Used,
}

impl State {
    pub fn open(folder: Option<&Folder>, has_other_audit: bool) -> Result<Self, StoreError> {
        let state = match folder {
            Some(folder) if folder.path().join(FILE).exists() => {
                read_versioned(&folder.path().join(FILE))?
            }
            Some(folder) if folder.manifest()?.is_some() => {
                Self { is_reused: true, ..Self::default() }
            }
            _ => {
                // From now on, trials in the folder are this pruning's own.
                Self::default().save(folder)?;
                Self::default()
            }
        };
        Ok(Self { is_reused: state.is_reused || has_other_audit, ..state })
    }

    /// The audit's options, and its number of trials where they have no bound.
    ///
    /// A longer audit makes a new proposal, whose comparison starts from nothing. So an audit goes
    /// on only if the bounds let it at least double.
    pub fn audit_options(&self, options: &RunOptions) -> (RunOptions, usize) {
        let share = |trials: usize| (AUDIT_SHARE * trials as f64).ceil() as usize;
        let (trials, usd) = (options.trials.map(share), options.usd.map(|usd| AUDIT_SHARE * usd));
        let can_double = |audit: Used| {
            let by_usd = usd.filter(|_| audit.usd > 0.0).map(|usd| usd >= 2.0 * audit.usd);
            let trials = trials.or(by_usd.is_none().then_some(share(DEFAULT_TRIALS)));
            by_usd != Some(false) && trials.is_none_or(|trials| trials >= 2 * audit.trials)
        };
        let (trials, usd, usual) = match self.audit {
            _ if self.is_reused => (None, None, 0),
            Some(audit) if !can_double(audit) => (Some(audit.trials), None, 0),
            _ => (trials, usd, share(DEFAULT_TRIALS)),
        };
        (RunOptions { trials, usd, ..options.clone() }, usual)
    }

    /// Takes the audit on which the proposal now rests.
    pub fn propose(
        &mut self,
        audit: &RunSummary,
        folder: Option<&Folder>,
    ) -> Result<(), StoreError> {
        if self.audit.is_some_and(|earlier| earlier.trials == audit.trials) {
            return Ok(());
        }
        if let Some(folder) = folder.filter(|_| self.audit.is_some()) {
            let trials = stored_trials::<IgnoredAny>(&folder.path().join(self.comparison()))?;
            self.discarded.trials += trials.len();
            self.discarded.usd += trials.iter().filter_map(|trial| trial.outcome.usd).sum::<f64>();
        }
        self.audit = Some(Used { trials: audit.trials, usd: audit.usd.unwrap_or_default() });
        self.proposals += 1;
        self.save(folder)
    }

    /// The name of the present proposal's comparison.
    pub fn comparison(&self) -> String {
        format!("comparison-{}", self.proposals)
    }

    fn save(&self, folder: Option<&Folder>) -> Result<(), StoreError> {
        folder.iter().try_for_each(|folder| folder.write_json(FILE, self))
    }
}
