//! The page of a pruning.

use std::collections::HashMap;

use maud::html;
use playlab_memory_store::{Entry, EntryId};

use super::comparison::{self, Trials};
use super::file::{self, Remark};
use super::{audit, frame, table};
use crate::prune::{Proposed, Reason, Report};

pub(crate) fn page(proposed: &Proposed<'_>, report: &Report, trials: Trials<'_>) -> String {
    let remarks =
        audit::remarks(proposed.audit, &report.audit, &proposed.run.sequence.design.search);
    let reasons: HashMap<EntryId, Reason> =
        report.proposal.kept.iter().map(|kept| (kept.entry.id, kept.reason)).collect();
    let remark = |entry: &Entry| {
        let audited = audit::remark_on(entry, &remarks);
        match reasons.get(&entry.id) {
            Some(reason) => {
                Remark { verdict: format!("stays, as it {}", reason.describe()), ..audited }
            }
            None => Remark { class: "removed", verdict: "goes".into(), ..audited },
        }
    };
    let body = html! {
        p { b { (report.headline()) } }
        @if let Some(test) = report.comparison.as_ref().filter(|test| !test.identical) {
            p { (test.summary()) " " (report.run.bill()) }
            (table(&test.table()))
        }
        @for caution in report.cautions() { p.warning { (caution) } }
        h2 { "The notes" }
        (file::annotated(&proposed.audit.notes, &remark))
        @if let Some(test) = &report.comparison { (comparison::details(&proposed.comparison, test, trials)) }
        h2 { "The audit behind the proposal" }
        p { (report.audit.summary()) }
        (audit::findings(&report.audit, proposed.run, proposed.folder))
        (audit::details(proposed.audit, &report.audit, proposed.run))
    };
    frame("Pruning of the notes", &report.run, &body)
}
