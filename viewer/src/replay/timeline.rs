//! A recording's activities: a lane for each kind, and a list.

use maud::{Markup, html};
use playlab_island::activity::{Activity, Episode, Kind};
use playlab_world_core::Recording;

use super::moment;
use crate::frame::{clock, count};

pub fn of(recording: &Recording) -> Markup {
    let episodes = Activity::of(recording).episodes;
    let of_kind = |kind: Kind| episodes.iter().filter(move |episode| episode.kind == kind);
    let words = |it: &Episode| {
        format!("{} {} {}", clock(it.from_tick.seconds()), it.kind.name(), it.detail)
    };
    html! {
        @if episodes.is_empty() {
            p.faint { "No activity was recognised." }
        } @else {
            // The list below gives the same to a keyboard and a screen reader.
            div.lanes aria-hidden="true" {
                @for (place, &kind) in Kind::ALL.iter().enumerate().filter(|(_, it)| of_kind(**it).next().is_some()) {
                    span { (kind.name()) }
                    svg class={ "c" (place % 6) } viewBox={ "0 0 " (recording.ticks().0.max(1)) " 1" } preserveAspectRatio="none" {
                        @for it in of_kind(kind) {
                            a href=(moment(it.from_tick)) tabindex="-1" {
                                title { (words(it)) }
                                rect x=(it.from_tick) width=((it.to_tick - it.from_tick).0.max(1)) height="1" {}
                            }
                        }
                    }
                }
            }
            details.episodes {
                summary { (count(episodes.len(), "episode")) }
                ol { @for it in &episodes { li { a href=(moment(it.from_tick)) { (words(it)) } } } }
            }
        }
    }
}
