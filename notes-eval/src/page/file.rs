//! The user's own files, with an annotation in the margin of each note.

use std::collections::BTreeMap;

use maud::{Markup, html};
use playlab_memory_store::{Entry, EntryKind, NoteSet};

use crate::display::count;

/// What the margin says about one note.
#[derive(Clone, Default)]
pub(crate) struct Annotation {
    pub class: &'static str,
    pub verdict: String,
    pub effect: Option<String>,
}

/// Every file that has a note. A note's lines are one row, and so is each other line.
pub(crate) fn annotated(notes: &NoteSet, annotation: &dyn Fn(&Entry) -> Annotation) -> Markup {
    let mut files: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
    notes.entries().iter().for_each(|entry| files.entry(&entry.file).or_default().push(entry));
    html! {
        @for (path, entries) in &files {
            h3 { (path) }
            div.file { (rows(notes, path, entries, annotation)) }
        }
    }
}

fn rows(
    notes: &NoteSet,
    path: &str,
    entries: &[&Entry],
    annotation: &dyn Fn(&Entry) -> Annotation,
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
        let own = here
            .iter()
            .map(|entry| if entry.kind == EntryKind::Skill { next } else { entry.last_line });
        let last = own.max().unwrap_or(first).min(next).min(lines.len()).max(first);
        let annotations: Vec<(Annotation, usize)> =
            here.iter().map(|entry| (annotation(entry), notes.tokens(entry))).collect();
        let class = annotations.first().map_or("", |(annotation, _)| annotation.class);
        rows.push(html! {
            div.line.(class) {
                span.number { (first) }
                span.source { (lines[first - 1..last].join("\n")) }
                span.margin { @for (annotation, tokens) in &annotations { div { (margin(annotation, *tokens)) } } }
            }
        });
        first = last + 1;
    }
    html! { @for row in rows { (row) } }
}

fn margin(annotation: &Annotation, tokens: usize) -> Markup {
    html! {
        @if !annotation.verdict.is_empty() { b { (annotation.verdict) } " · " }
        @if let Some(effect) = &annotation.effect { (effect) " · " }
        (count(tokens as u64, "token"))
    }
}
