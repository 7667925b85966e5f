//! The pages of a take. Without scripts the world is a map, and the talk a paged list.

use maud::{Markup, PreEscaped, html};
use playlab_world_core::Recording;

use super::Take;
use crate::frame::{Frame, clock, count, pager};
use crate::reply::{Content, Miss, numbered};

const LINES_A_PAGE: usize = 500;
const LINES_BESIDE_THE_WORLD: usize = 40;
const REEL: &str = "reel.json.gz";

impl Take {
    /// The names of its files.
    pub fn names(&self) -> Vec<String> {
        let mut names = vec!["index.html".to_owned()];
        names.extend(self.recording.as_ref().map(|_| REEL.into()));
        names.extend((1..=self.pages()).map(|page| format!("transcript-{page}.html")));
        names
    }

    /// One of its files. `facts` stand under the heading.
    pub fn get(&self, name: &str, frame: &Frame<'_>, facts: Markup) -> Result<Content, Miss> {
        let body = match (name, &self.recording) {
            (REEL, Some(_)) => return self.packed().map(Content::Packed),
            ("index.html", Some(recording)) => self.theatre(recording, frame),
            ("index.html", None) => self.transcript(1),
            _ => {
                let page =
                    numbered(name, "transcript").filter(|it| (1..=self.pages()).contains(it));
                self.transcript(page.ok_or(Miss::Absent)?)
            }
        };
        Ok(frame.around(html! {
            div.heading { h1 { (frame.title) } p.facts { (facts) } }
            (body)
        }))
    }

    fn pages(&self) -> usize {
        self.lines.len().div_ceil(LINES_A_PAGE).max(1)
    }

    fn transcript(&self, page: usize) -> Markup {
        let replay = self.recording.as_ref().map(|_| "index.html");
        let lines = self.lines.iter().skip((page - 1) * LINES_A_PAGE).take(LINES_A_PAGE);
        let pager = pager("transcript", 1..=self.pages(), page);
        html! {
            @if let Some(replay) = replay { p { a href=(replay) { "Back to the replay" } } }
            (pager)
            @if self.lines.is_empty() { p.faint { "Nothing was said or run." } }
            ol.talk { @for line in lines { (line.markup(replay)) } }
            (pager)
        }
    }

    fn theatre(&self, recording: &Recording, frame: &Frame<'_>) -> Markup {
        html! {
            @if let Some(fault) = recording.fault() { p.warning { "The world ended with an error: " (fault) } }
            p.warning #trouble role="alert" hidden {}
            div.theatre data-reel=(REEL) data-events=[frame.ask.served.then_some("events")] {
                section.world aria-label="The world" {
                    div #stage { (PreEscaped(playlab_island::map(recording))) }
                    (controls(self))
                    div #timeline { (PreEscaped(self.timeline())) }
                }
                section.beside aria-label="What was said and run" {
                    h2 { "Said and run" a href="transcript-1.html" { "Transcript" } }
                    div #talk tabindex="0" {
                        ol.talk { @for line in self.lines.iter().take(LINES_BESIDE_THE_WORLD) { (line.markup(Some(""))) } }
                        @if let Some(more @ 1..) = self.lines.len().checked_sub(LINES_BESIDE_THE_WORLD) {
                            p.faint { "The transcript has " (count(more, "more line")) "." }
                        }
                    }
                }
            }
            script type="module" src=(frame.ask.link("assets/replay.js")) {}
        }
    }
}

fn controls(take: &Take) -> Markup {
    html! {
        div #controls hidden {
            input #scrubber type="range" min="0" max=(take.ticks()) value="0" aria-label="Moment";
            button #play type="button" title="Space" { "Play" }
            span #clock { "0:00 / " (clock(take.ticks().seconds())) }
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
