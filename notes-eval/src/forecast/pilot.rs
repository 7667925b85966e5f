//! What the trials of an earlier run say about pass rates, cost and time.

use std::collections::HashMap;
use std::path::Path;

use playlab_stats::mean;
use serde::de::IgnoredAny;

use crate::Error;
use crate::run::{Finished, stored_trials};

/// The trials of an earlier audit, comparison or pruning.
#[derive(Clone, Debug)]
pub struct Pilot {
    /// The passes and the trials of each task.
    pub(super) passes: HashMap<String, (f64, f64)>,
    pub(super) trials: usize,
    pub(super) usd: Option<f64>,
    pub(super) seconds: f64,
    pub(super) note_bytes: f64,
}

impl Pilot {
    /// Reads the trials in `folder`, which may still be in use.
    ///
    /// # Errors
    ///
    /// If it holds no trial with a score, or a score that is not from 0 to 1.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref();
        let trials: Vec<Finished<IgnoredAny>> = stored_trials(folder)?;
        let mut passes: HashMap<String, (f64, f64)> = HashMap::new();
        for trial in &trials {
            let Ok(score) = trial.outcome.score else { continue };
            if !(0.0..=1.0).contains(&score) {
                let problem = format!("has a score of {score}, and a forecast needs pass rates");
                return Err(Error::BadSetting(format!("{} {problem}", folder.display())));
            }
            let (passed, all) = passes.entry(trial.task.clone()).or_default();
            (*passed, *all) = (*passed + score, *all + 1.0);
        }
        if passes.is_empty() {
            let problem = "holds no scored trial of an audit or a comparison";
            return Err(Error::BadSetting(format!("{} {problem}", folder.display())));
        }
        let of = |value: fn(&Finished<IgnoredAny>) -> Option<f64>| {
            mean(&trials.iter().filter_map(value).collect::<Vec<_>>())
        };
        Ok(Self {
            passes,
            trials: trials.len(),
            usd: of(|trial| trial.outcome.usd),
            seconds: of(|trial| Some(trial.seconds)).unwrap_or_default(),
            note_bytes: of(|trial| Some(trial.note_bytes as f64)).unwrap_or_default(),
        })
    }
}
