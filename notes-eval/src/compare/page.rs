//! The page of a comparison.

use std::collections::HashSet;

use maud::{Markup, html};
use playlab_memory_store::{Entry, EntryId, NoteSet};

use super::{Comparison, ComparisonDesign, Report, ScoreChange};
use crate::Folder;
use crate::page::chart::{self, Series};
use crate::page::file::{self, Annotation};
use crate::page::{document, table, transcripts};
use crate::run::Run;

pub(crate) type Trials<'a> = Option<(&'a Run<ComparisonDesign>, &'a Folder)>;

pub(super) fn page(comparison: &Comparison, report: &Report, trials: Trials<'_>) -> String {
    let (old, new) = (&comparison.old, &comparison.new);
    let body = html! {
        p { b { (report.headline()) } }
        @if !report.identical {
            p { (report.summary()) " " (report.run.bill()) }
            (table(&report.table()))
        }
        h2 { "The new notes" }
        (with_changes(new, old, "added", "helps"))
        details {
            summary { "The old notes" }
            (with_changes(old, new, "removed", "removed"))
        }
        (details(comparison, report, trials))
    };
    document("Comparison of the notes", &report.run, &body)
}

/// The files of `notes`, with the entries that `other` lacks marked.
fn with_changes(notes: &NoteSet, other: &NoteSet, verdict: &str, class: &'static str) -> Markup {
    let shared: HashSet<EntryId> = other.entries().iter().map(|entry| entry.id).collect();
    let annotation = |entry: &Entry| match shared.contains(&entry.id) {
        true => Annotation::default(),
        false => Annotation { class, verdict: verdict.into(), effect: None },
    };
    html! {
        @if notes.entries().is_empty() { p { "There are none." } }
        (file::annotated(notes, &annotation))
    }
}

/// The tasks, the charts and one pair of transcripts.
pub(crate) fn details(comparison: &Comparison, report: &Report, trials: Trials<'_>) -> Markup {
    let Some((run, folder)) = trials else { return Markup::default() };
    html! {
        h2 { "Old against new, task by task" }
        (table(&report.task_table()))
        (example(report, run, folder).unwrap_or_default())
        h2 { "The interval and the spend" }
        div.pair { (interval(comparison, report, run)) (chart::spend(&run.trials)) }
    }
}

/// The pair that differs most in the direction of the whole.
fn example(report: &Report, run: &Run<ComparisonDesign>, folder: &Folder) -> Option<Markup> {
    let sign = report.score.difference?.signum();
    let pairs = run.sequence.design.pairs.iter().enumerate();
    let changes = pairs
        .filter_map(|(at, pair)| Some((sign * (pair.sides[1].score? - pair.sides[0].score?), at)));
    let (_, pair) = changes.filter(|it| it.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let mut sides = [2 * pair, 2 * pair + 1].map(|at| (at + 1, &run.trials[at]));
    sides.sort_by_key(|(_, trial)| trial.assignment.is_new);
    Some(transcripts::pair(
        folder,
        [("With the old notes", sides[0]), ("With the new notes", sides[1])],
    ))
}

fn interval(comparison: &Comparison, report: &Report, run: &Run<ComparisonDesign>) -> Markup {
    let looks = ScoreChange::over_time(&run.sequence.design.pairs, &comparison.settings);
    let series = |name: &str, class, value: fn(&ScoreChange) -> Option<f64>| {
        let points =
            looks.iter().filter_map(|(pairs, change)| Some((2.0 * *pairs as f64, value(change)?)));
        Series { name: name.into(), class, points: points.collect() }
    };
    let all = [
        series("lower end", "", |change| Some(change.interval?.low)),
        series("upper end", "", |change| Some(change.interval?.high)),
        series("difference", "main", |change| change.difference),
    ];
    let margin = report.score.unit.convert(-comparison.settings.sign() * report.margin / 100.0);
    let caption =
        "The new score less the old, with its 95% interval. The dashed line is the margin.";
    chart::lines(caption, &all, &[margin])
}
