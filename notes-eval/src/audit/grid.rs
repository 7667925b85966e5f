//! A grid of notes by tasks.

use maud::{Markup, html};
use playlab_memory_store::excerpt;
use playlab_stats::mean;

use super::{Audit, Measure, Report, Search, Sides};
use crate::display::{Unit, count, signed};
use crate::page::effect_class;

/// Larger audits show their findings, the notes nearest to being one, and their busiest tasks.
const MAX_ROWS: usize = 30;
const MAX_COLUMNS: usize = 100;
/// A difference is drawn at full depth once both sides have this many trials.
const FULL_COLOUR_TRIALS: usize = 6;

struct Row<'a> {
    group: usize,
    measure: Measure,
    shown_on: &'a [String],
    sides: Vec<Sides>,
}

pub(super) fn grid(audit: &Audit, report: &Report, search: &Search) -> Markup {
    let row = |group, measure, shown_on| Row {
        group,
        measure,
        shown_on,
        sides: search.sides(group, measure),
    };
    let found =
        report.findings.iter().map(|finding| row(finding.group, finding.measure, &finding.tasks));
    let others = search.suspects().into_iter().map(|group| row(group, Measure::Score, &[]));
    let rows: Vec<Row> = found.chain(others).take(MAX_ROWS.max(report.findings.len())).collect();
    let mut tasks: Vec<usize> = (0..audit.tasks.len()).collect();
    let trials = |task: usize| rows[0].sides[task].0.iter().map(Vec::len).sum::<usize>();
    tasks.sort_by_key(|&task| std::cmp::Reverse(trials(task)));
    tasks.truncate(MAX_COLUMNS);
    tasks.sort_unstable();
    let hidden = report.findings.len() + search.suspects().len() - rows.len();
    html! {
        h2 { "Notes by tasks" }
        p.muted {
            "Each cell is the result with the note less the result without it. Blue is better, and \
             a pale cell rests on few trials. Only the framed cells belong to a finding; the rest may be noise."
            @if hidden > 0 { " Not shown are " (count(hidden as u64, "note")) " with less evidence." }
            @if tasks.len() < audit.tasks.len() { " Only the " (MAX_COLUMNS) " tasks that ran most are shown." }
        }
        div.scroll tabindex="0" { table.grid {
            thead { tr { th {} @for &task in &tasks { th { span { (excerpt(&audit.tasks[task], 28)) } } } } }
            tbody { @for row in &rows {
                @let entry = &audit.entries[audit.groups[row.group][0]];
                @let largest = row.sides.iter().filter_map(Sides::difference).map(f64::abs).fold(0.0, f64::max);
                tr {
                    th title=(entry.place()) {
                        (excerpt(&entry.text, 36)) @if row.measure == Measure::Cost { " (cost)" }
                    }
                    @for &task in &tasks { (cell(audit, row, task, row.measure.unit(report.unit), largest)) }
                }
            } }
        } }
    }
}

fn cell(audit: &Audit, row: &Row, task: usize, unit: Unit, largest: f64) -> Markup {
    let sides = &row.sides[task];
    let Some(difference) = sides.difference() else { return html! { td {} } };
    let confidence = sides.0.iter().map(Vec::len).fold(FULL_COLOUR_TRIALS, usize::min) as f64
        / FULL_COLOUR_TRIALS as f64;
    let scale = if unit == Unit::Points { 1.0 } else { largest.max(f64::MIN_POSITIVE) };
    let depth = 5.0 + 50.0 * confidence * difference.abs() / scale;
    let is_good =
        (difference > 0.0) == row.measure.higher_is_better(audit.settings.lower_is_better);
    let [without, with] = sides.0.each_ref().map(|values| {
        let mean = mean(values).unwrap_or_default();
        let mean = unit.show_mean(if row.measure == Measure::Cost { mean.exp() } else { mean });
        format!("{mean} in {}", count(values.len() as u64, "trial"))
    });
    let value = unit.convert(difference);
    let name = &audit.tasks[task];
    html! {
        td.(if difference == 0.0 { "" } else { effect_class(is_good) }).shows[row.shown_on.contains(name)]
            style=(format!("--depth:{depth:.0}%"))
            title=(format!("{name}: {with} with it, {without} without")) {
            (signed(if unit == Unit::Score { value } else { value.round() }))
        }
    }
}
