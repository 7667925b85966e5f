//! The page of an audit.

use std::collections::HashMap;

use maud::{Markup, html};
use playlab_memory_store::{Entry, EntryId, excerpt};

use super::chart::{self, Series};
use super::file::{self, Remark};
use super::transcripts::{self, Numbered};
use super::{frame, grid, table, tone};
use crate::Folder;
use crate::audit::{Assignment, Audit, AuditDesign, Finding, Measure, Report, Search, Verdict};
use crate::run::Run;

/// How many notes that are no finding have a line in the chart.
const SUSPECTS: usize = 5;
/// The findings that get transcripts, which are most of a page's size.
const WITH_TRANSCRIPTS: usize = 20;

pub(crate) fn page(
    audit: &Audit,
    report: &Report,
    run: &Run<AuditDesign>,
    folder: &Folder,
) -> String {
    let remarks = remarks(audit, report, &run.sequence.design.search);
    let body = html! {
        p { (report.summary()) " " (report.run.bill()) }
        (findings(report, run, Some(folder)))
        h2 { "The notes" }
        p.muted { "An effect in grey is no finding: it is what the trials show so far, with its 95% interval." }
        (file::annotated(&audit.notes, &|entry| remark_on(entry, &remarks)))
        (details(audit, report, run))
    };
    frame("Audit of the notes", &report.run, &body)
}

pub(super) fn remark_on(entry: &Entry, remarks: &HashMap<EntryId, Remark>) -> Remark {
    let untested = || Remark { verdict: "not tested".into(), ..Remark::default() };
    remarks.get(&entry.id).cloned().unwrap_or_else(untested)
}

pub(super) fn remarks(audit: &Audit, report: &Report, search: &Search) -> HashMap<EntryId, Remark> {
    let mut remarks = HashMap::new();
    for (members, interval) in audit.groups.iter().zip(search.score_intervals()) {
        let effect = interval.map(|interval| {
            let ends = [interval.low, interval.high].map(|end| report.unit.convert(end));
            report.unit.show_interval(ends.into())
        });
        let remark = Remark { class: "", verdict: "no finding".into(), effect };
        remarks.extend(members.iter().map(|&at| (audit.entries[at].id, remark.clone())));
    }
    // Of two findings on one note, that on the weightier measure is shown.
    let mut findings: Vec<&Finding> = report.findings.iter().collect();
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.measure));
    for finding in findings {
        let remark = Remark {
            class: tone(finding.verdict == Verdict::Helps),
            verdict: finding.verdict.describe(finding.measure).into(),
            effect: Some(finding.unit.show(finding.effect)),
        };
        remarks.extend(finding.entries.iter().map(|entry| (entry.id, remark.clone())));
    }
    remarks
}

pub(super) fn findings(report: &Report, run: &Run<AuditDesign>, folder: Option<&Folder>) -> Markup {
    html! {
        @if !report.findings.is_empty() { h2 { "Findings" } }
        @for (at, finding) in report.findings.iter().enumerate() {
            section.finding.(tone(finding.verdict == Verdict::Helps)) {
                h3 {
                    (finding.verdict.describe(finding.measure)) ", " (finding.unit.show(finding.effect))
                    span.muted { " (95% interval over all tasks: " (finding.unit.show_interval(finding.interval)) ")" }
                }
                @for entry in &finding.entries {
                    p { span.muted { (entry.place()) } " " span.source { (excerpt(&entry.text, 400)) } }
                }
                p { (finding.evidence()) }
                @if let Some((folder, [with, without])) = folder.filter(|_| at < WITH_TRANSCRIPTS).zip(examples(finding, run)) {
                    (transcripts::pair(folder, [("With the note", with), ("Without it", without)]))
                }
            }
        }
    }
}

/// The trials with and without the notes that differ most as the finding says, on one task.
fn examples<'a>(
    finding: &Finding,
    run: &'a Run<AuditDesign>,
) -> Option<[Numbered<'a, Assignment>; 2]> {
    let search = &run.sequence.design.search;
    let sign = (finding.with.mean - finding.without.mean).signum();
    let extreme = |task: &String, present: bool| {
        let of_side = (0..run.trials.len()).filter(|&at| {
            let trial = &run.trials[at];
            trial.task == *task && search.coin(&trial.assignment, finding.group) == Some(present)
        });
        let sign = if present { sign } else { -sign };
        let valued = of_side
            .filter_map(|at| Some((sign * finding.measure.value(search.history[at].1)?, at)));
        valued.max_by(|a, b| a.0.total_cmp(&b.0))
    };
    let pairs =
        finding.tasks.iter().filter_map(|task| Some([extreme(task, true)?, extreme(task, false)?]));
    let best = pairs.max_by(|a, b| (a[0].0 + a[1].0).total_cmp(&(b[0].0 + b[1].0)))?;
    Some(best.map(|(_, at)| (at + 1, &run.trials[at])))
}

/// The grid, the charts, the usage and what was left out.
pub(super) fn details(audit: &Audit, report: &Report, run: &Run<AuditDesign>) -> Markup {
    let search = &run.sequence.design.search;
    html! {
        (grid::grid(audit, report, search))
        h2 { "Evidence and spend" }
        div.pair { (evidence(audit, report, search)) (chart::spend(&run.trials)) }
        @if !report.usage.is_empty() {
            h2 { "Is the note followed?" }
            p.muted { "These counts describe the trials, and are no findings." }
            (table(&report.usage_table()))
        }
        @if !report.left_out.is_empty() {
            h2 { "Left out" }
            ul { @for reason in &report.left_out { li { (reason) } } }
        }
    }
}

fn evidence(audit: &Audit, report: &Report, search: &Search) -> Markup {
    let now = (search.history.len(), search.ln_evidence());
    let series = |group: usize, measure: Measure, class| {
        let (index, needed) = (measure as usize, search.threshold(measure).ln());
        let points = search.trace.iter().chain([&now]).filter_map(|(trials, all)| {
            let percent = 100.0 * f64::from(*all[index].get(group)?) / needed;
            Some((*trials as f64, percent.clamp(-50.0, 150.0)))
        });
        let entry = &audit.entries[audit.groups[group][0]];
        Series {
            name: format!("{} {}", entry.place(), excerpt(&entry.text, 60)),
            class,
            points: points.collect(),
        }
    };
    let others =
        search.suspects().into_iter().take(SUSPECTS).map(|it| series(it, Measure::Score, ""));
    let found = report
        .findings
        .iter()
        .map(|it| series(it.group, it.measure, tone(it.verdict == Verdict::Helps)));
    let caption = "The evidence for each finding, and in grey for the nearest other notes, in percent \
                   of what a finding needs on a logarithmic scale.";
    chart::lines(caption, &others.chain(found).collect::<Vec<_>>(), &[100.0])
}
