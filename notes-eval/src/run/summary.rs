//! How many trials ran, why no more did, and what they cost.

use serde::{Deserialize, Serialize};

use crate::Failure;
use crate::display::{count, dollars};

/// Why no more trials were run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stop {
    /// It has not stopped: this is a look at a run in progress.
    #[default]
    Running,
    /// More trials would hardly change the result.
    Decided,
    /// The bound on trials was reached.
    Trials,
    /// The next trial could have passed the bound on dollars.
    Budget,
    /// Its user stopped it.
    Interrupted,
    /// An error ended it.
    Failed,
}

impl Stop {
    /// The reason as a sentence.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Running => "It is still running.",
            Self::Decided => "It stopped because more trials would hardly change the result.",
            Self::Trials => "It stopped at the bound on trials.",
            Self::Budget => "It stopped because the next trial could have passed the budget.",
            Self::Interrupted => "It was interrupted.",
            Self::Failed => "An error ended it.",
        }
    }
}

/// The trials behind a result.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RunSummary {
    /// How many count.
    pub trials: usize,
    /// Why there are no more.
    pub stop: Stop,
    /// What they cost, if any of them said so.
    pub usd: Option<f64>,
    /// The same with the trials that were cut short or ended after the stop. It depends on timing,
    /// and so is not serialised.
    #[serde(skip)]
    pub billed_usd: Option<f64>,
    /// Those that gave no score.
    pub failed: Vec<FailedTrial>,
    /// What a reader should know before trusting the result.
    pub warnings: Vec<String>,
}

/// A trial that gave no score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FailedTrial {
    /// Its number.
    pub trial: usize,
    /// Its task.
    pub task: String,
    /// Its seed.
    pub seed: u32,
    /// What happened.
    #[serde(flatten)]
    pub failure: Failure,
}

impl RunSummary {
    /// What was spent, as a sentence.
    pub fn bill(&self) -> String {
        let trials = count(self.trials as u64, "trial");
        let mut text = match (self.usd, self.billed_usd) {
            (Some(usd), _) if self.trials > 0 => {
                let each = dollars(usd / self.trials as f64);
                format!("The bill is {} for {trials}, or {each} a trial.", dollars(usd))
            }
            (_, None) if self.trials > 0 => format!("None of the {trials} reported a cost."),
            _ => format!("The bill for {trials} is $0."),
        };
        let more = self.billed_usd.unwrap_or_default() - self.usd.unwrap_or_default();
        if more >= 0.005 {
            text += &format!(" Trials that do not count cost {} more.", dollars(more));
        }
        text
    }

    /// Adds the trials of a later step.
    pub(crate) fn append(&mut self, later: &Self) {
        let sum = |a: Option<f64>, b: Option<f64>| a.into_iter().chain(b).reduce(|a, b| a + b);
        // A meter's total for the later step holds all that the earlier one did not count.
        self.billed_usd =
            sum(self.usd, later.billed_usd).into_iter().chain(self.billed_usd).reduce(f64::max);
        self.usd = sum(self.usd, later.usd);
        self.trials += later.trials;
        self.stop = later.stop;
        self.failed.extend(later.failed.iter().cloned());
        let new: Vec<String> =
            later.warnings.iter().filter(|it| !self.warnings.contains(it)).cloned().collect();
        self.warnings.extend(new);
    }

    /// Why it stopped and how many trials gave no score, in sentences.
    pub(crate) fn ending(&self) -> String {
        let failed = count(self.failed.len() as u64, "trial");
        match self.failed.is_empty() {
            true => self.stop.describe().into(),
            false => {
                format!("{} {failed} gave no score, and none counts as zero.", self.stop.describe())
            }
        }
    }
}
