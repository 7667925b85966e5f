//! The user's own files, with a remark in the margin of each note.

use std::collections::BTreeMap;

use maud::{Markup, html};
use playlab_memory_store::{Entry, EntryKind, NoteSet};

use crate::display::count;

/// What the margin says about one note.
#[derive(Clone, Default)]
pub(super) struct Remark {
    pub class: &'static str,
    pub verdict: String,
    pub effect: Option<String>,
}

/// Every file that has a note. A note's lines are one row, and so is each other line.
pub(super) fn annotated(notes: &NoteSet, remark: &dyn Fn(&Entry) -> Remark) -> Markup {
    let mut files: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
    notes.entries().iter().for_each(|entry| files.entry(&entry.file).or_default().push(entry));
    html! {
        @for (path, entries) in &files {
            h3 { (path) }
            div.file { (rows(notes, path, entries, remark)) }
        }
    }
}

fn rows(
    notes: &NoteSet,
    path: &str,
    entries: &[&Entry],
    remark: &dyn Fn(&Entry) -> Remark,
) -> Markup {
    let text = notes.snapshot().text(path).unwrap_or_default();
    let lines: Vec<&str> = text.lines().collect();
    let mut starts: BTreeMap<usize, Vec<&Entry>> = BTreeMap::new();
    entries.iter().for_each(|entry| starts.entry(entry.line).or_default().push(entry));
    let (mut rows, mut first) = (Vec::new(), 1);
    while first <= lines.len() {
        let here = starts.get(&first).map(Vec::as_slice).unwrap_or_default();
        // A skill, like a bullet with notes below it, has rows of others inside it.
        let next = starts.range(first + 1..).next().map_or(lines.len(), |(line, _)| line - 1);
        let own =
            here.iter().map(|it| if it.kind == EntryKind::Skill { next } else { it.last_line });
        let last = own.max().unwrap_or(first).min(next).min(lines.len()).max(first);
        let remarks: Vec<(Remark, usize)> =
            here.iter().map(|it| (remark(it), notes.tokens(it))).collect();
        let class = remarks.first().map_or("", |(remark, _)| remark.class);
        rows.push(html! {
            div.line.(class) {
                span.number { (first) }
                span.source { (lines[first - 1..last].join("\n")) }
                span.margin { @for (remark, tokens) in &remarks { div { (margin(remark, *tokens)) } } }
            }
        });
        first = last + 1;
    }
    html! { @for row in rows { (row) } }
}

fn margin(remark: &Remark, tokens: usize) -> Markup {
    html! {
        @if !remark.verdict.is_empty() { b { (remark.verdict) } " · " }
        @if let Some(effect) = &remark.effect { (effect) " · " }
        (count(tokens as u64, "token"))
    }
}
