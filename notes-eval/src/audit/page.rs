//! The page of an audit.

use std::collections::HashMap;

use maud::{Markup, html};
use playlab_memory_store::{Entry, EntryId, excerpt};

use super::{Assignment, Audit, AuditDesign, Finding, Measure, Report, Search, Verdict, grid};
use crate::Folder;
use crate::page::chart::{self, Series};
use crate::page::file::{self, Annotation};
use crate::page::transcripts::{self, Numbered};
use crate::page::{document, effect_class, table};
use crate::run::Run;

/// How many notes that are no finding have a line in the chart.
const SUSPECTS: usize = 5;
/// The findings that get transcripts, which are most of a page's size.
const WITH_TRANSCRIPTS: usize = 20;

pub(super) fn page(
    audit: &Audit,
    report: &Report,
    run: &Run<AuditDesign>,
    folder: &Folder,
) -> String {
    let annotations = annotations(audit, report, &run.sequence.design.search);
    let body = html! {
        p { (report.summary()) " " (report.run.bill()) }
        (findings(report, run, Some(folder)))
        h2 { "The notes" }
        p.muted { "An effect in grey is no finding: it is what the trials show so far, with its 95% interval." }
        (file::annotated(&audit.notes, &|entry| annotation_of(entry, &annotations)))
        (details(audit, report, run))
    };
    document("Audit of the notes", &report.run, &body)
}

pub(crate) fn annotation_of(
    entry: &Entry,
    annotations: &HashMap<EntryId, Annotation>,
) -> Annotation {
    let untested = || Annotation { verdict: "not tested".into(), ..Annotation::default() };
    annotations.get(&entry.id).cloned().unwrap_or_else(untested)
}

pub(crate) fn annotations(
    audit: &Audit,
    report: &Report,
    search: &Search,
) -> HashMap<EntryId, Annotation> {
    let mut annotations = HashMap::new();
    for (members, interval) in audit.groups.iter().zip(search.score_intervals()) {
        let effect = interval.map(|interval| {
            let ends = [interval.low, interval.high].map(|end| report.unit.convert(end));
            report.unit.show_interval(ends.into())
        });
        let annotation = Annotation { class: "", verdict: "no finding".into(), effect };
        annotations.extend(members.iter().map(|&at| (audit.entries[at].id, annotation.clone())));
    }
    // Of two findings on one note, that on the weightier measure is shown.
    let mut findings: Vec<&Finding> = report.findings.iter().collect();
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.measure));
    for finding in findings {
        let annotation = Annotation {
            class: effect_class(finding.verdict == Verdict::Helps),
            verdict: finding.verdict.describe(finding.measure).into(),
            effect: Some(finding.unit.show(finding.effect)),
        };
        annotations.extend(finding.entries.iter().map(|entry| (entry.id, annotation.clone())));
    }
    annotations
}

pub(crate) fn findings(report: &Report, run: &Run<AuditDesign>, folder: Option<&Folder>) -> Markup {
    html! {
        @if !report.findings.is_empty() { h2 { "Findings" } }
        @for (at, finding) in report.findings.iter().enumerate() {
            section.finding.(effect_class(finding.verdict == Verdict::Helps)) {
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
pub(crate) fn details(audit: &Audit, report: &Report, run: &Run<AuditDesign>) -> Markup {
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
    let found = report.findings.iter().map(|finding| {
        series(finding.group, finding.measure, effect_class(finding.verdict == Verdict::Helps))
    });
    let caption = "The evidence for each finding, and in grey for the nearest other notes, in percent \
                   of what a finding needs on a logarithmic scale.";
    chart::lines(caption, &others.chain(found).collect::<Vec<_>>(), &[100.0])
}
