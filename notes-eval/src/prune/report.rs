//! What came of a pruning.

use playlab_memory_store::excerpt;
use serde::Serialize;

use super::Proposal;
use crate::compare::Verdict;
use crate::display::{Table, count};
use crate::{RunSummary, Stop, audit, compare};

/// The result of a pruning.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The trials of the comparison, and of the audit unless that was stored already.
    #[serde(flatten)]
    pub run: RunSummary,
    /// The verdict on the shorter notes' score.
    pub verdict: Verdict,
    /// An estimate of the tokens that the notes put into every prompt.
    pub tokens_before: usize,
    /// The same for the shorter notes.
    pub tokens_after: usize,
    /// What stays and what goes.
    #[serde(flatten)]
    pub proposal: Proposal,
    /// Whether the audit was stored already.
    pub reused_audit: bool,
    /// The audit behind the proposal.
    pub audit: audit::Report,
    /// The test of the shorter notes against the original. `None` if the audit did not end.
    pub comparison: Option<compare::Report>,
    /// For `patch -p1`. It is empty unless the verdict is [safe](Verdict::is_safe).
    #[serde(skip)]
    pub patch: Vec<u8>,
}

impl Report {
    /// The result as a sentence.
    pub fn headline(&self) -> String {
        let gone = self.proposal.removed.len() + self.proposal.unloaded.len();
        let all = count((gone + self.proposal.kept.len()) as u64, "note");
        let (before, after) = (self.tokens_before, self.tokens_after);
        let change = format!("Removing {gone} of {all} takes {before} tokens to {after}.");
        match &self.comparison {
            None => "The audit did not end, so nothing is proposed yet.".into(),
            Some(_) if gone == 0 => "Every note has a reason to stay, so there is no patch.".into(),
            Some(comparison) => {
                let verdict = comparison.headline().replace("new notes", "shorter notes");
                let is_refused = !self.verdict.is_safe() && self.run.stop != Stop::Running;
                format!("{change} {verdict}{}", if is_refused { " There is no patch." } else { "" })
            }
        }
    }

    /// A row for each note that stays.
    pub fn kept_table(&self) -> Table {
        let row = |kept: &super::Kept| {
            vec![kept.reason.describe().into(), kept.entry.place(), excerpt(&kept.entry.text, 70)]
        };
        Table::new(
            vec!["stays, as it", "where", "note"],
            self.proposal.kept.iter().map(row).collect(),
        )
    }

    /// What the result holds for, and the removed notes that a person should review.
    pub fn cautions(&self) -> Vec<String> {
        let forbidding = self.proposal.removed_prohibitions.iter().map(|entry| {
            let (place, text) = (entry.place(), excerpt(&entry.text, 80));
            format!("Check {place} yourself: it forbids something, but was shown to hurt: {text}")
        });
        let scope = "A removed note may matter for work that these tasks do not cover. \
                     A marker in the file keeps any note.";
        forbidding.chain((!self.proposal.removed.is_empty()).then(|| scope.into())).collect()
    }
}
