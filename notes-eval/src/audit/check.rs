//! Tests a finding against the whole notes, in pairs of trials.
//!
//! The search sees random halves of the notes, and a note can act differently among all of them.

use playlab_stats::{ALPHA, Bets};
use serde::{Deserialize, Serialize};

use super::Measure;

const MAX_PAIRS: usize = 80;
/// The evidence from a pair that agrees, at about the best stake.
const BEST_FACTOR: f64 = 1.6;

/// How far the test of a finding against the whole notes has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CheckStatus {
    /// It needs more trials.
    Open,
    /// The effect shows among all the other notes too.
    Confirmed,
    /// The effect did not show there.
    NotConfirmed,
}

/// Pairs of trials on one task: the whole notes with a finding's entries, and without them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Confirmation {
    /// The result.
    pub status: CheckStatus,
    /// The pairs that were run.
    pub pairs: usize,
    /// Those that differed as the finding says.
    pub agreeing: usize,
    /// Those that differed the other way.
    pub disagreeing: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Check {
    pub group: usize,
    /// The whole group, or one entry of it.
    pub entries: Vec<usize>,
    pub measure: Measure,
    pub result: Confirmation,
    /// Whether it asks only which of several similar entries matter. Such a check gives up sooner.
    pub is_part: bool,
    raises: bool,
    bets: Bets,
}

impl Check {
    pub fn new(group: usize, entries: Vec<usize>, measure: Measure, raises: bool) -> Self {
        let result =
            Confirmation { status: CheckStatus::Open, pairs: 0, agreeing: 0, disagreeing: 0 };
        Self { group, entries, measure, result, is_part: false, raises, bets: Bets::default() }
    }

    pub fn is(&self, status: CheckStatus) -> bool {
        self.result.status == status
    }

    /// The fewest further pairs that could confirm it. More at once could be wasted.
    pub fn pairs_needed(&self) -> usize {
        let missing = (ALPHA * self.bets.evidence_above(0.0)).recip().log(BEST_FACTOR);
        if self.is(CheckStatus::Open) { missing.ceil().max(1.0) as usize } else { 0 }
    }

    /// Takes the measure of a pair's two trials. A pair with a value missing counts as a tie.
    pub fn observe(&mut self, with: Option<f64>, without: Option<f64>) {
        if !self.is(CheckStatus::Open) {
            return;
        }
        let difference = with.zip(without).map_or(0.0, |(with, without)| with - without);
        let agreement = if self.raises { difference } else { -difference };
        let (agrees, disagrees) = (agreement > 0.0, agreement < 0.0);
        self.bets.push(f64::from(agrees) - f64::from(disagrees));
        let result = &mut self.result;
        result.pairs += 1;
        result.agreeing += usize::from(agrees);
        result.disagreeing += usize::from(disagrees);
        let lead = result.agreeing as f64 - result.disagreeing as f64;
        let (least_rate, slack) = if self.is_part { (0.4, 2.5) } else { (0.2, 4.0) };
        if self.bets.evidence_above(0.0) * ALPHA >= 1.0 {
            result.status = CheckStatus::Confirmed;
        } else if lead < least_rate * result.pairs as f64 - slack || result.pairs == MAX_PAIRS {
            result.status = CheckStatus::NotConfirmed;
        }
    }
}
