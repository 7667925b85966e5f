//! The pages of a replay. Without scripts the world is a map, and the transcript a paged list.

use maud::{Markup, PreEscaped, html};
use playlab_world_core::Recording;

use super::Replay;
use crate::layout::{Layout, clock, count, pager};
use crate::reply::{Content, PageError, page_number};

const LINES_PER_PAGE: usize = 500;
const PREVIEW_LINES: usize = 40;
const DATA_FILE: &str = "reel.json.gz";

impl Replay {
    /// The names of its files.
    pub fn names(&self) -> Vec<String> {
        let mut names = vec!["index.html".to_owned()];
        names.extend(self.recording.as_ref().map(|_| DATA_FILE.into()));
        names.extend((1..=self.pages()).map(|page| format!("transcript-{page}.html")));
        names
    }

    /// One of its files. `facts` stand under the heading.
    pub fn get(
        &self,
        name: &str,
        layout: &Layout<'_>,
        facts: Markup,
    ) -> Result<Content, PageError> {
        let body = match (name, &self.recording) {
            (DATA_FILE, Some(_)) => return self.gzipped().map(Content::Gzipped),
            ("index.html", Some(recording)) => self.player(recording, layout),
            ("index.html", None) => self.transcript(1),
            _ => {
                let page =
                    page_number(name, "transcript").filter(|it| (1..=self.pages()).contains(it));
                self.transcript(page.ok_or(PageError::NotFound)?)
            }
        };
        Ok(layout.render(html! {
            div.heading { h1 { (layout.title) } p.facts { (facts) } }
            (body)
        }))
    }

    fn pages(&self) -> usize {
        self.lines.len().div_ceil(LINES_PER_PAGE).max(1)
    }

    fn transcript(&self, page: usize) -> Markup {
        let replay = self.recording.as_ref().map(|_| "index.html");
        let lines = self.lines.iter().skip((page - 1) * LINES_PER_PAGE).take(LINES_PER_PAGE);
        let pager = pager("transcript", 1..=self.pages(), page);
        html! {
            @if let Some(replay) = replay { p { a href=(replay) { "Back to the replay" } } }
            (pager)
            @if self.lines.is_empty() { p.faint { "Nothing was said or run." } }
            ol.talk { @for line in lines { (line.markup(replay)) } }
            (pager)
        }
    }

    fn player(&self, recording: &Recording, layout: &Layout<'_>) -> Markup {
        html! {
            @if let Some(fault) = recording.fault() { p.warning { "The world ended with an error: " (fault) } }
            p.warning #trouble role="alert" hidden {}
            div.theatre data-reel=(DATA_FILE) data-events=[layout.request.served.then_some("events")] {
                section.world aria-label="The world" {
                    div #stage { (PreEscaped(playlab_island::map(recording))) }
                    (controls(self))
                    div #timeline { (PreEscaped(self.timeline())) }
                }
                section.beside aria-label="What was said and run" {
                    h2 { "Said and run" a href="transcript-1.html" { "Transcript" } }
                    div #talk tabindex="0" {
                        ol.talk { @for line in self.lines.iter().take(PREVIEW_LINES) { (line.markup(Some(""))) } }
                        @if let Some(more @ 1..) = self.lines.len().checked_sub(PREVIEW_LINES) {
                            p.faint { "The transcript has " (count(more, "more line")) "." }
                        }
                    }
                }
            }
            script type="module" src=(layout.request.link("assets/replay.js")) {}
        }
    }
}

fn controls(replay: &Replay) -> Markup {
    html! {
        div #controls hidden {
            input #scrubber type="range" min="0" max=(replay.ticks()) value="0" aria-label="Moment";
            button #play type="button" title="Space" { "Play" }
            span #clock { "0:00 / " (clock(replay.ticks().seconds())) }
            button #live type="button" hidden { "Live" }
            label { "Speed " select #speed {
                @for speed in ["0.25", "1", "2", "4", "16", "60"] {
                    option value=(speed) selected[speed == "1"] { (speed) "×" }
                }
            } }
            label { "Camera " select #camera {
                option value="orbit" { "Orbit" }
                option value="follow" { "Follow" }
            } }
        }
    }
}
