//! The page of a pruning.

use std::collections::HashMap;

use maud::html;
use playlab_memory_store::{Entry, EntryId};

use super::{Proposed, Reason, Report};
use crate::audit::page as audit;
use crate::compare::page::{self as comparison, Trials};
use crate::page::file::{self, Annotation};
use crate::page::{document, table};

pub(super) fn page(proposed: &Proposed<'_>, report: &Report, trials: Trials<'_>) -> String {
    let annotations =
        audit::annotations(proposed.audit, &report.audit, &proposed.run.sequence.design.search);
    let reasons: HashMap<EntryId, Reason> =
        report.proposal.kept.iter().map(|kept| (kept.entry.id, kept.reason)).collect();
    let annotation = |entry: &Entry| {
        let audited = audit::annotation_of(entry, &annotations);
        match reasons.get(&entry.id) {
            Some(reason) => {
                Annotation { verdict: format!("stays, as it {}", reason.describe()), ..audited }
            }
            None => Annotation { class: "removed", verdict: "goes".into(), ..audited },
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
        (file::annotated(&proposed.audit.notes, &annotation))
        @if let Some(test) = &report.comparison { (comparison::details(&proposed.comparison, test, trials)) }
        h2 { "The audit behind the proposal" }
        p { (report.audit.summary()) }
        (audit::findings(&report.audit, proposed.run, proposed.folder))
        (audit::details(proposed.audit, &report.audit, proposed.run))
    };
    document("Pruning of the notes", &report.run, &body)
}
