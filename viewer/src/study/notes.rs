//! An agent's memory: the notes after a session, what changed, and search.

use maud::{Markup, html};
use playlab_eval_suite::AgentId;
use playlab_memory_store::{Blame, Change, Entry, EntryKind, Error, History, Version, clipped};

use super::audits;
use super::overview::Overview;
use super::scores::{self, session_label};
use crate::layout::{Layout, count, pager};
use crate::markdown;
use crate::redact::Redactor;
use crate::reply::{Content, Request};

const MOST_HITS: usize = 200;
const LONGEST_NOTE: usize = 20_000;

pub struct Notes<'a> {
    pub request: Request<'a>,
    pub overview: &'a Overview,
    pub agent: &'a AgentId,
    pub history: &'a History,
    pub redactor: &'a Redactor,
}

impl Notes<'_> {
    pub fn after(&self, session: usize) -> Result<Content, Error> {
        let (number, log) = (session as u32, self.history.log()?);
        let (mut blames, snapshot) = (self.history.blame(number)?, self.history.snapshot(number)?);
        blames.sort_by_key(|blame| !is_markdown(&blame.entry.file));
        let before = number.checked_sub(1).map(|last| self.history.snapshot(last)).transpose()?;
        let changes = before.map(|before| before.changes_to(&snapshot));
        let title = format!("Notes {}", session_label(number));
        Ok(self.layout(&title).render(html! {
            div.heading {
                h1 { (title) }
                p.facts {
                    span { (count(blames.len(), "note")) }
                    @if let Some(replay) = self.replay(number) { a href=(replay) { "Watch the session" } }
                }
                (search_form(""))
            }
            (pager("notes", 0..=log.len().saturating_sub(1), session))
            @if let Some((changes, version)) = changes.zip(log.get(session)) {
                details.card open[changes.len() <= 12] {
                    summary { "What this session changed " (tally(version)) }
                    @for change in &changes { (self.change(change)) }
                }
            }
            @for file in blames.chunk_by(|a, b| a.entry.file == b.entry.file) {
                h2 { (file[0].entry.file) }
                @for section in file.chunk_by(|a, b| a.entry.headings == b.entry.headings) {
                    @if let Some(heading) = section[0].entry.headings.last() { h3 { (heading) } }
                    ul.notes { @for blame in section { (self.note(blame)) } }
                }
            }
            @for file in snapshot.binary_files() { p.faint { (file) " is binary, and is not shown." } }
        }))
    }

    /// A server searches. An export lists every wording, and its script filters them.
    pub fn search(&self) -> Result<Content, Error> {
        let Request { search, served, .. } = self.request;
        let mut hits = Vec::new();
        if served {
            // A hit must not tell of a word that was redacted.
            let found = self.history.search(search, MOST_HITS)?.into_iter();
            let found = found.filter(|it| self.redactor.redact(&it.text) == it.text);
            hits.extend(found.map(|it| (it.id, it.file, it.text, it.since)));
        } else {
            for Version { number, .. } in self.history.log()?.into_iter().rev() {
                let new = self.history.blame(number)?.into_iter().filter(|it| it.changed == number);
                hits.extend(new.map(|it| (it.entry.id, it.entry.file, it.entry.text, number)));
            }
        }
        Ok(self.layout("Search").render(html! {
            div.heading { h1 { "Search the notes" } (search_form(search)) }
            p.faint #found role="status" {
                @if served && search.trim().is_empty() { "Every wording that this agent ever kept is searched." }
                @else if served && hits.len() == MOST_HITS { "The first " (count(MOST_HITS, "note")) }
                @else { (count(hits.len(), "note")) }
            }
            ul.notes #hits data-sift[!served] { @for (id, file, text, since) in hits { li {
                div { @if is_markdown(&file) { p { (self.plain(&text)) } } @else { code { (self.plain(&text)) } } }
                div.about { span { (file) } a href={ "notes-" (since) ".html#n" (id) } { "as it stood " (session_label(since)) } }
            } } }
        }))
    }

    fn layout(&self, title: &str) -> Layout<'_> {
        Layout {
            request: self.request,
            breadcrumbs: self.overview.breadcrumbs(Some(self.agent)),
            title: title.into(),
        }
    }

    fn replay(&self, session: u32) -> Option<String> {
        let mut sessions =
            self.overview.jobs_of(self.agent).filter(|it| it.job.task.goal().is_none());
        Some(scores::replay(self.request, &sessions.nth(session.checked_sub(1)? as usize)?.job))
    }

    /// Redacted before it is cut or parsed, either of which could break a secret in two.
    fn plain(&self, text: &str) -> String {
        clipped(&self.redactor.redact(text), LONGEST_NOTE)
    }

    fn note(&self, Blame { entry, born, changed, earlier, .. }: &Blame) -> Markup {
        html! {
            li id={ "n" (entry.id) } {
                div {
                    @if entry.kind == EntryKind::File { pre { (self.plain(&entry.text)) } }
                    @else if is_markdown(&entry.file) { (markdown::render(&self.plain(&entry.text))) }
                    @else { code { (self.plain(&entry.text)) } }
                    @if !earlier.is_empty() { details {
                        summary { (count(earlier.len(), "earlier wording")) ", until session " (changed) }
                        @for wording in earlier { p { a href={ "notes-" (wording.since) ".html#n" (wording.id) } { (session_label(wording.since)) } ": " (self.plain(&wording.text)) } }
                    } }
                }
                div.about {
                    (audits::of_note(self.overview, self.agent, entry.id))
                    @match self.replay(*born) {
                        Some(replay) => a href=(replay) { "born in session " (born) },
                        None => span { "there from the start" },
                    }
                }
            }
        }
    }

    fn change(&self, change: &Change) -> Markup {
        let (old, new): (Option<&Entry>, Option<&Entry>) = match change {
            Change::Added { new } => (None, Some(new)),
            Change::Removed { old } => (Some(old), None),
            Change::Rewritten { old, new } => (Some(old), Some(new)),
        };
        html! {
            div.change {
                @if let Some(old) = old { del { (self.plain(&old.text)) } }
                @if let Some(new) = new { ins { (self.plain(&new.text)) } }
            }
        }
    }
}

fn is_markdown(file: &str) -> bool {
    file.to_ascii_lowercase().ends_with(".md")
}

pub fn tally(version: &Version) -> Markup {
    let parts =
        [(version.added, "new"), (version.rewritten, "rewritten"), (version.removed, "removed")];
    html! {
        @for (number, word) in parts.into_iter().filter(|(number, _)| *number > 0) {
            span class={ "badge " (word) } { (number) " " (word) } " "
        }
        @if parts.iter().all(|(number, _)| *number == 0) { span.faint { "nothing" } }
    }
}

pub fn search_form(words: &str) -> Markup {
    html! {
        form action="search.html" role="search" {
            input type="search" name="q" value=(words) placeholder="Search the notes" aria-label="Search the notes";
            button { "Search" }
        }
    }
}
